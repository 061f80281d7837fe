#pragma once

#include <span>
#include <string>

#include "crownhead/rules/game.hpp"

namespace crownhead::cli {

struct BoardLook {
    Side bottom = Side::black;
    bool coloured = false;
};

/// Whether standard output is a terminal that shows colours, and NO_COLOR does not forbid them.
bool terminal_has_colours();

/// The board with the names of its squares. It marks the last move, the pieces that must capture,
/// and where the `shown` moves lead and what they take.
std::string draw_board(const Game& game, const BoardLook& look, std::span<const Move> shown = {});

}  // namespace crownhead::cli
