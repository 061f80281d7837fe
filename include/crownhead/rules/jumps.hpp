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

/// The directions in which a capture may run.
template <class Family>
std::span<const int> capture_steps(const Family& family) {
    using L = typename Family::BitLayout;
    // With a deduced type, GCC 12 makes this writable in some objects and read-only in others, and
    // the Windows linker takes those for two definitions.
    static constexpr std::array<int, 8> steps = {L::up_left,    L::up_right,   -L::up_left,
                                                 -L::up_right,  L::along_rank, -L::along_rank,
                                                 L::along_file, -L::along_file};
    return std::span(steps).first(family.rules.straight_captures ? 8 : 4);
}

/// The `targets` that `jumpers` can leap from the next square.
template <class Family, class Bits = typename Family::Bits>
Bits short_jump_victims(const Family& family, Headings<Bits> jumpers, Bits targets, Bits empty) {
    using L = typename Family::BitLayout;
    const auto along = [&](int step) {
        return (jumpers.up << step & empty >> step) | (jumpers.down >> step & empty << step);
    };
    Bits victims = along(L::up_left) | along(L::up_right);
    if (family.rules.straight_captures) {
        victims |= along(L::along_rank) | along(L::along_file);
    }
    return victims & targets;
}

/// Those of `jumpers` that can leap one of `targets` from the next square.
template <class Family, class Bits = typename Family::Bits>
Bits short_jumpers(const Family& family, Headings<Bits> jumpers, Bits targets, Bits empty) {
    using L = typename Family::BitLayout;
    const auto up = [&](int step) { return (targets & empty >> step) >> step; };
    const auto down = [&](int step) { return (targets & empty << step) << step; };
    Bits can_go_up = up(L::up_left) | up(L::up_right);
    Bits can_go_down = down(L::up_left) | down(L::up_right);
    if (family.rules.straight_captures) {
        can_go_up |= up(L::along_rank) | up(L::along_file);
        can_go_down |= down(L::along_rank) | down(L::along_file);
    }
    return (jumpers.up & can_go_up) | (jumpers.down & can_go_down);
}

/// The empty squares that `pieces` pass when they slide by `step`.
template <class Bits>
Bits slide(Bits pieces, int step, Bits empty) {
    Bits passed = 0;
    while ((pieces = shifted(pieces, step) & empty) != 0) {
        passed |= pieces;
    }
    return passed;
}

/// The `targets` that flying `kings` can leap in one direction.
template <class Bits>
Bits long_jump_victims(Bits kings, int step, Bits targets, Bits empty) {
    return shifted(kings | slide(kings, step, empty), step) & targets & shifted(empty, -step);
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
        if (long_jump_victims(kings, step, position.theirs, empty) != 0) {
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

}  // namespace crownhead
