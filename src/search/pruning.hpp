#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <optional>

#include "crownhead/rules/score.hpp"
#include "crownhead/search/parameters.hpp"

namespace crownhead {

/// What the static evaluation says of a node, for choosing which moves to prune.
struct Futility {
    /// How far it is below `alpha`.
    Score deficit = 0;
    /// The moves after the first are tried only if they offer a capture.
    bool shots_only = false;
};

/// A plain move that is not the first to be tried.
struct LateMove {
    int depth;
    /// How many moves came before it.
    int move_count;
    bool is_pv;
    Futility futility;
    bool offers_capture = false;
    /// See `PolicyGaps`.
    std::optional<int> policy_gap{};

    int limited_deficit() const { return std::clamp(futility.deficit, -40, 60); }
};

/// Pruning and reductions: how much of the tree the search leaves out. There is no null move, since
/// zugzwang is routine in checkers. docs/strength.md lists other ideas that did not pay.
class Pruning {
public:
    explicit Pruning(const SearchParameters& parameters) : tuned_(parameters) {
        for (int depth = 1; depth < size; ++depth) {
            logs_[depth] = static_cast<int>(std::lround(32 * std::log(depth)));
            for (int count = 1; count < size; ++count) {
                plies_[depth][count] =
                    static_cast<std::uint8_t>(0.9 + 0.8 * std::log(depth) * std::log(count));
            }
        }
    }

    const SearchParameters& parameters() const { return tuned_; }

    /// Reverse futility pruning: so near the leaves, this lead needs no search at all.
    bool is_reverse_futile(Score static_eval, Score beta, int depth) const {
        return depth <= tuned_.reverse_futility_depth &&
               static_eval >=
                   beta + tuned_.reverse_futility_base + tuned_.reverse_futility_per_ply * depth;
    }

    /// ProbCut: further up, a shallow search has to show this lead.
    Score probcut_margin(int depth) const {
        return tuned_.probcut_base + tuned_.probcut_per_ten_plies * depth / 10;
    }
    int probcut_depth(int depth) const { return depth * tuned_.probcut_depth_percent / 100; }

    /// Futility pruning: so near the leaves, only a shot could make up this much.
    bool is_futile(Score static_eval, Score alpha, int depth) const {
        return depth <= tuned_.futility_depth &&
               static_eval + tuned_.futility_per_ply * depth <= alpha;
    }

    /// Internal iterative reduction: with no hash move, nothing has made a position look important.
    int internal_reduction(bool has_hash_move, int depth) const {
        return depth >= tuned_.internal_reduction_depth && !has_hash_move ? 1 : 0;
    }

    /// Quiescence: a shot might make up this much, if the policy thinks well enough of it.
    bool seeks_shots(Score static_eval, Score alpha) const {
        return static_eval + tuned_.shot_margin > alpha;
    }
    bool is_likely_shot(int policy_gap) const { return policy_gap < tuned_.shot_gap; }

    bool trusts_policy(Score alpha, Score beta) const {
        return alpha < tuned_.policy_lead && beta > -tuned_.policy_lead;
    }

    bool prunes(const LateMove& move) const {
        return (move.futility.shots_only && !move.offers_capture) || is_too_unlikely(move);
    }

    /// Late-move reductions: the plies by which a move is first searched less.
    int reduction(const LateMove& move) const {
        return move.policy_gap ? by_policy(move, *move.policy_gap) : by_move_count(move);
    }

private:
    /// Policy pruning: with so little depth left, so unlikely a move is not tried. Shots get a
    /// wider margin, since they are what a policy overlooks.
    bool is_too_unlikely(const LateMove& move) const {
        const int margin = tuned_.unlikely_base + tuned_.unlikely_per_ply * move.depth +
                           (move.offers_capture ? tuned_.unlikely_shot : 0) -
                           tuned_.unlikely_per_deficit * move.limited_deficit();
        return move.policy_gap && !move.is_pv && *move.policy_gap > margin;
    }

    /// A move that offers a capture is most often a plain loss. A real shot still shows, because
    /// its forced captures cost no depth.
    int by_move_count(const LateMove& move) const {
        if (move.depth < least_reduced_depth) {
            return 0;
        }
        const int late =
            plies_[std::min(move.depth, size - 1)][std::min(move.move_count, size - 1)];
        const int plies = !move.is_pv ? late : move.move_count < 3 ? 0 : std::max(late - 1, 0);
        return std::min(plies + (move.offers_capture ? 1 : 0), move.depth - 2);
    }

    /// The policy counts for more than the order of the moves.
    int by_policy(const LateMove& move, int gap) const {
        const int log_depth = logs_[std::min(move.depth, size - 1)];
        const int log_count = logs_[std::min(move.move_count, size - 1)];
        const int by_gap = tuned_.reduction_by_gap + tuned_.reduction_by_deep_gap * log_depth / 32;
        const int parts = (move.is_pv ? tuned_.reduction_pv_base : tuned_.reduction_base) +
                          tuned_.reduction_by_order * log_depth * log_count / 1024 +
                          std::min(gap, 6600) * by_gap / 1024 +
                          tuned_.reduction_per_deficit * move.limited_deficit();
        return std::clamp(parts / 1024, 0, std::max(move.depth - 2, 0));
    }

    /// Without a policy, late moves are reduced from this depth.
    static constexpr int least_reduced_depth = 3;
    static constexpr int size = 32;
    const SearchParameters tuned_;
    std::array<std::array<std::uint8_t, size>, size> plies_{};
    /// Natural logarithms, in 32nds.
    std::array<int, size> logs_{};
};

}  // namespace crownhead
