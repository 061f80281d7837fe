#pragma once

#include "crownhead/notation/pdn.hpp"

namespace crownhead::review {

/// How many of the game's first moves may have been drawn by lot, and so are nobody's choice. PDN
/// does not say whether there was a ballot, so any opening that could be one counts.
int ballot_plies(const PdnGame& pdn);

}  // namespace crownhead::review
