#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "crownhead/base/text_source.hpp"
#include "crownhead/play/best_scores.hpp"
#include "crownhead/play/session.hpp"

// The dialogue of `crownhead play`.
namespace crownhead::cli {

/// Shows `prompt` and returns the trimmed answer, or nothing at the end of input.
std::optional<std::string> ask_line(LineReader& input, std::string_view prompt);

/// Asks for each choice, with those of `setup` as the defaults. Nothing if the person leaves.
std::optional<play::Setup> ask_setup(LineReader& input, play::Setup setup,
                                     const play::BestScores& scores);

struct TerminalOptions {
    play::Setup setup;
    /// The file that the game was loaded from.
    std::optional<std::string> file;
    bool starts_with_menu = false;
    bool coloured = false;
    std::uint64_t seed = 0;
};

/// Plays games on standard input and output until the person leaves.
void play_in_terminal(const TerminalOptions& options);

}  // namespace crownhead::cli
