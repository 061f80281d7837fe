#pragma once

#include <functional>
#include <optional>
#include <string>

#include "command.hpp"
#include "crownhead/rules/game.hpp"
#include "flags.hpp"

namespace crownhead::cli {

/// One thing to analyse, or why it cannot be.
struct Subject {
    std::optional<Game> game{};
    /// Such as "games.fen:12"; empty for a position given on the command line.
    std::string place{};
    /// The position's name in its file.
    std::string title{};
    std::string error{};
};

/// The arguments of `analyse` that say what to analyse.
struct AnalyseInput {
    std::optional<std::string> source;
    std::string moves;
    VariantFlags variant;
    /// For a PDN file.
    std::optional<std::uint64_t> game_number;
    std::optional<int> ply;

    void add_to(Command& command);
    /// The file to be read, or "-" for standard input.
    std::optional<std::string> file() const;
    /// Calls `visit` with each subject in turn, until it returns false.
    void for_each(const std::function<bool(const Subject&)>& visit) const;
};

}  // namespace crownhead::cli
