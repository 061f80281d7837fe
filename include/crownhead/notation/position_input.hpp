#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>

#include "crownhead/notation/input.hpp"
#include "crownhead/notation/pdn.hpp"

namespace crownhead {

/// One position that a user gave, or why it could not be read.
struct InputPosition {
    std::optional<Game> game{};
    /// Such as "games.fen:12"; empty for a position that was not in a file.
    std::string place{};
    /// The position's name in its file.
    std::string title{};
    std::string error{};
    /// The PDN game, when the position is taken as a problem at its start.
    std::optional<PdnGame> problem{};
};

/// The positions that a user names, in any of the forms in docs/analysis.md.
struct PositionInput {
    /// A FEN, "startpos", or a file of FENs or PDN. Nothing means what is piped in, or the start.
    std::optional<std::string> source{};
    /// Played from each position.
    std::string moves{};
    /// For a PDN file.
    std::optional<std::uint64_t> game_number{};
    std::optional<int> ply{};
    /// Whether a game from a set-up position stands for its start, and not for its end.
    bool problems_at_start = false;

    /// The file to be read, or "-" for standard input.
    std::optional<std::string> file() const;
    /// Calls `visit` with each position in turn, until it returns false.
    void for_each(const InputSettings& settings,
                  const std::function<bool(const InputPosition&)>& visit) const;
    /// When there are several, throws a UsageError that begins with `why`.
    InputPosition only(const InputSettings& settings, std::string_view why) const;
};

}  // namespace crownhead
