#pragma once

#include <array>
#include <cstdint>

#include "crownhead/rules/board.hpp"
#include "crownhead/rules/rules.hpp"

namespace crownhead {

/// The counts behind the draw rules.
struct DrawClock {
    /// Plies with no capture and no man moved forward.
    std::uint16_t king_plies = 0;
    /// For each EndingRule: 0 outside that ending, otherwise 1 + the plies played in it.
    std::array<std::uint8_t, max_ending_rules> endings{};

    /// Whether every count is still at its start.
    bool is_fresh() const { return is_no_later_than({0, {1, 1, 1, 1, 1, 1}}); }

    bool is_no_later_than(const DrawClock& other) const {
        bool earlier = king_plies <= other.king_plies;
        for (int i = 0; i < max_ending_rules; ++i) {
            earlier = earlier && endings[i] <= other.endings[i];
        }
        return earlier;
    }

    /// All the counts in one word, for keys.
    std::uint64_t packed() const { return __builtin_bit_cast(std::uint64_t, *this); }

    bool operator==(const DrawClock&) const = default;
};

/// The part of a game's history that the rules need. A FEN carries it, so play can go on from one.
struct Counters {
    /// The king that a side moved last, and how often in a row. Only for `Rules::king_run_limit`.
    struct Run {
        std::uint8_t square = no_square;
        std::uint8_t length = 0;

        bool operator==(const Run&) const = default;
    };

    DrawClock clock{};
    /// By side.
    std::array<Run, 2> runs{};
    /// From 1. It goes up after each move of the side that moves second in the variant.
    std::uint16_t move_number = 1;

    bool operator==(const Counters&) const = default;
};

}  // namespace crownhead
