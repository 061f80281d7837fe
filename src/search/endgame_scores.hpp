#pragma once

#include <algorithm>
#include <optional>

#include "crownhead/rules/score.hpp"

// Where the databases' results lie on the scale of scores, between estimates and counted wins.
// Inside the search a win in the tables is decided even before it is proven under the draw rules.
namespace crownhead {

/// The least that a counted win scores.
inline constexpr Score least_counted_win = win_in(max_win_plies);
/// The least that any proven win scores.
inline constexpr Score least_proven_win = 19'200;
/// A proven win that begins with every count fresh, less the plies to reach it.
inline constexpr Score fresh_win = 20'000;
/// A win in the tables that is not proven, less the plies to reach it.
inline constexpr Score unproven_win = 19'000;
/// A drawn position keeps a little of its estimate, since the opponent may yet go wrong.
inline constexpr Score most_in_a_draw = 10;

constexpr bool is_proven(Score score) {
    return score >= least_proven_win || score <= -least_proven_win;
}

constexpr Score signed_for(Outcome outcome, Score score) {
    return outcome == Outcome::win ? score : -score;
}

constexpr Score drawn_score(Score estimate) {
    return std::clamp(estimate / 16, -most_in_a_draw, most_in_a_draw);
}

/// A win or loss `ply` deep in the tree that has the material of the root.
constexpr Score unconverted_score(Outcome outcome, Score estimate, int ply) {
    return signed_for(outcome,
                      17'000 + std::clamp(signed_for(outcome, estimate), -1500, 1500) - ply);
}

/// A win is worth more after a conversion, and the sooner the better: that is what makes progress
/// where there are no distances. A man given away on the way counts as six plies more.
constexpr Score converted_score(Outcome outcome, Score estimate, int ply, bool proven, bool fresh) {
    const Score most = proven ? (fresh ? fresh_win : 19'500) : unproven_win;
    const int material_penalty = (400 - std::clamp(signed_for(outcome, estimate), 0, 400)) / 16;
    return signed_for(outcome, most - ply - material_penalty);
}

/// At least the plies that a proven score, counted from the root, needs of each running count.
constexpr int plies_needed(Score score) {
    return has_distance(score) ? plies_to_end(score) : fresh_win - (score < 0 ? -score : score);
}

constexpr Score unproven_score(Score proven) {
    return (proven > 0 ? 1 : -1) * (unproven_win - plies_needed(proven));
}

/// The score of a won or lost move at the root.
constexpr Score root_score(Outcome outcome, std::optional<int> distance, bool proven) {
    return signed_for(outcome, proven ? 25'000 - distance.value_or(1000)
                                      : max_estimate + 300 - distance.value_or(299));
}

}  // namespace crownhead
