#pragma once

#include <algorithm>

#include "crownhead/rules/jumps.hpp"

// How freely each side can move, which the learned evaluations cannot read from the pieces alone.
namespace crownhead {

inline constexpr int most_safe_steps = 7;
inline constexpr int freedoms = 2 * (most_safe_steps + 1);
inline constexpr int freedom_pairs = freedoms * freedoms;

/// How many steps a side's men can make without being jumped, and whether it has a king to mark
/// time with, as one number below `freedoms`.
template <Side side, class Family>
int freedom(const Family& family, const PositionOf<Family>& position) {
    using Bits = typename Family::Bits;
    using L = typename Family::BitLayout;
    constexpr int sign = side == Side::white ? 1 : -1;
    const Bits own = position.pieces_of(side);
    const Bits enemy = position.pieces_of(opponent(side));
    const Bits backward = family.rules.men_capture_backward ? enemy : enemy & position.kings;
    const Bits empty = empty_squares(family, position);
    const auto safe_steps = [&](int step, int across) {
        const Bits jumped = shifted(enemy, -step) |
                            (shifted(enemy, -across) & shifted(empty, across)) |
                            (shifted(backward, across) & shifted(empty, -across));
        return count_bits(shifted(own & ~position.kings, step) & empty & ~jumped);
    };
    const int steps = safe_steps(sign * L::up_left, sign * L::up_right) +
                      safe_steps(sign * L::up_right, sign * L::up_left);
    return 2 * std::min(steps, most_safe_steps) + ((own & position.kings) != 0);
}

/// The mover's freedom and the opponent's, as one number below `freedom_pairs`.
template <class Family>
int freedom_pair(const Family& family, const PositionOf<Family>& position) {
    const int white = freedom<Side::white>(family, position);
    const int black = freedom<Side::black>(family, position);
    return position.turn == Side::white ? white * freedoms + black : black * freedoms + white;
}

}  // namespace crownhead
