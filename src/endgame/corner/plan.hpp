#pragma once

#include <array>
#include <map>
#include <tuple>

#include "crownhead/endgame/corner.hpp"
#include "formation.hpp"

namespace crownhead::endgame {

/// The armies that a band aims at. Setting a row up takes as long as a thousand of its lanes.
inline constexpr std::uint32_t corner_band_width = 5120;

/// A thread keeps the jump trees of this many armies, which take about 200 bytes each.
inline constexpr std::size_t most_kept_armies = 200'000;
/// Enough for the rounds that the count of kings' moves allows.
inline constexpr int round_digit_count = 6;

// The two sides, as indexes.
inline constexpr int prover = 0;
inline constexpr int opponent_side = 1;

/// All positions with the same numbers of pieces. Only a capture leaves a layer.
struct Layer {
    /// By side.
    std::array<int, 2> pieces;

    int id() const { return pieces[0] * max_pieces + pieces[1]; }
    std::uint64_t bit() const { return std::uint64_t{1} << id(); }
    int total() const { return pieces[0] + pieces[1]; }
    int lead() const { return pieces[prover] - pieces[opponent_side]; }
    static Layer of(const std::array<Army, 2>& armies) {
        return {{count_bits(armies[0].all()), count_bits(armies[1].all())}};
    }
};

/// What a formation takes part in, as sets of layers. A unit gets what both of its formations do.
struct Roles {
    /// Solved in full.
    std::uint64_t solved = 0;
    /// By the side to move: the half is needed, if only for its captures. Its quiet positions come
    /// from the databases, or else count as the prover's failure.
    std::array<std::uint64_t, 2> halves{};

    Roles operator&(const Roles& other) const {
        return {solved & other.solved, {halves[0] & other.halves[0], halves[1] & other.halves[1]}};
    }
    bool operator<(const Roles& other) const {
        return std::tie(solved, halves) < std::tie(other.solved, other.halves);
    }
};

class CornerPlan {
public:
    const Database* database = nullptr;
    CornerGoal goal{};
    BitBoard root{};
    int root_king_plies = 0;
    /// Each comes before those that its captures lead to.
    std::vector<Layer> layers;
    /// The layers that the databases supply.
    std::uint64_t loaded = 0;
    bool is_in_theory = false;
    /// By side.
    std::array<std::map<Formation, Roles>, 2> formations;
    double positions = 0;
    double work = 0;
    bool is_whole = true;
    /// No less than the placements in a unit.
    double largest_unit = 0;

    /// By side.
    std::array<Army, 2> armies(const Geometry& geometry, const BitBoard& board) const {
        const auto [mover, waiter] = geometry.armies(board);
        return board.turn == goal.prover ? std::array{mover, waiter} : std::array{waiter, mover};
    }
};

/// The materials that `pieces` can be made of.
inline std::vector<Material> materials_of(int pieces) {
    std::vector<Material> list;
    for (int men = 0; men <= pieces; ++men) {
        list.push_back({men, pieces - men});
    }
    return list;
}

}  // namespace crownhead::endgame
