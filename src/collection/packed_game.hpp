#pragma once

#include <string>
#include <string_view>

#include "crownhead/collection/game_source.hpp"

namespace crownhead::collection {

/// A line for each tag: its name, a tab and its value.
std::string pack_tags(const PdnGame& game);

/// What a search needs of a stored game.
struct PackedGame {
    const Variant* variant = nullptr;
    std::string_view tags;
    std::string_view result;
    Side red = Side::black;
    std::string_view line;

    /// Gives `game` all but the moves. It reuses the game's memory.
    void unpack_heading(PdnGame& game) const;
    /// As PdnFinder::add, with `scratch` for the heading.
    std::optional<PdnMatch> add_to(PdnFinder& finder, PdnGame& scratch) const;
};

}  // namespace crownhead::collection
