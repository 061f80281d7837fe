#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <optional>

#include "crownhead/eval/hunt.hpp"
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

/// The network has learned its moves from games that were still open.
constexpr bool trusts_ratings(Score alpha, Score beta) {
    return alpha < hunt::winning_lead && beta > -hunt::winning_lead;
}

/// A plain move that is not the first to be tried.
struct LateMove {
    int depth;
    int turn;
    bool principal;
    bool offers_capture;
    /// How far the evaluation is below `alpha`.
    Score deficit;

    int limited_deficit() const { return std::clamp(deficit, -40, 60); }
};

/// With so little depth left, a move that the network doubts this much is not tried. Shots get more
/// credit, since they are what it overlooks.
inline bool is_too_doubtful(const LateMove& move, int doubt) {
    const int credit = 900 + 640 * move.depth + (move.offers_capture ? 1600 : 0);
    return !move.principal && doubt > credit - 12 * move.limited_deficit();
}

/// The plies by which a late plain move is first searched less.
class Reductions {
public:
    Reductions() {
        for (int depth = 1; depth < size; ++depth) {
            logs_[depth] = static_cast<int>(std::lround(32 * std::log(depth)));
            for (int turn = 1; turn < size; ++turn) {
                plies_[depth][turn] =
                    static_cast<std::uint8_t>(0.9 + 0.8 * std::log(depth) * std::log(turn));
            }
        }
    }

    /// `doubt` is the network's, where it has rated the moves.
    int of(const LateMove& move, std::optional<int> doubt) const {
        return doubt ? by_doubt(move, *doubt) : by_order(move);
    }

private:
    /// A move that offers a capture is most often a plain loss. A real shot still shows, because
    /// its forced captures cost no depth.
    int by_order(const LateMove& move) const {
        if (move.depth < least_reduced_depth) {
            return 0;
        }
        const int late = plies_[std::min(move.depth, size - 1)][std::min(move.turn, size - 1)];
        const int plies = !move.principal ? late : move.turn < 3 ? 0 : std::max(late - 1, 0);
        return std::min(plies + (move.offers_capture ? 1 : 0), move.depth - 2);
    }

    /// The network's doubt counts for more than the order of the moves.
    int by_doubt(const LateMove& move, int doubt) const {
        const int deep = logs_[std::min(move.depth, size - 1)];
        const int late = logs_[std::min(move.turn, size - 1)];
        // In 1024ths of a ply.
        const int parts = (move.principal ? 160 : 1320) + deep * late / 2 +
                          std::min(doubt, 6600) * (350 + 8 * deep) / 1024 +
                          18 * move.limited_deficit();
        return std::clamp(parts / 1024, 0, std::max(move.depth - 2, 0));
    }

    static constexpr int size = 32;
    std::array<std::array<std::uint8_t, size>, size> plies_{};
    /// Natural logarithms, in 32nds.
    std::array<int, size> logs_{};
};

}  // namespace crownhead::selectivity
