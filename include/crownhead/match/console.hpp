#pragma once

#include "crownhead/match/tournament.hpp"

// A match as a program shows it: results on standard output, as text or as JSON, and progress and
// warnings on standard error. If the match fails, the standings so far are shown before the Error
// is passed on.
namespace crownhead::match {

/// Runs `run_tournament`. False when the user interrupted it.
bool run_on_console(Tournament tournament, bool json);
/// Runs `merge_shards`.
void merge_on_console(const std::vector<std::string>& paths, const Outputs& outputs, bool json);

}  // namespace crownhead::match
