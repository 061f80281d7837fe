#pragma once

#include "analyst.hpp"

// The last word on a move that hindsight has singled out. Each trial begins with an empty memory.
namespace crownhead::review {

struct ErrorTrial {
    /// The chances that the move gives up.
    double lost = 0;
    Line played{};
};

/// Sets `move` against `rival`, the best of the others, without regard to how the game went on.
/// Short of a plain loss, a mistake must also change the result when both moves are played out.
ErrorTrial try_error(Analyst& analyst, const Game& game, const Move& move, const Line& rival,
                     Verdict suspicion);

/// The best few other moves, when they all fail and it is not plain to see why. Otherwise none.
std::vector<Line> try_only_move(Analyst& analyst, const Game& game, const Move& move,
                                const Value& hindsight);

}  // namespace crownhead::review
