#pragma once

#include "crownhead/review/puzzles.hpp"

namespace crownhead::review {

/// What the solver has proved of a puzzle. It may be nothing.
struct PuzzleProof {
    std::string fault{};
    /// The position is won.
    bool is_won = false;
    /// Each move of the solution wins, and no other does.
    bool is_sound = false;
};

/// Uses one thread, and the databases and the evaluation of `engine`.
PuzzleProof prove_puzzle(const Puzzle& puzzle, const Engine& engine, std::uint64_t nodes,
                         const Listener& listener);

}  // namespace crownhead::review
