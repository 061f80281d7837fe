#pragma once

#include "crownhead/base/random.hpp"
#include "crownhead/engine/settings.hpp"
#include "crownhead/search/search.hpp"

namespace crownhead {

/// `master` below its full skill. It errs as people do: it looks less far ahead, and misjudges
/// quiet positions by a fraction of a man. `search` is cleared, so it should have a small table.
Report choose_by_skill(const EngineSettings& settings, Search& search,
                       const endgame::Database& endgames, const Game& game,
                       const std::vector<Move>& moves, Random random, Control& control);

}  // namespace crownhead
