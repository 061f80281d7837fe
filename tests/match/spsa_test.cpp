#include "crownhead/match/spsa.hpp"

#include <cmath>

#include "crownhead/base/random.hpp"
#include "support/catch.hpp"

using namespace crownhead;
using namespace crownhead::match;

namespace {

std::vector<Tunable> tunables_in(const std::string& text) {
    return read_tunables(TextSource::from_text(text), "f");
}

}  // namespace

TEST_CASE("a parameters file may have comments, names with spaces and no steps") {
    const auto tunables = tunables_in("# Mine\r\n\r\nMove Overhead\t10 0 50\r\nB -1.5 -3 0 2 # b");
    REQUIRE(tunables.size() == 2);
    CHECK(tunables[0].text() == "Move Overhead 10.00 0 50 5");
    CHECK(tunables[1].text() == "B -1.50 -3 0 2");
}

TEST_CASE("a bad parameters file is refused with its line and its fault") {
    for (const auto& [text, cause] : {std::pair{"A 1 0", "line 1: expected NAME VALUE"},
                                      {"A 9 0 5", "VALUE must be a number from 0 to 5"},
                                      {"A 1 1 1", "MAX"},
                                      {"A 1 0 5 0", "STEP"},
                                      {"A 1 0 5\na 1 0 5", "line 2: 'a' is given twice"},
                                      {"# A 1 0 5", "names no parameter"}}) {
        CHECK_THROWS_WITH(tunables_in(text), ContainsSubstring(cause));
    }
}

TEST_CASE("SPSA finds the top of a hill from noisy games, and keeps within each range") {
    auto tunables = tunables_in("A 20 0 100\nB 0 -50 50\nC 5 0 10");
    const auto strength = [](const std::vector<std::int64_t>& at) {
        const auto off = [&](int i, double best) { return static_cast<double>(at[i]) - best; };
        return -(std::pow(off(0, 70), 2) + std::pow(off(1, -20), 2)) / 2000 + off(2, 0) / 10;
    };
    constexpr int trials = 5000;
    const Spsa spsa(trials, 0.01, 1);
    Random random(1);
    for (int number = 0; number < trials; ++number) {
        const Spsa::Trial trial = spsa.trial(tunables, number);
        REQUIRE(std::max(trial.plus[2], trial.minus[2]) <= 10);
        const double chance = 1 / (1 + std::exp(strength(trial.minus) - strength(trial.plus)));
        spsa.learn(tunables, trial, random.fraction() < chance ? 2 : -2);
    }
    CHECK(tunables[0].value == Approx(70).margin(8));
    CHECK(tunables[1].value == Approx(-20).margin(8));
    CHECK(tunables[2].value > 9);
}
