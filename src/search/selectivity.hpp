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

/// Such a position is searched a ply less.
constexpr bool is_far_behind(Score estimate, Score alpha, int depth) {
    return depth >= 3 && depth <= 8 && estimate + 20 + 3 * depth <= alpha;
}

/// So is one that the hash table has no move for, since nothing has made it look important.
constexpr bool is_unexplored(bool has_hash_move, int depth) { return depth >= 4 && !has_hash_move; }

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

    static constexpr bool apply(int depth, int turn) { return depth >= 3 && turn > 0; }

    /// A move that offers a capture is most often a plain loss. A real shot still shows, because
    /// its forced captures cost no depth.
    int of(int depth, int turn, bool principal, bool offers_capture) const {
        const int late = plies_[std::min(depth, size - 1)][std::min(turn, size - 1)];
        const int plies = !principal ? late : turn < 3 ? 0 : std::max(late - 1, 0);
        return std::min(plies + (offers_capture ? 1 : 0), depth - 2);
    }

private:
    static constexpr int size = 32;
    std::array<std::array<std::uint8_t, size>, size> plies_{};
};

}  // namespace crownhead::selectivity
