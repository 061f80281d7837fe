#include "hosts/library_engine.hpp"

#include "support/catch.hpp"

using namespace crownhead;

TEST_CASE("depth and score are read from the status lines of real libraries") {
    const auto [text, depth, score] = GENERATE(table<std::string, int, int>({
        {"depth 8/37/15.5  time 0.02s  value>-4  nodes 59929", 8, -4},
        {":-D  Eval: 325  Depth: 20/24 (7/7)  Move: 23-18", 20, 325},
        {"depth 13/24 eval 4 time 0.01", 13, 4},
    }));
    CHECK(LibraryStatus::parse(text).depth == depth);
    CHECK(LibraryStatus::parse(text).score == score);
    CHECK_FALSE(LibraryStatus::parse("book move; value").score);
}

TEST_CASE("a library is never given a target that would lose on time") {
    Limits limits;
    limits.moves_to_go = GENERATE(0, 1, 40);
    const int left = GENERATE(10, 100, 60'000);
    limits.clocks[0] = {Milliseconds(left), Milliseconds(GENERATE(0, 100))};
    const checkerboard::TimeControl time = library_time(limits, Side::white);
    CHECK(time.max_time * (time.exact ? 1 : 4) < left / 1000.0);
}
