#pragma once

#include "analyst.hpp"

// Checks a verdict of hindsight by searches that know nothing of how the game went on.
namespace crownhead::review {

struct Confirmation {
    /// The chances that the move gives up.
    double lost = 0;
    Line played{};
};

/// Compares `move` with `alternative`, the best of the others. Unless the move plainly loses, it is
/// a mistake only if the results also differ when both moves are played out.
Confirmation confirm_error(Analyst& analyst, const Game& game, const Move& move,
                           const Line& alternative, Verdict by_hindsight);

/// The best few other moves, if they all fail for reasons that are not obvious. Otherwise none.
std::vector<Line> confirm_only_move(Analyst& analyst, const Game& game, const Move& move,
                                    const Value& hindsight);

}  // namespace crownhead::review
