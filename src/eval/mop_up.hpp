#pragma once

#include <algorithm>
#include <cstdlib>

#include "crownhead/rules/generate.hpp"
#include "crownhead/rules/score.hpp"

// Mop-up evaluation. Training games stop once they are won, so the English network has never seen a
// win carried through, and left to itself it shuffles its kings. These terms lead them to the last
// pieces, and to exchanges.
namespace crownhead::mop_up {

/// A lead that nearly always wins.
inline constexpr Score winning_lead = 120;
inline constexpr int most_defenders = 4;

/// The worth of how near the kings in `kings` are, on average, to any of `defenders`.
inline Score closeness(Bits64 kings, Bits64 defenders) {
    using L = EnglishFamily::BitLayout;
    const auto spread = [](Bits64 bits) {
        const Bits64 up = bits << L::up_left | bits << L::up_right;
        const Bits64 down = bits >> L::up_left | bits >> L::up_right;
        return (bits | up | down) & EnglishFamily().layout.squares;
    };
    // Two steps away is as near as a king can safely stand.
    Bits64 reach = spread(defenders);
    int rings = 0;
    for (int steps = 2; steps <= 5; ++steps) {
        reach = spread(reach);
        rings += count_bits(reach & kings);
    }
    return 16 * rings / count_bits(kings);
}

/// The network's `score`, changed only where one side is winning and has kings against few pieces.
inline Score adjusted(const PositionOf<EnglishFamily>& position, Score score) {
    const Score excess = std::abs(score) - winning_lead;
    if (excess <= 0) {
        return score;
    }
    const Bits64 kings = (score > 0 ? position.mine : position.theirs) & position.kings;
    const Bits64 defenders = score > 0 ? position.theirs : position.mine;
    const int left = count_bits(defenders);
    if (kings == 0 || left == 0 || left > most_defenders) {
        return score;
    }
    const Score progress = closeness(kings, defenders) + 300 / left - 300 / (most_defenders + 1);
    // The network's own ups and downs are mostly noise here, so they count half.
    const Score lead = winning_lead + excess / 2 + progress;
    return score > 0 ? lead : -lead;
}

}  // namespace crownhead::mop_up
