#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "play_choices.hpp"
#include "variant_flags.hpp"

// Saving a casual game, and taking one up again.
namespace crownhead::cli {

/// A path as it is typed where no shell reads it: perhaps in quotes, or beginning with `~/`.
std::string typed_path(std::string_view text);
/// `game.pdn`, or else the first of `game-2.pdn` and so on that holds nothing.
std::string free_game_path();

/// Reads a game's main line into `choices`, with its players if one was the computer. Throws an
/// Error, changing nothing, when the game is bad.
void load_game(const std::string& path, std::uint64_t number, const VariantFlags& variant,
               Choices& choices);

}  // namespace crownhead::cli
