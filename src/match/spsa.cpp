#include "crownhead/match/spsa.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "crownhead/base/random.hpp"
#include "crownhead/base/text.hpp"

namespace crownhead::match {
namespace {

constexpr std::size_t max_tunables = 1000;
constexpr std::int64_t largest_bound = 1'000'000'000;

double real_within(std::string_view text, std::string_view what, double low, double high) {
    const auto number = to_real(text);
    if (!number || *number < low || *number > high) {
        throw Error(fmt::format("{} must be a number from {:.10g} to {:.10g}, not {}", what, low,
                                high, excerpt(text)));
    }
    return *number;
}

/// An option's name may have spaces, as in "Move Overhead", so it ends at the first number.
Tunable parse_tunable(const std::vector<std::string_view>& words) {
    const auto numbers = std::find_if(words.begin() + 1, words.end(),
                                      [](auto word) { return to_real(word).has_value(); });
    if (const auto count = words.end() - numbers; count < 3 || count > 4) {
        throw Error("expected NAME VALUE MIN MAX, and perhaps STEP");
    }
    Tunable tunable{.name = join({words.begin(), numbers}, " ")};
    tunable.min = parse_integer(numbers[1], "MIN", -largest_bound, largest_bound);
    tunable.max = parse_integer(numbers[2], "MAX", tunable.min + 1, largest_bound);
    const auto min = static_cast<double>(tunable.min);
    const auto max = static_cast<double>(tunable.max);
    tunable.value = real_within(numbers[0], "VALUE", min, max);
    tunable.step = numbers + 3 == words.end() ? usual_step(tunable.min, tunable.max)
                                              : real_within(numbers[3], "STEP", 0.1, max - min);
    return tunable;
}

double within_range(const Tunable& tunable, double value) {
    return std::clamp(value, static_cast<double>(tunable.min), static_cast<double>(tunable.max));
}

}  // namespace

double usual_step(std::int64_t min, std::int64_t max) {
    return std::max(static_cast<double>(max - min) / 10, 0.5);
}

std::string Tunable::text() const {
    return fmt::format("{} {:.2f} {} {} {}", name, value, min, max, step);
}

std::vector<Tunable> read_tunables(TextSource source, const std::string& name) {
    std::vector<Tunable> tunables;
    LineReader lines(std::move(source));
    try {
        while (const auto line = lines.next()) {
            const auto words = split_words(std::string_view(*line).substr(0, line->find('#')));
            if (words.empty()) {
                continue;
            }
            const Tunable tunable = parse_tunable(words);
            for (const Tunable& earlier : tunables) {
                if (equals_ignoring_case(earlier.name, tunable.name)) {
                    throw Error(excerpt(tunable.name) + " is given twice");
                }
            }
            if (tunables.size() == max_tunables) {
                throw Error(fmt::format("there may be at most {} parameters", max_tunables));
            }
            tunables.push_back(tunable);
        }
    } catch (const Error& error) {
        throw Error(fmt::format("{}, line {}: {}", name, lines.line_number(), error.what()));
    }
    if (tunables.empty()) {
        throw Error(name + " names no parameter");
    }
    return tunables;
}

double Spsa::reach(std::int64_t number) const {
    return std::pow(trials_ / static_cast<double>(number + 1), 0.101);
}

Spsa::Trial Spsa::trial(const std::vector<Tunable>& tunables, std::int64_t number) const {
    Random random(scramble(seed_) + number);
    Trial trial{number};
    for (const Tunable& tunable : tunables) {
        const double nudge = (random.below(2) == 0 ? 1 : -1) * tunable.step * reach(number);
        // Rounding up or down at random lets a fraction of a value count.
        const double dither = random.fraction();
        const auto whole = [&](double value) {
            return static_cast<std::int64_t>(within_range(tunable, std::floor(value + dither)));
        };
        trial.nudges.push_back(nudge);
        trial.plus.push_back(whole(tunable.value + nudge));
        trial.minus.push_back(whole(tunable.value - nudge));
    }
    return trial;
}

void Spsa::learn(std::vector<Tunable>& tunables, const Trial& trial, std::int64_t lead) const {
    const double delay = trials_ / 10;
    const double gain =
        std::pow((delay + trials_) / (delay + static_cast<double>(trial.number + 1)), 0.602);
    const double share = rate_ * gain / std::pow(reach(trial.number), 2);
    for (std::size_t i = 0; i < tunables.size(); ++i) {
        const double change = share * static_cast<double>(lead) * trial.nudges[i];
        tunables[i].value = within_range(tunables[i], tunables[i].value + change);
    }
}

}  // namespace crownhead::match
