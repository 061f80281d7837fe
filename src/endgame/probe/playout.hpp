#pragma once

#include <vector>

#include "crownhead/endgame/prover.hpp"
#include "lookup.hpp"

namespace crownhead::endgame {

/// How many of `replies` lose for the side that makes them.
int count_losing(const Lookup& lookup, const std::vector<Successor>& replies);

/// Best play for both sides from `start`. It does not stop for a draw by rule. With a `prover`, a
/// side departs from the best distance where the draw counts favour another move.
std::vector<Successor> best_play(const Lookup& lookup, const BitBoard& start,
                                 Prover* prover = nullptr, const DrawClock& clock = {});

}  // namespace crownhead::endgame
