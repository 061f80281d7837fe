#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "crownhead/base/text_source.hpp"

namespace crownhead::match {

/// An engine's option that takes a whole number.
struct Tunable {
    std::string name;
    double value = 0;
    std::int64_t min = 0;
    std::int64_t max = 0;
    /// How far each side of the value the last trials lie. Earlier ones lie further.
    double step = 0;

    /// As a line of a parameters file.
    std::string text() const;
};

/// A tenth of the range, which most engines can just feel, but enough to change a whole number.
double usual_step(std::int64_t min, std::int64_t max);

/// Reads lines of `NAME VALUE MIN MAX [STEP]`; docs/tuning.md has the format. Throws an Error that
/// begins with `name` and the line.
std::vector<Tunable> read_tunables(TextSource source, const std::string& name);

/// Simultaneous perturbation stochastic approximation, with Spall's schedules. Each trial nudges
/// every value up or down at random, plays that against the opposite nudges, and moves the values
/// towards the winner.
class Spsa {
public:
    struct Trial {
        std::int64_t number;
        /// By tunable.
        std::vector<double> nudges{};
        /// The options of the side with the nudges, and of the side with their opposites.
        std::vector<std::int64_t> plus{};
        std::vector<std::int64_t> minus{};
    };

    /// A game won in the last of the `trials` moves a value by `rate` times its step.
    Spsa(std::int64_t trials, double rate, std::uint64_t seed)
        : trials_(static_cast<double>(trials)), rate_(rate), seed_(seed) {}

    /// `number` is from 0.
    Trial trial(const std::vector<Tunable>& tunables, std::int64_t number) const;
    /// `lead` is the wins of `trial.plus`, less its losses.
    void learn(std::vector<Tunable>& tunables, const Trial& trial, std::int64_t lead) const;

private:
    /// A trial's nudges, in steps.
    double reach(std::int64_t number) const;

    double trials_;
    double rate_;
    std::uint64_t seed_;
};

}  // namespace crownhead::match
