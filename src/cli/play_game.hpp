#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "crownhead/engine/settings.hpp"
#include "crownhead/notation/pdn.hpp"

namespace crownhead::cli {

/// "Red" or "Black": the pieces that notation calls White are red, as in the page.
const char* colour_name(Side side);
/// A message of the rules, in those colours.
std::string in_board_colours(std::string message);

/// Who sits at the board.
struct Players {
    /// The side of the person who chose the colour.
    Side person = Side::black;
    /// Whether the computer has the other side, rather than a second person.
    bool computer = true;
    Level level = Level::medium;

    /// Those of a game that was saved against the computer, here or in the page.
    static std::optional<Players> named_in(const PdnGame& game);

    bool is_computer(Side side) const { return computer && side != person; }
    /// As the game's tags give it.
    std::string name(Side side) const;
};

/// A game among friends: moves may be taken back, and points are earned.
struct CasualGame {
    Players players;
    Game game;
    std::optional<Side> resigned{};
    /// The moves that can be played again, the next one last.
    std::vector<Move> undone{};

    /// Nothing while the game goes on.
    std::optional<std::string> ending() const;
    int points(Side side) const;
    PdnGame pdn() const;

    void play(const Move& move);
    void resign();
    /// Takes back a resignation, or else goes back to a person's last turn. This and `redo` throw
    /// an Error when there is nothing to do.
    void undo();
    void redo();
};

}  // namespace crownhead::cli
