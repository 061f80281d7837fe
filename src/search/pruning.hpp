#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <optional>

#include "crownhead/rules/score.hpp"

// Pruning and reductions: how much of the tree the search leaves out. The numbers were chosen by
// English matches. These did not pay there, and are left out: singular extensions, late-move
// pruning by move count, enhanced transposition cut-offs, continuation history, reducing by
// history, and shots in quiescence. There is no null move, since zugzwang is routine in checkers.
namespace crownhead::pruning {

/// Reverse futility pruning: so near the leaves, this lead needs no search at all.
constexpr bool is_reverse_futile(Score static_eval, Score beta, int depth) {
    return depth <= 4 && static_eval >= beta + 5 + 12 * depth;
}

/// ProbCut: further up, a shallow search has to show this lead.
constexpr Score probcut_margin(int depth) { return 10 + 2 * depth; }
constexpr int probcut_depth(int depth) { return depth * 2 / 5; }

/// Futility pruning: so near the leaves, only a shot could make up this much.
constexpr bool is_futile(Score static_eval, Score alpha, int depth) {
    return depth <= 3 && static_eval + 15 * depth <= alpha;
}

/// Internal iterative reduction: without a hash move, nothing has made a position look important.
constexpr int internal_reduction(bool has_hash_move, int depth) {
    return depth >= 4 && !has_hash_move ? 1 : 0;
}

/// Without a policy, late moves are reduced from this depth.
inline constexpr int least_reduced_depth = 3;

/// A policy has learned its moves from games that were still open.
constexpr bool trusts_policy(Score alpha, Score beta) {
    constexpr Score winning_lead = 120;
    return alpha < winning_lead && beta > -winning_lead;
}

/// A plain move that is not the first to be tried.
struct LateMove {
    int depth;
    /// How many moves came before it.
    int move_count;
    bool is_pv;
    bool offers_capture;
    /// How far the static evaluation is below `alpha`.
    Score deficit;
    /// See `PolicyGaps`.
    std::optional<int> policy_gap;

    int limited_deficit() const { return std::clamp(deficit, -40, 60); }
};

/// Policy pruning: with so little depth left, so unlikely a move is not tried. Shots get a wider
/// margin, since they are what a policy overlooks.
inline bool is_too_unlikely(const LateMove& move) {
    const int margin = 900 + 640 * move.depth + (move.offers_capture ? 1600 : 0);
    return move.policy_gap && !move.is_pv &&
           *move.policy_gap > margin - 12 * move.limited_deficit();
}

/// The plies by which a late move is first searched less.
class LateMoveReductions {
public:
    LateMoveReductions() {
        for (int depth = 1; depth < size; ++depth) {
            logs_[depth] = static_cast<int>(std::lround(32 * std::log(depth)));
            for (int count = 1; count < size; ++count) {
                plies_[depth][count] =
                    static_cast<std::uint8_t>(0.9 + 0.8 * std::log(depth) * std::log(count));
            }
        }
    }

    int of(const LateMove& move) const {
        return move.policy_gap ? by_policy(move, *move.policy_gap) : by_move_count(move);
    }

private:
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
        // In 1024ths of a ply.
        const int parts = (move.is_pv ? 160 : 1320) + log_depth * log_count / 2 +
                          std::min(gap, 6600) * (350 + 8 * log_depth) / 1024 +
                          18 * move.limited_deficit();
        return std::clamp(parts / 1024, 0, std::max(move.depth - 2, 0));
    }

    static constexpr int size = 32;
    std::array<std::array<std::uint8_t, size>, size> plies_{};
    /// Natural logarithms, in 32nds.
    std::array<int, size> logs_{};
};

}  // namespace crownhead::pruning
