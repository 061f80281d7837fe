#include <fmt/format.h>

#include <cmath>

#include "crownhead/base/random.hpp"
#include "crownhead/match/statistics.hpp"
#include "support/catch.hpp"

using namespace crownhead;
using namespace crownhead::match;

namespace {

using Chances = std::array<double, 5>;

/// Pairs as draughts engines score them, mostly level, with `lead` moved from losing to winning.
Chances drawish(double lead) { return {0.01, 0.14 - lead, 0.70, 0.14 + lead, 0.01}; }

/// The chances at which the first engine is exactly `elo` stronger.
Chances chances_for(double elo, Sprt::Model model) {
    if (model == Sprt::Model::logistic) {
        return drawish(2 * (expected_score(elo) - 0.5));
    }
    // The mean is lead / 2 above a half, and the mean square about a half does not change.
    const double mean_square = 2 * (0.01 / 4 + 0.14 / 16);
    const double t = std::sqrt(2) * elo / normalized_elo_scale;
    return drawish(2 * t * std::sqrt(mean_square / (1 + t * t)));
}

void add_random_pair(PairCounts& pairs, const Chances& chances, Random& random) {
    double roll = random.fraction();
    std::size_t result = 0;
    while (result < 4 && (roll -= chances[result]) >= 0) {
        ++result;
    }
    ++pairs[result];
}

/// The share of `runs` tests that accept the wrong hypothesis.
double error_rate(const Sprt& sprt, bool h1_holds, int runs) {
    const Chances chances = chances_for(h1_holds ? sprt.elo1 : sprt.elo0, sprt.model);
    Random random(h1_holds ? 1 : 2);
    int errors = 0;
    for (int run = 0; run < runs; ++run) {
        PairCounts pairs{};
        auto verdict = Sprt::Verdict::undecided;
        while (verdict == Sprt::Verdict::undecided) {
            add_random_pair(pairs, chances, random);
            verdict = sprt.verdict(sprt.llr(pairs));
        }
        errors += (verdict == Sprt::Verdict::h1) != h1_holds ? 1 : 0;
    }
    return static_cast<double>(errors) / runs;
}

}  // namespace

TEST_CASE("the figures are those that fastchess gives for the same pairs") {
    struct Figures {
        PairCounts pairs;
        double elo, elo_error, nelo, nelo_error, los, normalized_llr, logistic_llr;
    };
    // Printed by the statistics code of Disservin/fastchess at 74deac23.
    const Figures expected = GENERATE(values<Figures>({
        {{0, 3, 60, 21, 2}, 44.6842, 20.6952, 113.4907, 51.9228, 1.0, 0.6109, 1.2317},
        {{12, 340, 2210, 395, 18}, 3.9125, 3.3441, 10.3298, 8.8280, 0.9891, 1.9294, 4.1421},
        {{223, 9863, 21279, 10037, 246}, 0.9176, 1.2064, 1.7948, 2.3594, 0.932, -2.4330, -7.6831},
        {{5, 9, 14, 6, 1}, -55.0532, 60.1015, -76.6199, 81.3904, 0.0325, -0.2227, -0.3010},
        {{0, 0, 30, 1, 0}, 5.6043, 10.8109, 44.8537, 86.4822, 0.8453, 0.0746, 0.4371},
        {{40, 12, 3, 0, 0}, -420.0315, 94.3118, -716.1722, 64.9271, 0.0, -1.0347, -0.7949},
    }));
    const auto close_to = [](double value) { return Approx(value).margin(0.0001); };
    const Estimate found = estimate({.pairs = expected.pairs});
    CHECK(found.elo.value() == close_to(expected.elo));
    CHECK(found.elo_error.value() == close_to(expected.elo_error));
    CHECK(found.normalized_elo.value() == close_to(expected.nelo));
    CHECK(found.normalized_elo_error.value() == close_to(expected.nelo_error));
    CHECK(found.los.value() == close_to(expected.los));
    CHECK(Sprt().llr(expected.pairs) == Approx(expected.normalized_llr).margin(0.005));
    CHECK(Sprt::parse({"elo0=-1", "elo1=4", "model=logistic"}).llr(expected.pairs) ==
          Approx(expected.logistic_llr).margin(0.005));
}

TEST_CASE("figures that the games cannot support are absent") {
    CHECK_FALSE(estimate({}).elo);
    CHECK_FALSE(estimate({.wins = 8, .pairs = {0, 0, 0, 0, 4}}).elo);
    const Estimate all_drawn = estimate({.draws = 8, .pairs = {0, 0, 4, 0, 0}});
    CHECK(all_drawn.elo == 0.0);
    CHECK_FALSE(all_drawn.elo_error);
    const Estimate near_sweep = estimate({.wins = 7, .draws = 1, .pairs = {0, 0, 0, 1, 3}});
    CHECK(near_sweep.elo_low);
    CHECK_FALSE(near_sweep.elo_high);
}

TEST_CASE("the ratio is finite and points the right way however lopsided the games") {
    const std::string model = GENERATE("model=normalized", "model=logistic");
    const Sprt sprt = Sprt::parse({"elo0=0", GENERATE("elo1=2", "elo1=200"), model});
    CHECK(sprt.verdict(sprt.llr({0, 0, 0, 0, 5000})) == Sprt::Verdict::h1);
    CHECK(sprt.verdict(sprt.llr({5000, 0, 0, 0, 0})) == Sprt::Verdict::h0);
    // With no spread at all, each pair tells the normalized model very little.
    CHECK(sprt.verdict(sprt.llr({0, 0, 100'000, 0, 0})) == Sprt::Verdict::h0);
    CHECK(sprt.verdict(sprt.llr({0, 0, 1, 0, 0})) == Sprt::Verdict::undecided);
}

TEST_CASE("the interval holds the true Elo 95 times in 100") {
    Random random(3);
    int held = 0;
    for (int run = 0; run < 2000; ++run) {
        Tally tally;
        for (int pair = 0; pair < 200; ++pair) {
            add_random_pair(tally.pairs, chances_for(20, Sprt::Model::logistic), random);
        }
        const Estimate found = estimate(tally);
        held += found.elo_low < 20.0 && found.elo_high > 20.0 ? 1 : 0;
    }
    CHECK(held == Approx(1900).margin(30));
}

TEST_CASE("SPRT errs about as often as it is allowed to", "[long]") {
    const Sprt sprt = Sprt::parse({"elo1=60", "alpha=0.1", "beta=0.2"});
    CHECK(error_rate(sprt, false, 500) == Approx(0.1).margin(0.04));
    CHECK(error_rate(sprt, true, 500) == Approx(0.2).margin(0.055));
}

TEST_CASE("SPRT's error rates over many runs", "[.simulation]") {
    const Sprt sprt = Sprt::parse({"elo1=10", GENERATE("model=normalized", "model=logistic")});
    const double false_h1 = error_rate(sprt, false, 2000);
    const double false_h0 = error_rate(sprt, true, 2000);
    fmt::print("{}: {} wrongly accept H1, {} H0\n", sprt.words().back(), false_h1, false_h0);
    CHECK(false_h1 == Approx(sprt.alpha).margin(0.015));
    CHECK(false_h0 == Approx(sprt.beta).margin(0.015));
}
