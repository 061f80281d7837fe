#pragma once

#include "crownhead/rules/generate.hpp"

namespace crownhead::solve {

/// Calls `undo(from, victim, as_king)` for the moves that may have brought a piece to `to` by
/// `step`.
template <class Family, class Undo, class Bits = typename Family::Bits>
void retract_step(const Family& family, const PositionOf<Family>& position, Bits to, int step,
                  Undo undo) {
    using L = typename Family::BitLayout;
    const Side mover = opponent(position.turn);
    const Bits empty = empty_squares(family, position);
    const Bits next = L::shift(to, -step) & empty;
    const Bits beyond = L::shift(next, -step) & empty;
    const bool is_king = (position.kings & to) != 0;
    if (is_king) {
        for (Bits from = next; from != 0;
             from = family.rules.flying_kings ? L::shift(from, -step) & empty : 0) {
            undo(from, Bits{0}, true);
        }
        undo(beyond, next, true);
    }
    if (!is_king || (to & family.layout.crown_row[index(mover)]) != 0) {
        const bool forward = L::is_sideways(step) || (step > 0) == (mover == Side::white);
        undo(forward ? next : 0, Bits{0}, false);
        undo(forward || family.rules.men_capture_backward ? beyond : 0, next, false);
    }
}

/// Calls `visit` with most of the positions that have a move to `position`: those with a plain move
/// or one short jump. Some are not legal, so it only says where to look.
template <class Family, class Visit>
void for_each_retraction(const Family& family, const PositionOf<Family>& position, Visit visit) {
    using Bits = typename Family::Bits;
    for (Bits pieces = position.theirs; pieces != 0;) {
        const Bits to = Bits{1} << take_bit(pieces);
        const auto undo = [&](Bits from, Bits victim, bool as_king) {
            PositionOf<Family> before{position.theirs ^ to ^ from, position.mine | victim,
                                      (position.kings & ~to) | (as_king ? from : 0),
                                      opponent(position.turn)};
            if (from != 0) {
                visit(before);
            }
            if (from != 0 && victim != 0) {
                before.kings |= victim;
                visit(before);
            }
        };
        for (const int step : capture_steps(family).first(4)) {
            retract_step(family, position, to, step, undo);
        }
    }
}

}  // namespace crownhead::solve
