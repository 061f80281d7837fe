#pragma once

#include <algorithm>
#include <array>

#include "crownhead/rules/jumps.hpp"

// Facts about the whole board, which a learned evaluation finds hard to read from single pieces.
namespace crownhead {

inline constexpr int most_safe_steps = 7;
inline constexpr int mobilities = 2 * (most_safe_steps + 1);
inline constexpr int mobility_pairs = mobilities * mobilities;

/// How many steps forward a side's men can make without being jumped, and whether it has a king to
/// mark time with, as one number below `mobilities`.
template <Side side, class Family>
[[gnu::always_inline]] inline int mobility(const Family& family,
                                           const PositionOf<Family>& position) {
    using Bits = typename Family::Bits;
    using L = typename Family::BitLayout;
    constexpr int sign = side == Side::white ? 1 : -1;
    const Bits own = position.pieces_of(side);
    const Bits enemy = position.pieces_of(opponent(side));
    const Bits backward = family.rules.men_capture_backward ? enemy : enemy & position.kings;
    const Bits empty = empty_squares(family, position);
    const auto safe_steps = [&](int step, int across) {
        const Bits beside = L::is_sideways(across) ? enemy : backward;
        const Bits jumped = L::shift(enemy, -step) |
                            (L::shift(enemy, -across) & L::shift(empty, across)) |
                            (L::shift(beside, across) & L::shift(empty, -across));
        return count_bits(L::shift(own & ~position.kings, step) & empty & ~jumped);
    };
    const int steps = safe_steps(sign * L::steps[0], sign * L::steps[1]) +
                      (L::is_orthogonal ? 0 : safe_steps(sign * L::steps[1], sign * L::steps[0]));
    return 2 * std::min(steps, most_safe_steps) + ((own & position.kings) != 0);
}

/// The mover's mobility and the opponent's, as one number below `mobility_pairs`.
template <class Family>
[[gnu::always_inline]] inline int mobility_pair(const Family& family,
                                                const PositionOf<Family>& position) {
    const int white = mobility<Side::white>(family, position);
    const int black = mobility<Side::black>(family, position);
    return position.turn == Side::white ? white * mobilities + black : black * mobilities + white;
}

/// With equal numbers, which side would make the last move in a head-on meeting: 0 or 1.
template <class Family>
class Opposition {
public:
    explicit Opposition(const Family& family) {
        for (int rank = 0; rank < family.layout.board.size(); ++rank) {
            own_ranks_[rank % 2] |= family.layout.ranks[rank];
        }
    }

    int operator()(const PositionOf<Family>& position) const {
        return count_bits(position.occupied() & own_ranks_[index(position.turn)]) % 2;
    }

private:
    /// By side: its back rank, and every second one from there.
    std::array<typename Family::Bits, 2> own_ranks_{};
};

}  // namespace crownhead
