#pragma once

#include <algorithm>
#include <cstdlib>

#include "crownhead/rules/generate.hpp"
#include "crownhead/rules/score.hpp"

// Training games stop once they are won, so the network has never seen a win carried through. Left
// to itself it shuffles its kings. These terms lead them to the last pieces, and to exchanges.
namespace crownhead::hunt {

/// A lead that nearly always wins.
inline constexpr Score winning_lead = 120;
inline constexpr int most_prey = 4;

/// The worth of how near the kings in `hunters` are, on average, to any of `prey`.
inline Score closeness(Bits64 hunters, Bits64 prey) {
    using L = EnglishFamily::BitLayout;
    const auto spread = [](Bits64 bits) {
        const Bits64 up = bits << L::up_left | bits << L::up_right;
        const Bits64 down = bits >> L::up_left | bits >> L::up_right;
        return (bits | up | down) & EnglishFamily().layout.squares;
    };
    // Two steps away is as near as a king can safely stand.
    Bits64 near = spread(prey);
    int rings = 0;
    for (int steps = 2; steps <= 5; ++steps) {
        near = spread(near);
        rings += count_bits(near & hunters);
    }
    return 16 * rings / count_bits(hunters);
}

/// The network's `score`, changed only where one side is winning and its kings hunt a few pieces.
inline Score guided(const PositionOf<EnglishFamily>& position, Score score) {
    const Score excess = std::abs(score) - winning_lead;
    if (excess <= 0) {
        return score;
    }
    const Bits64 hunters = (score > 0 ? position.mine : position.theirs) & position.kings;
    const Bits64 prey = score > 0 ? position.theirs : position.mine;
    const int left = count_bits(prey);
    if (hunters == 0 || left == 0 || left > most_prey) {
        return score;
    }
    const Score progress = closeness(hunters, prey) + 300 / left - 300 / (most_prey + 1);
    // The network's own ups and downs are mostly noise here, so they count half.
    const Score lead = winning_lead + excess / 2 + progress;
    return score > 0 ? lead : -lead;
}

}  // namespace crownhead::hunt
