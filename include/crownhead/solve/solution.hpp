#pragma once

#include "crownhead/solve/solver.hpp"

namespace crownhead::solve {

/// What is proven of a legal move, for the side that makes it.
struct MoveBounds {
    Move move;
    Bounds bounds;
};

/// All that a Solver has established of its root, for the side to move.
struct Solution {
    Game game;
    Bounds bounds{};
    std::vector<MoveBounds> moves{};
    std::vector<Move> line{};
    std::uint64_t nodes = 0;
    Seconds elapsed{};
    bool lacks_memory = false;
    /// Whether wins in theory are taken as wins, because that was asked for or is all that is
    /// known.
    bool is_in_theory = false;

    /// Whether a move with `after` gets at least `result`. Nothing while that is open.
    std::optional<bool> keeps(const Bounds& after, Outcome result) const {
        return (is_in_theory ? after.by_theory() : after).reaches(result);
    }
    /// The moves that are proven to keep the win or the draw. None in a lost position.
    std::vector<Move> keys() const;
    /// The moves that may be keys too.
    std::vector<Move> undecided() const;
};

/// Decides the root's outcome, and finds the main line.
Solution solve_outcome(Solver& solver, int most_plies = 400);
/// Goes on to decide which moves are keys.
void find_keys(Solver& solver, Solution& solution);

}  // namespace crownhead::solve
