#pragma once

#include <string_view>
#include <vector>

#include "crownhead/rules/game.hpp"

namespace crownhead {

struct NumberedBallot {
    Game game;
    /// Empty for most.
    std::string_view name;
    bool barred;
};

/// The three-move ballots as the American Checker Federation writes and numbers them, from 1.
std::vector<NumberedBallot> numbered_ballots();

}  // namespace crownhead
