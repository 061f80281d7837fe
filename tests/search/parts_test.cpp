// The search as a whole is tested through the engine.

#include "crownhead/base/random.hpp"
#include "crownhead/search/time_budget.hpp"
#include "crownhead/search/transposition_table.hpp"
#include "support/catch.hpp"
#include "time_share.hpp"

using namespace crownhead;
using namespace std::chrono_literals;

namespace {

TimeBudget budget_for(Milliseconds time, Milliseconds increment = 0ms, int moves_to_go = 0) {
    Limits limits{.moves_to_go = moves_to_go};
    limits.clocks[index(Side::black)] = {time, increment};
    limits.clocks[index(Side::white)] = {1h, 1h};
    return plan_time(limits, Side::black, 18, 10ms, false);
}

}  // namespace

TEST_CASE("the transposition table gives back what it was given, until cleared") {
    TranspositionTable table(1);
    const std::uint64_t key = scramble(1);
    table.store(key, {loss_in(7), 120, Bound::upper, 300});
    const TableEntry found = table.find(key);
    CHECK(found.score == loss_in(7));
    CHECK(found.depth == 120);
    CHECK(found.bound == Bound::upper);
    CHECK(found.move == 300);
    CHECK(table.find(key + 1).bound == Bound::none);
    table.clear();
    CHECK(table.find(key).bound == Bound::none);
}

TEST_CASE("a full bucket gives up its shallowest entry") {
    TranspositionTable table(1);
    // Keys that differ only in their low bits share a bucket.
    const std::uint64_t key = scramble(2);
    table.store(key, {0, 30, Bound::exact});
    for (int i = 1; i <= 20; ++i) {
        table.store(key + i, {0, 2, Bound::exact});
    }
    CHECK(table.find(key).depth == 30);
    CHECK(table.find(key + 20).depth == 2);
}

TEST_CASE("no time budget can overrun the clock") {
    for (const Milliseconds time : {0ms, 5ms, 20ms, 1000ms, 3'600'000ms}) {
        for (const Milliseconds increment : {0ms, 10ms, 60'000ms}) {
            for (const int moves_to_go : {0, 1, 40}) {
                CAPTURE(time.count(), increment.count(), moves_to_go);
                const auto [soft, hard] = budget_for(time, increment, moves_to_go);
                CHECK(soft.value() <= hard.value());
                CHECK(hard.value() <= std::max(time - 10ms, 0ms));
            }
        }
    }
}

TEST_CASE("an increment or a near time control buys more thought") {
    CHECK(budget_for(10s, 1s).soft > budget_for(10s).soft);
    CHECK(budget_for(10s, 0s, 2).soft > budget_for(10s).soft);
    CHECK(plan_time({.move_time = 50ms}, Side::black, 18, 10ms, false).hard == 50ms);
    CHECK_FALSE(plan_time({.move_time = 50ms, .infinite = true}, Side::black, 18, 0ms, false).hard);
}

TEST_CASE("a move gets more time when it is new, when its score falls and when it has rivals") {
    for (const char* name : {"english", "international", "russian"}) {
        const SearchParameters parameters(usual_variant(name));
        const auto share = [&](int move, Score score, std::uint64_t its_nodes) {
            TimeShare time(parameters);
            for (int depth = 1; depth <= 12; ++depth) {
                time.after_depth(0, 10, 900, 1000);
            }
            return time.after_depth(move, score, its_nodes, 1000);
        };
        const double steady = share(0, 10, 900);
        CHECK(steady < 1);
        CHECK(share(1, 10, 900) > steady);
        CHECK(share(0, 0, 900) > steady);
        CHECK(share(0, 20, 900) == steady);
        CHECK(share(0, 10, 400) > steady);
        CHECK(share(0, 10, 1000) > 0);
    }
}
