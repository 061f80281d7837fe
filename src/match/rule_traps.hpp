#pragma once

#include <string>
#include <vector>

#include "crownhead/rules/game.hpp"

namespace crownhead::match {

/// Games in which an engine that has one rule wrong will make an illegal move, or fail to follow.
struct RuleTrap {
    std::string name;
    std::string rule;
    std::vector<Game> games;
};

/// Those that apply to `variant`. They are found from its rules by a seeded search, so a new
/// variant needs no list.
std::vector<RuleTrap> rule_traps(const Variant& variant);

}  // namespace crownhead::match
