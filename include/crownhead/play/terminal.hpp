#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "crownhead/play/session.hpp"

// The dialogue of `crownhead play`.
namespace crownhead::play {

struct TerminalOptions {
    Setup setup;
    /// The file that the game was loaded from.
    std::optional<std::string> file;
    /// How to read the games that are loaded later.
    InputSettings files;
    bool starts_with_menu = false;
    bool coloured = false;
    std::uint64_t seed = 0;
};

/// Plays games on standard input and output until the person leaves.
void play_in_terminal(const TerminalOptions& options);

}  // namespace crownhead::play
