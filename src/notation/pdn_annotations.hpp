#pragma once

#include <optional>
#include <vector>

#include "pdn_replay.hpp"

namespace crownhead {

/// A word of the main line that was surely meant as a move, but is none.
std::optional<PdnNote> find_mangled_move(const RawGame& raw);

/// Hangs the marks, comments and variations of `raw` on the main line of `game`, whose moves are in
/// place. Whatever fits nowhere else becomes a comment.
void annotate(const RawGame& raw, PdnGame& game, std::vector<PdnNote>& warnings);

}  // namespace crownhead
