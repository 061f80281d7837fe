#pragma once

#include <cstdint>

#include "play_choices.hpp"

namespace crownhead::cli {

struct SessionOptions {
    Choices choices;
    /// The file that the game was loaded from.
    std::optional<std::string> file;
    /// Asks for the choices first.
    bool asks = false;
    bool coloured = false;
    /// 0 draws a fresh one.
    std::uint64_t seed = 0;
};

/// Plays games on standard input and output until the person leaves.
void play_in_terminal(const SessionOptions& options);

}  // namespace crownhead::cli
