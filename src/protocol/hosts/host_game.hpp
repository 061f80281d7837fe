#pragma once

#include <algorithm>
#include <chrono>

#include "crownhead/rules/game.hpp"
#include "crownhead/rules/thinking.hpp"

// What the servers of other people's protocols have in common.
namespace crownhead {

/// For a host that asks for a move and names no limit.
inline constexpr Milliseconds default_move_time{1000};

/// A time that has run out still leaves a millisecond to find some move.
inline Milliseconds time_limit(double seconds) {
    constexpr double longest = 1e9;
    return std::chrono::round<Milliseconds>(
        std::chrono::duration<double>(std::clamp(seconds, 0.001, longest)));
}

/// Hosts count draws in their own ways. When one plays on in a game that our rules call drawn,
/// it still wants a score, so the counts start afresh.
inline Game game_to_search(const Game& game) {
    const auto result = game.result();
    return result && !result->winner ? game.with_fresh_counts() : game;
}

}  // namespace crownhead
