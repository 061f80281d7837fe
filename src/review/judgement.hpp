#pragma once

#include "crownhead/review/review.hpp"

// Which moves are judged, and how values become verdicts. Nothing here searches.
namespace crownhead::review {

/// With these chances or fewer, a position is called losing.
inline constexpr double losing_chances = 0.1;
/// With these chances or fewer, a side loses most such games.
inline constexpr double lost_chances = 0.25;
/// With fewer, a side is clearly worse.
inline constexpr double worse_chances = 0.4;

/// How many of the game's first moves may have been drawn by lot, and so are nobody's choice. PDN
/// does not say whether there was a ballot, so any opening that could be one counts.
int ballot_plies(const PdnGame& pdn);

/// `lost` is the chances that a move gives up, compared with the best alternative.
Verdict verdict_for(double lost);
/// `alternative` is the best of the moves that were not played.
Verdict verdict_on(const Value& played, const Value& alternative);

/// The error from which the loser never came back. Nothing when the last position is not lost, or
/// `result` says that the game was not.
std::optional<std::size_t> find_losing_move(const std::vector<MoveReview>& moves, PdnResult result);

}  // namespace crownhead::review
