#pragma once

#include <algorithm>
#include <optional>

#include "crownhead/rules/score.hpp"

// Where the databases' results lie on the scale of scores, between estimates and counted wins.
namespace crownhead {

/// The least that a counted win scores.
inline constexpr Score least_counted_win = win_in(max_win_plies);
/// A drawn position keeps a little of its estimate, since the opponent may yet go wrong.
inline constexpr Score most_in_a_draw = 10;

/// The score of a position `ply` deep in the tree. A win is worth more after a conversion, and the
/// sooner the better: that is what makes progress where there are no distances.
constexpr Score probed_score(Outcome outcome, Score estimate, int ply, bool converted) {
    if (outcome == Outcome::draw) {
        return std::clamp(estimate / 16, -most_in_a_draw, most_in_a_draw);
    }
    const Score lead = std::clamp(outcome == Outcome::win ? estimate : -estimate, -1500, 1500);
    const Score score = (converted ? 20'000 + lead / 8 : 17'000 + lead) - ply;
    return outcome == Outcome::win ? score : -score;
}

/// The score of a won or lost move at the root.
constexpr Score root_score(Outcome outcome, std::optional<int> distance) {
    const Score score = 25'000 - distance.value_or(1000);
    return outcome == Outcome::win ? score : -score;
}

}  // namespace crownhead
