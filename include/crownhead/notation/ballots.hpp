#pragma once

#include <string_view>
#include <vector>

#include "crownhead/rules/game.hpp"

// The openings that English matches are drawn from. They are made from their rules, not listed.
namespace crownhead {

/// The mover's lead in pieces after best play for `depth` plies and all the captures that follow,
/// kept within `low` and `high`.
int material_lead(Game game, int depth, int low, int high);
/// Whether neither side wins a piece by force in `depth` plies and the captures that follow.
bool keeps_material_level(Game game, int depth);

/// The American Checker Federation's 156 three-move ballots, or those and the 18 that it bars.
std::vector<Game> three_move_lines(bool with_barred);
/// The 2,500 eleven-man ballots.
std::vector<Game> eleven_man_lines();

struct NumberedBallot {
    Game game;
    /// Empty for most.
    std::string_view name;
    bool barred;
    int number;
};

/// The three-move ballots as the American Checker Federation writes and numbers them, from 1.
std::vector<NumberedBallot> numbered_ballots();
/// The one with this number, name or moves. Otherwise throws an Error.
NumberedBallot find_ballot(std::string_view text);

}  // namespace crownhead
