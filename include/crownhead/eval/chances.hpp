#pragma once

#include "crownhead/rules/score.hpp"

namespace crownhead {

/// How a game between two strong players is likely to end, for the side to move. They sum to 1.
struct Chances {
    double win = 0;
    double draw = 1;
    double loss = 0;

    /// The expected share of the game's point.
    double points() const { return win + draw / 2; }
};

/// The curve is fitted to English self-play; docs/training.md says how.
Chances chances_of(Score score);

}  // namespace crownhead
