#pragma once

#include <array>
#include <span>

#include "crownhead/rules/bit_position.hpp"

// Single jumps for whole sets of pieces at once. Both sides share this code: a piece's colour only
// decides whether it counts among those that go up the board, down it, or both.
namespace crownhead {

template <class Bits>
struct Headings {
    Bits up;
    Bits down;
};

/// Splits `pieces` of the side to move by where they may go, given those that go both ways.
template <class Bits>
Headings<Bits> headings(Side turn, Bits pieces, Bits both_ways) {
    const auto white = mask_if<Bits>(turn == Side::white);
    return {pieces & (both_ways | white), pieces & (both_ways | ~white)};
}

/// Those of `pieces` that may go up the axis of `step`, and those that may go down it.
template <class L, class Bits>
Headings<Bits> on_axis(int step, Headings<Bits> pieces) {
    const Bits all = pieces.up | pieces.down;
    return L::is_sideways(step) ? Headings<Bits>{all, all} : pieces;
}

/// Whether captures also run along the ranks and files of a diagonal board.
template <class Family>
bool has_extra_axes(const Family& family) {
    return !Family::BitLayout::is_orthogonal && family.rules.straight_captures;
}

/// The directions in which a capture may run. Those of the plain moves come first.
template <class Family>
std::span<const int> capture_steps(const Family& family) {
    using L = typename Family::BitLayout;
    // With a deduced type, GCC 12 makes this writable in some objects and read-only in others, and
    // the Windows linker takes those for two definitions.
    static constexpr std::array<int, 8> steps = {L::steps[0],   L::steps[1],   L::steps[2],
                                                 L::steps[3],   L::along_rank, -L::along_rank,
                                                 L::along_file, -L::along_file};
    return std::span(steps).first(has_extra_axes(family) ? 8 : 4);
}

/// The `targets` that `jumpers` can leap from the next square.
template <class Family, class Bits = typename Family::Bits>
Bits short_jump_victims(const Family& family, Headings<Bits> jumpers, Bits targets, Bits empty) {
    using L = typename Family::BitLayout;
    const auto along = [&](int step) {
        const auto [up, down] = on_axis<L>(step, jumpers);
        return (L::shift(up, step) & L::shift(empty, -step)) |
               (L::shift(down, -step) & L::shift(empty, step));
    };
    Bits victims = along(L::steps[0]) | along(L::steps[1]);
    if (has_extra_axes(family)) {
        victims |= along(L::along_rank) | along(L::along_file);
    }
    return victims & targets;
}

/// Those of `jumpers` that can leap one of `targets` from the next square.
template <class Family, class Bits = typename Family::Bits>
Bits short_jumpers(const Family& family, Headings<Bits> jumpers, Bits targets, Bits empty) {
    using L = typename Family::BitLayout;
    const auto by = [&](int step) { return L::shift(targets & L::shift(empty, -step), -step); };
    Bits can_go_up = by(L::steps[0]) | by(L::steps[1]);
    Bits can_go_down = by(L::steps[2]) | by(L::steps[3]);
    if constexpr (L::is_orthogonal) {
        can_go_up |= by(-L::along_rank);
        can_go_down |= by(L::along_rank);
    } else if (has_extra_axes(family)) {
        can_go_up |= by(L::along_rank) | by(L::along_file);
        can_go_down |= by(-L::along_rank) | by(-L::along_file);
    }
    return (jumpers.up & can_go_up) | (jumpers.down & can_go_down);
}

/// The empty squares that `pieces` pass when they slide by `step`.
template <class L, class Bits>
Bits slide(Bits pieces, int step, Bits empty) {
    Bits passed = 0;
    while ((pieces = L::shift(pieces, step) & empty) != 0) {
        passed |= pieces;
    }
    return passed;
}

/// The `targets` that flying `kings` can leap in one direction.
template <class L, class Bits>
Bits long_jump_victims(Bits kings, int step, Bits targets, Bits empty) {
    return L::shift(kings | slide<L>(kings, step, empty), step) & targets & L::shift(empty, -step);
}

template <class Family>
typename Family::Bits targets_of_men(const Family& family, const PositionOf<Family>& position) {
    return family.rules.men_capture_kings ? position.theirs : position.theirs & ~position.kings;
}

/// The mover's pieces that can start a capture with a short jump. Flying kings are left out.
template <class Family>
typename Family::Bits short_capturers(const Family& family, const PositionOf<Family>& position) {
    using Bits = typename Family::Bits;
    const Rules& rules = family.rules;
    const Bits empty = empty_squares(family, position);
    const Bits kings = rules.flying_kings ? 0 : position.mine & position.kings;
    const Bits men = position.mine & ~position.kings;
    const Bits both_ways = rules.men_capture_backward ? position.mine : position.kings;
    if (rules.men_capture_kings) {
        const Bits pieces = rules.flying_kings ? men : position.mine;
        return short_jumpers(family, headings(position.turn, pieces, both_ways), position.theirs,
                             empty);
    }
    return short_jumpers(family, {kings, kings}, position.theirs, empty) |
           short_jumpers(family, headings(position.turn, men, both_ways),
                         targets_of_men(family, position), empty);
}

/// The mover's flying kings, if any of them can capture.
template <class Family>
typename Family::Bits long_capturers(const Family& family, const PositionOf<Family>& position) {
    const auto kings = position.mine & position.kings;
    if (!family.rules.flying_kings || kings == 0) {
        return 0;
    }
    const auto empty = empty_squares(family, position);
    for (const int step : capture_steps(family)) {
        if (long_jump_victims<typename Family::BitLayout>(kings, step, position.theirs, empty) !=
            0) {
            return kings;
        }
    }
    return 0;
}

/// Empty exactly when the mover has no capture; otherwise it holds every piece that has one.
template <class Family>
typename Family::Bits capturers(const Family& family, const PositionOf<Family>& position) {
    return short_capturers(family, position) | long_capturers(family, position);
}

/// As `capturers`, but empty also where a capture may be declined.
template <class Family>
typename Family::Bits forced_capturers(const Family& family, const PositionOf<Family>& position) {
    return family.rules.optional_captures ? 0 : capturers(family, position);
}

}  // namespace crownhead
