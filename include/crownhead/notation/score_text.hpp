#pragma once

#include <optional>
#include <string>

#include "crownhead/rules/score.hpp"

namespace crownhead {

/// Players count the winner's moves. For a score that `has_distance`.
constexpr int moves_to_end(Score score) { return (plies_to_end(score) + 1) / 2; }

/// A score as people read it: "+0.35" in men, or for a decided game "win", "loss", "draw" or
/// "win in 4". Only `outcome` can tell a proven draw from a level position.
std::string score_in_words(Score score, std::optional<Outcome> outcome = std::nullopt);

}  // namespace crownhead
