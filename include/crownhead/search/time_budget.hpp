#pragma once

#include <chrono>
#include <optional>

#include "crownhead/rules/thinking.hpp"

namespace crownhead {

using Seconds = std::chrono::duration<double>;

struct TimeBudget {
    /// Start no further depth after this, on a move of ordinary difficulty.
    std::optional<Seconds> soft;
    /// Break off at this.
    std::optional<Seconds> hard;
};

/// Shares out `side`'s time among `expected_moves`. `overhead` is kept back on every move for the
/// host's delays.
TimeBudget plan_time(const Limits& limits, Side side, int expected_moves, Milliseconds overhead,
                     bool will_ponder);

}  // namespace crownhead
