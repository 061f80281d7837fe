// The search of `club` and `expert`: no extensions, no table, and nothing past the last ply.

#include <algorithm>
#include <cmath>

#include "crownhead/rules/bit_game.hpp"
#include "levels.hpp"

namespace crownhead {
namespace {

/// Scores inside this search are finer than hundredths, so that a tiny bonus still counts.
constexpr int score_scale = 64;
constexpr int infinite_score = (win_score + 1) * score_scale;

template <class Family>
class FixedDepthSearch {
public:
    FixedDepthSearch(const Family& family, Level level, const Variant& variant, Control& control)
        : family_(family), control_(control) {
        for (Square square = 1; square <= variant.board.square_count(); ++square) {
            for (const Side side : {Side::white, Side::black}) {
                for (const Piece piece : {man_of(side), king_of(side)}) {
                    piece_values_[static_cast<int>(piece)][family.layout.bit_of[square]] =
                        std::lround(score_scale * piece_value(level, variant, piece, square));
                }
            }
        }
    }

    /// Deepens a ply at a time, so that there is an answer whenever it is stopped.
    Report run(const Game& game, const std::vector<Move>& moves, int last_depth, int lines) {
        const BitGame bits(family_, game);
        const auto root = bits.position();
        std::vector<Scored> ranked;
        int depth = 0;
        while (depth < last_depth) {
            auto deeper = rank(root, moves, depth + 1, lines);
            if (stopped_ && depth > 0) {
                break;
            }
            ranked = std::move(deeper);
            ++depth;
        }
        Report report{.depth = depth, .selective_depth = depth, .nodes = nodes_};
        for (const auto& [fine, move] : ranked) {
            const Score score = allow_for_draws(bits, fine / score_scale);
            report.lines.push_back({.score = score, .moves = {*move}});
        }
        return report;
    }

private:
    using Scored = std::pair<int, const Move*>;

    /// This search knows no draw rules, so an end that one of them might forestall is an estimate.
    Score allow_for_draws(const BitGame<Family>& game, Score score) const {
        const DrawRules& draws = family_.rules.draws;
        int sure_plies = game.repeated_positions().empty() ? plies_left(draws, game.clock()) : 1;
        for (const EndingRule& rule : draws.endings) {
            sure_plies = rule.moves != 0 ? std::min(sure_plies, plies_left(rule, 1)) : sure_plies;
        }
        return has_distance(score) && plies_to_end(score) > sure_plies
                   ? std::clamp(score, -likely_win, likely_win)
                   : score;
    }

    /// The best `lines` moves, best first.
    std::vector<Scored> rank(const PositionOf<Family>& root, const std::vector<Move>& moves,
                             int depth, std::size_t lines) {
        std::vector<Scored> best;
        for (const Move& move : moves) {
            const int floor = best.size() < lines ? -infinite_score : best.back().first;
            const auto next = make_move(family_, root, to_bits(family_, root, move));
            const int score = -search(next, -infinite_score, -floor, depth - 1, 1);
            const auto worse = [&](const Scored& other) { return other.first < score; };
            best.insert(std::find_if(best.begin(), best.end(), worse), {score, &move});
            best.resize(std::min(best.size(), lines));
        }
        return best;
    }

    int search(const PositionOf<Family>& position, int alpha, int beta, int depth, int ply) {
        ++nodes_;
        if (const auto outcome = final_outcome(family_, position)) {
            return score_of(*outcome, ply) * score_scale;
        }
        if (depth == 0 || must_stop()) {
            return evaluate(position);
        }
        MoveList<Family>& moves = lists_[ply];
        moves.fill(family_, position);
        work_ += moves.jumps_tried();
        if (moves.overflowed()) {
            return evaluate(position);
        }
        if (moves[0].captured != 0) {
            std::stable_sort(moves.begin(), moves.end(), [](const auto& a, const auto& b) {
                return count_bits(a.captured) > count_bits(b.captured);
            });
        }
        for (int i = 0; i < moves.size() && alpha < beta; ++i) {
            const auto next = make_move(family_, position, moves[i]);
            alpha = std::max(alpha, -search(next, -beta, -alpha, depth - 1, ply + 1));
        }
        return alpha;
    }

    int evaluate(const PositionOf<Family>& position) const {
        const auto sum = [&](Side side) {
            int total = 0;
            for (auto pieces = position.pieces_of(side); pieces != 0;) {
                const int bit = take_bit(pieces);
                const Piece piece = has_bit(position.kings, bit) ? king_of(side) : man_of(side);
                total += piece_values_[static_cast<int>(piece)][bit];
            }
            return total;
        };
        return sum(position.turn) - sum(opponent(position.turn));
    }

    bool must_stop() {
        if (!stopped_ && ++work_ >= 512) {
            work_ = 0;
            stopped_ = control_.must_stop(nodes_);
        }
        return stopped_;
    }

    const Family& family_;
    Control& control_;
    /// By piece and bit.
    std::array<std::array<int, Family::BitLayout::bit_count>, 5> piece_values_{};
    std::array<MoveList<Family>, max_search_depth> lists_;
    std::uint64_t nodes_ = 0;
    int work_ = 0;
    bool stopped_ = false;
};

}  // namespace

Report search_fixed_depth(Level level, int depth, int lines, const Game& game,
                          const std::vector<Move>& moves, Control& control) {
    return with_family(game.variant(), [&]<class Family>(const Family& family) {
        // On the heap, since its move lists would overrun a small thread stack.
        return std::make_unique<FixedDepthSearch<Family>>(family, level, game.variant(), control)
            ->run(game, moves, std::min(depth, max_search_depth), lines);
    });
}

}  // namespace crownhead
