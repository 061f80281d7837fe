#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>

#include "crownhead/rules/score.hpp"

// How much of the tree the search leaves out. The numbers were chosen by English matches.
namespace crownhead::selectivity {

/// So near the leaves, this lead needs no search at all.
constexpr bool is_safely_ahead(Score estimate, Score beta, int depth) {
    return depth <= 4 && estimate >= beta + 5 + 12 * depth;
}

/// Further up, a shallow search has to show this lead.
constexpr Score convincing_lead(int depth) { return 10 + 2 * depth; }
constexpr int convincing_depth(int depth) { return depth * 2 / 5; }

/// So near the leaves, only a shot could make up this much.
constexpr bool needs_a_shot(Score estimate, Score alpha, int depth) {
    return depth <= 3 && estimate + 15 * depth <= alpha;
}

/// A position with no hash move is searched a ply less, since nothing has made it look important.
constexpr bool is_unexplored(bool has_hash_move, int depth) { return depth >= 4 && !has_hash_move; }

inline constexpr int least_reduced_depth = 3;

/// The plies by which a late plain move is first searched less.
class Reductions {
public:
    Reductions() {
        for (int depth = 1; depth < size; ++depth) {
            for (int turn = 1; turn < size; ++turn) {
                plies_[depth][turn] =
                    static_cast<std::uint8_t>(0.9 + 0.8 * std::log(depth) * std::log(turn));
            }
        }
    }

    /// A move that offers a capture is most often a plain loss. A real shot still shows, because
    /// its forced captures cost no depth.
    int of(int depth, int turn, bool principal, bool offers_capture) const {
        if (depth < least_reduced_depth) {
            return 0;
        }
        const int late = plies_[std::min(depth, size - 1)][std::min(turn, size - 1)];
        const int plies = !principal ? late : turn < 3 ? 0 : std::max(late - 1, 0);
        return std::min(plies + (offers_capture ? 1 : 0), depth - 2);
    }

private:
    static constexpr int size = 32;
    std::array<std::array<std::uint8_t, size>, size> plies_{};
};

}  // namespace crownhead::selectivity
