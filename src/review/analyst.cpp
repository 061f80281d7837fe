#include "analyst.hpp"

#include <algorithm>
#include <cmath>

#include "judgement.hpp"

namespace crownhead::review {
namespace {

constexpr int decisions_played_on = 6;
constexpr std::uint64_t last_search_factor = 4;
constexpr int plies_played_out = 60;
constexpr std::uint64_t play_out_divisor = 10;
/// The most that a move is said to give up, if playing on shows only that it made the game harder.
constexpr double max_unconfirmed_cost = 0.1;
/// A move that a search of this depth can tell from the others is not hard to find.
constexpr int shallow_depth = 6;
constexpr std::size_t most_others = 3;

/// About how much a far longer search may take off the chances lost.
double search_error(std::uint64_t nodes) {
    return 0.06 * std::min(1.0, std::sqrt(double{default_nodes} / static_cast<double>(nodes)));
}

/// Kings can go to and fro for ever, and the score drifts with them though nothing changes.
bool is_ending(const Game& game) {
    const Position now = game.position();
    return now.count(Piece::white_king) + now.count(Piece::black_king) > 0 &&
           now.piece_count() <= game.variant().start_position().count(Side::white);
}

bool is_sacrifice(Game game, const Move& move) {
    game.play(move);
    return game.can_capture();
}

bool is_obvious(Analyst& analyst, const Game& game, const Move& move) {
    const Line played = analyst.best(game, {move}, shallow_depth);
    const Line alternative = analyst.best(game, alternatives_to(game, move), shallow_depth);
    return is_error(verdict_on(value_of(alternative), value_of(played)));
}

}  // namespace

std::vector<Move> alternatives_to(const Game& game, const Move& move) {
    std::vector<Move> moves = game.legal_moves();
    std::erase_if(moves, [&](const Move& other) { return other.same_effect(move); });
    return moves;
}

Line Analyst::best_in_depth(Game game, const std::vector<Move>& moves) {
    const int root = game.plies();
    Line line = best(game, moves);
    if (line.outcome) {
        return line;
    }
    for (int decisions = 0;
         decisions < decisions_played_on && !line.outcome && game.plies() + 1 < max_game_plies;) {
        game.play(line.moves.front());
        if (game.result()) {
            break;
        }
        const bool forced = game.legal_moves().size() == 1;
        line = forced ? Line{.moves = game.legal_moves()} : best(game);
        decisions += forced ? 0 : 1;
    }
    // Each search finds in the table what the later ones learned.
    while (game.plies() > root) {
        game.undo();
        if (game.plies() > root && game.legal_moves().size() > 1) {
            best(game);
        }
    }
    return search(game, {.nodes = last_search_factor * nodes_, .only_moves = moves});
}

Value Analyst::play_out(Game game, const Move& move) {
    const Side side = game.turn();
    const int last_ply = std::min(game.plies() + plies_played_out, max_game_plies);
    for (Move next = move;;) {
        game.play(next);
        const Line line = search(game, {.nodes = nodes_ / play_out_divisor + 1});
        if (line.outcome || game.plies() == last_ply) {
            return game.turn() == side ? value_of(line) : value_of(line).for_opponent();
        }
        next = line.moves.front();
    }
}

Line Analyst::search(const Game& game, Limits limits) {
    limits.analysis = true;
    return engine_.think(game, limits, listener_).lines.front();
}

Confirmation confirm_error(Analyst& analyst, const Game& game, const Move& move,
                           const Line& alternative, Verdict by_hindsight) {
    const bool ending = is_ending(game);
    if (ending && by_hindsight < Verdict::mistake) {
        return {};
    }
    const Line played = analyst.best_in_depth(game, {move});
    const double left = value_of(played).chances();
    const double offered = value_of(alternative).chances();
    const double lost = offered - left - search_error(analyst.nodes());
    const bool plainly_loses = left <= losing_chances && offered >= worse_chances;
    if (std::min(by_hindsight, verdict_for(lost)) >= Verdict::mistake &&
        (plainly_loses ||
         verdict_on(analyst.play_out(game, move),
                    analyst.play_out(game, alternative.moves.front())) >= Verdict::mistake)) {
        return {lost, played};
    }
    return {std::min(lost, ending ? 0 : max_unconfirmed_cost), played};
}

std::vector<Line> confirm_only_move(Analyst& analyst, const Game& game, const Move& move,
                                    const Value& hindsight) {
    // A shot is obvious to a shallow search, but not to people.
    const bool shot = hindsight.chances() >= 1 - losing_chances && is_sacrifice(game, move);
    if (!shot && (is_ending(game) || is_obvious(analyst, game, move))) {
        return {};
    }
    const Value played = value_of(analyst.best(game, {move}));
    std::vector<Move> alternatives = alternatives_to(game, move);
    std::vector<Line> others;
    while (!alternatives.empty() && others.size() < most_others) {
        const Line other = others.empty() ? analyst.best_in_depth(game, alternatives)
                                          : analyst.best(game, alternatives);
        if (verdict_on(played, value_of(other)) != Verdict::only_move ||
            verdict_on(hindsight, value_of(other)) != Verdict::only_move) {
            return {};
        }
        std::erase_if(alternatives,
                      [&](const Move& each) { return each.same_effect(other.moves[0]); });
        others.push_back(other);
    }
    return others;
}

}  // namespace crownhead::review
