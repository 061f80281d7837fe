#pragma once

#include "crownhead/solve/report.hpp"

namespace crownhead::solve {

/// "White to move and win".
std::string terms(Outcome outcome, Side mover);
/// One sentence, without the flaw's line.
std::string describe(const Flaw& flaw, const SolvedProblem& solved);
/// One sentence on the whole problem.
std::string describe(const Audit& audit);

}  // namespace crownhead::solve
