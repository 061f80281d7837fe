#pragma once

#include <algorithm>
#include <chrono>

#include "crownhead/base/time.hpp"
#include "crownhead/rules/thinking.hpp"

// What the servers of other people's protocols have in common.
namespace crownhead {

/// For a host that asks for a move and names no limit.
inline constexpr Milliseconds default_move_time{1000};

/// A time that has run out still leaves a millisecond to find some move.
inline Milliseconds time_limit(double seconds) {
    constexpr double longest = 1e9;
    return std::chrono::round<Milliseconds>(Seconds(std::clamp(seconds, 0.001, longest)));
}

}  // namespace crownhead
