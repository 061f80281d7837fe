#include "levels.hpp"

#include <algorithm>
#include <cassert>
#include <limits>

#include "crownhead/base/error.hpp"

namespace crownhead {
namespace {

constexpr double noise = 0.05;
constexpr double no_reply_bonus = 1000;
/// The board after the worst reply decides for `hard`; medium's score mostly breaks ties.
constexpr double move_score_share = 0.1;

double material_sign(const Variant& variant) {
    return variant.rules.goal == Goal::giveaway ? -1 : 1;
}

/// 1 on the middle of `size` lines, falling to 0 on the outer ones.
double line_centrality(int line, int size) {
    const int from_edge = std::min(line, size - 1 - line);
    const int most = (size - 1) / 2;
    return static_cast<double>(from_edge) / most;
}

/// 1 on the middle half of the files, falling to 0 on the outer ones. With a peak on the two
/// central files instead, medium marches its men into captures and loses to random moves.
double middle_bonus(int file, int size) {
    const int from_edge = std::min(file, size - 1 - file);
    const int quarter = size / 4;
    return std::min(static_cast<double>(from_edge) / quarter, 1.0);
}

double centrality(const Board& board, Square square) {
    const auto [file, rank] = board.coordinates(square);
    return (line_centrality(file, board.size()) + line_centrality(rank, board.size())) / 2;
}

/// 0 on a man's own back row and 1 on its crowning row.
double progress(const Board& board, Side side, Square square) {
    return static_cast<double>(board.rows_advanced(side, square)) / (board.size() - 1);
}

double worst_reply(Game& game, Side side) {
    double worst = std::numeric_limits<double>::max();
    const std::vector<Move> replies = game.legal_moves();
    for (const Move& reply : replies) {
        game.play(reply);
        worst = std::min(worst, hard_board_score(game, side));
        game.undo();
    }
    return worst;
}

/// The game after `move`, without the history that one-move opponents have no use for.
Game after(const Game& game, const Move& move) {
    Game next(game.variant(), game.position());
    next.play(move);
    return next;
}

Score material_score(const Game& game) {
    const Position position = game.position();
    const int lead = position.count(game.turn()) - position.count(opponent(game.turn()));
    return static_cast<Score>(100 * lead * material_sign(game.variant()));
}

/// Ranks the moves by a preference for each. The score shown is only the count of pieces.
Report rank_moves(const EngineSettings& settings, const Game& game, const std::vector<Move>& moves,
                  Random random, Control& control) {
    const auto score = settings.level == Level::medium ? medium_move_score : hard_move_score;
    std::vector<std::pair<double, const Move*>> ranked;
    for (const Move& move : moves) {
        const double error = noise * (2 * random.fraction() - 1);
        ranked.emplace_back(settings.level == Level::easy ? 0 : score(game, move) + error, &move);
        if (control.must_stop(0)) {
            break;
        }
    }
    std::stable_sort(ranked.begin(), ranked.end(),
                     [](const auto& a, const auto& b) { return a.first > b.first; });
    Report report{.depth = 1, .selective_depth = 1, .nodes = ranked.size()};
    ranked.resize(std::min<std::size_t>(ranked.size(), settings.lines));
    for (const auto& [ignored, move] : ranked) {
        report.lines.push_back({.score = -material_score(after(game, *move)), .moves = {*move}});
    }
    return report;
}

}  // namespace

double medium_move_score(const Game& game, const Move& move) {
    const Board& board = game.variant().board;
    const Position position = game.position();
    double gain = 0;
    for (const Square victim : move.captured) {
        gain += 10 + (is_king(position[victim]) ? 6 : 3);
    }
    double score = gain * material_sign(game.variant());
    if (is_king(position[move.from()])) {
        score += 0.4;
    } else if (is_king(after(game, move).position()[move.to()])) {
        score += 5.5;
    } else {
        score += 0.2 * (board.rows_advanced(game.turn(), move.to()) -
                        board.rows_advanced(game.turn(), move.from()));
    }
    return score + middle_bonus(board.coordinates(move.to()).file, board.size());
}

double hard_board_score(const Game& game, Side side) {
    const Board& board = game.variant().board;
    const Position position = game.position();
    double score = 0;
    for (Square square = 1; square <= board.square_count(); ++square) {
        const Piece piece = position[square];
        if (piece != Piece::none) {
            const Side owner = owner_of(piece);
            const double value = is_king(piece) ? 5 : 3 + 0.4 * progress(board, owner, square);
            score += (owner == side ? 1 : -1) * (value + 0.2 * centrality(board, square));
        }
    }
    return score * material_sign(game.variant());
}

double hard_move_score(const Game& game, const Move& move) {
    const Side side = game.turn();
    Game next = after(game, move);
    double board = hard_board_score(next, side);
    try {
        board = next.is_won() ? board + no_reply_bonus * material_sign(game.variant())
                              : worst_reply(next, side);
    } catch (const Error&) {
        board = -no_reply_bonus;  // The opponent has more captures than can be listed.
    }
    return board + move_score_share * medium_move_score(game, move);
}

double piece_value(Level level, const Variant& variant, Piece piece, Square square) {
    const Board& board = variant.board;
    const Side side = owner_of(piece);
    double value = is_king(piece) ? 160 : 100;
    if (level == Level::expert) {
        // Even a board full of advanced men gains less than one man is worth.
        value += is_king(piece) ? 0 : progress(board, side, square) * 99 / board.square_count();
    } else if (is_king(piece)) {
        value += 10 * centrality(board, square);
    } else {
        const bool guards = board.rows_advanced(side, square) == 0;
        value += guards ? 8 : 12 * progress(board, side, square) + 4 * centrality(board, square);
    }
    return value * material_sign(variant);
}

Report choose_by_level(const EngineSettings& settings, const Game& game, std::vector<Move> moves,
                       Random random, Control& control) {
    assert(!moves.empty() && settings.level != Level::master);
    // Every level prefers the earlier of equal moves, so shuffling breaks ties at random.
    for (std::size_t i = moves.size(); i > 1; --i) {
        std::swap(moves[i - 1], moves[random.below(i)]);
    }
    if (settings.level >= Level::club) {
        const int usual = usual_depth(settings.level);
        const int depth = std::min(settings.level_depth > 0 ? settings.level_depth : usual,
                                   control.limits().depth.value_or(max_search_depth));
        return search_fixed_depth(settings.level, depth, settings.lines, game, moves, control);
    }
    return rank_moves(settings, game, moves, random, control);
}

}  // namespace crownhead
