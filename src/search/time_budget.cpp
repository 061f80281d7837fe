#include "crownhead/search/time_budget.hpp"

#include <algorithm>

namespace crownhead {
namespace {

/// A depth takes nearly as long as all before it, so stopping here averages about the target.
constexpr double soft_share = 0.7;
constexpr double hard_multiple = 4;
/// Even the hardest move leaves this much of the clock.
constexpr double reserve_share = 0.3;

void tighten(std::optional<Seconds>& limit, Seconds value) {
    limit = std::min(limit.value_or(value), value);
}

void aim_for(TimeBudget& budget, Seconds target) {
    tighten(budget.soft, target * soft_share);
    tighten(budget.hard, target * hard_multiple);
}

}  // namespace

TimeBudget plan_time(const Limits& limits, Side side, int expected_moves, Milliseconds overhead,
                     bool will_ponder) {
    TimeBudget budget;
    if (limits.infinite) {
        return budget;
    }
    if (limits.move_time) {
        tighten(budget.hard, *limits.move_time);
    }
    if (limits.average_time) {
        aim_for(budget, *limits.average_time);
    }
    if (const PlayerClock& clock = limits.clocks[index(side)]; clock.time) {
        const int moves =
            limits.moves_to_go > 0 ? std::min(limits.moves_to_go, expected_moves) : expected_moves;
        const Seconds now = std::max(*clock.time - overhead, Milliseconds(0));
        const Seconds to_come = (clock.increment - overhead) * (moves - 1);
        // However large the overhead, a share of the clock itself is always used.
        const Seconds usable = std::max(now + to_come, now / 4);
        aim_for(budget, usable / moves * (will_ponder ? 1.2 : 1));
        tighten(budget.hard, now * (1 - reserve_share));
        tighten(budget.soft, *budget.hard);
    }
    return budget;
}

}  // namespace crownhead
