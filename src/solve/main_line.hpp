#pragma once

#include "desk.hpp"

namespace crownhead::solve {

/// As `Solver::main_line`, from a position that has `bounds` for the side to move.
std::vector<Move> find_main_line(Desk& desk, Effort& effort, const Position& position,
                                 const Bounds& bounds, int most_plies);

}  // namespace crownhead::solve
