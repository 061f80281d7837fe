#pragma once

#include <span>
#include <string>

#include "crownhead/rules/game.hpp"

namespace crownhead {

struct BoardStyle {
    Side bottom = Side::black;
    /// With the escape codes of a terminal of 256 colours.
    bool coloured = false;
};

/// The board of a casual game, with White's pieces in red and the names of the squares. It marks
/// the last move, the pieces that must capture, and where the `shown` moves lead and what they
/// take.
std::string format_terminal_board(const Game& game, const BoardStyle& style,
                                  std::span<const Move> shown = {});

}  // namespace crownhead
