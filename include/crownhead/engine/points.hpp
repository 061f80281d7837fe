#pragma once

#include "crownhead/rules/game.hpp"

// The score that a person earns in a casual game, in the page and in the terminal alike.
namespace crownhead {

inline constexpr int points_per_capture = 60;
inline constexpr int points_for_win = 400;

inline int pieces_taken_by(const Game& game, Side side) {
    return game.start().count(opponent(side)) - game.position().count(opponent(side));
}

/// Follows from the moves alone, so taking a move back takes its points back.
inline int points_of(const Game& game, Side side) {
    const auto result = game.result();
    const bool won = result && result->winner == side;
    return points_per_capture * pieces_taken_by(game, side) + (won ? points_for_win : 0);
}

}  // namespace crownhead
