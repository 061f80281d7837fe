#pragma once

#include <optional>

#include "crownhead/rules/draw_clock.hpp"

// What the draw rules mean for a proof of a win. A later clock never helps the winner, so a win
// that is proved once holds for every clock up to some latest one.
namespace crownhead {

/// The latest clock at which a win is known to hold. Nothing when it is not known to.
using Deadline = std::optional<DrawClock>;

/// Of a game that is already won.
inline constexpr DrawClock no_deadline{0xff, {0x7f, 0x7f, 0x7f, 0x7f, 0x7f, 0x7f}};

/// The deadline that a proof starts from. It says nothing of a count that was not running.
template <class Bits>
DrawClock last_running_clock(const DrawRules& draws, const BitPosition<Bits>& position,
                             const DrawClock& clock) {
    DrawClock last = last_clock(draws, position);
    for (int i = 0; i < max_ending_rules; ++i) {
        last.endings[i] = clock.endings[i] != 0 ? last.endings[i] : 0;
    }
    return last;
}

/// Tightens `deadline` by that of the position after a move, for each count that runs on there.
inline void tighten(DrawClock& deadline, const DrawClock& next_deadline,
                    const DrawClock& next_clock) {
    if (next_clock.king_plies > 0) {
        deadline.king_plies = std::min<int>(deadline.king_plies, next_deadline.king_plies - 1);
    }
    for (int i = 0; i < max_ending_rules; ++i) {
        if (next_clock.endings[i] > 1) {
            deadline.endings[i] = std::min<int>(deadline.endings[i], next_deadline.endings[i] - 1);
        }
    }
}

}  // namespace crownhead
