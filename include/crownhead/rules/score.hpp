#pragma once

#include <cassert>
#include <optional>

#include "crownhead/rules/game.hpp"

namespace crownhead {

/// Hundredths of a man for the side to move. The scale has three bands on each side of zero:
/// estimates, then wins known without a distance, then wins in a counted number of plies.
using Score = int;

inline constexpr Score draw_score = 0;
inline constexpr Score max_estimate = 15'000;
/// For a win that the draw rules may yet spoil: a long way ahead, but an estimate.
inline constexpr Score likely_win = 1'000;
inline constexpr Score win_score = 30'000;
inline constexpr int max_win_plies = 2'000;

constexpr Score win_in(int plies) { return win_score - plies; }
constexpr Score loss_in(int plies) { return plies - win_score; }
constexpr bool is_decided(Score score) { return score > max_estimate || score < -max_estimate; }
constexpr bool has_distance(Score score) {
    return score >= win_in(max_win_plies) || score <= loss_in(max_win_plies);
}
/// Plies to the end of the game.
constexpr int plies_to_end(Score score) {
    assert(has_distance(score));
    return win_score - (score < 0 ? -score : score);
}

/// The score of a game that ends with `outcome` after `plies`.
constexpr Score score_of(Outcome outcome, int plies) {
    if (outcome == Outcome::draw) {
        return draw_score;
    }
    return outcome == Outcome::win ? win_in(plies) : loss_in(plies);
}

/// A win or loss that the score proves.
constexpr std::optional<Outcome> proven_by(Score score) {
    if (!is_decided(score)) {
        return std::nullopt;
    }
    return score > 0 ? Outcome::win : Outcome::loss;
}

}  // namespace crownhead
