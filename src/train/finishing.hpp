#pragma once

#include <algorithm>
#include <cstdlib>
#include <vector>

#include "crownhead/rules/game.hpp"

// Teaching a network to finish. All won positions have much the same label, so labels give a search
// nothing to climb, and it shuffles its kings. Where a game was played through to a win, its last
// positions therefore get log-odds as well, which rise as the end comes nearer.
namespace crownhead::train {

/// Endings this small are played perfectly in self-play, and are few enough to be learned by heart.
inline constexpr int few_pieces = 5;

/// How much a Huber loss counts, for missing the log-odds of a win that is being finished. With
/// more pieces a game's length is mostly noise, and a large share there weakens the rest of the
/// play.
inline float finishing_share(int pieces) { return pieces <= few_pieces ? 0.15F : 0.03F; }

/// For each of a game's `labels`: in how many plies its mover won, or minus that if it lost, where
/// the result was no longer in doubt; otherwise 0. `outcome` is for the mover after the last ply.
inline std::vector<int> plies_to_win(const std::vector<double>& labels, Outcome outcome) {
    constexpr double beyond_doubt = 0.97;
    const int count = static_cast<int>(labels.size());
    std::vector<int> plies(count);
    bool mover_wins = outcome == Outcome::loss;
    for (int i = count - 1; i >= 0 && outcome != Outcome::draw; --i, mover_wins = !mover_wins) {
        if ((mover_wins ? labels[i] : 1 - labels[i]) < beyond_doubt) {
            break;
        }
        plies[i] = mover_wins ? count - i : i - count;
    }
    return plies;
}

/// `plies` is as above. The log-odds of `material` stay in, so a score still counts the pieces.
inline float finishing_log_odds(int plies, float material) {
    constexpr float least_lead = 3;
    const float sign = plies > 0 ? 1 : -1;
    const float nearness = 300 / (50.0F + static_cast<float>(std::abs(plies)));
    return sign * (std::max(sign * material, least_lead) + nearness);
}

}  // namespace crownhead::train
