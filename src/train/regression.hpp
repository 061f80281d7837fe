#pragma once

#include <array>
#include <span>
#include <vector>

#include "crownhead/eval/pattern_features.hpp"
#include "crownhead/eval/weights.hpp"

namespace crownhead::train {

/// A position as the regression sees it.
struct PatternExample {
    std::array<int, PatternLayout{max_board_size}.most_features()> indices;
    int count = 0;
    /// The share of the early weights.
    float early = 0;
    /// The log-odds that material alone gives.
    float offset = 0;
    float label = 0;

    std::span<const int> features() const { return std::span(indices).first(count); }
};

/// Logistic regression over the features, by Adagrad. Most patterns are seldom or never seen, so
/// each pattern's weight is fitted as the sum of its own and one for each of its two tiles.
class Regression {
public:
    explicit Regression(const PatternLayout& layout);

    /// In log-odds.
    float predict(const PatternExample& example) const;
    /// Takes one step, and returns the prediction from before it.
    float learn(const PatternExample& example, float rate, float decay);
    /// With the tiles' weights added in, and small enough that no sum can overflow.
    PatternTables quantised() const;
    /// All that it has learned.
    std::vector<std::span<std::byte>> memory() {
        return {std::as_writable_bytes(std::span(own_)), std::as_writable_bytes(std::span(tiles_))};
    }

private:
    struct Parameter {
        float early = 0;
        float late = 0;
        /// Starting above zero keeps the first steps of a rare weight small.
        float squared_gradients = 0.1F;

        void step(float gradient, float early_share, float rate, float decay);
    };

    std::array<int, 2> tiles_of(int feature) const;
    Parameter total_at(int feature) const;

    PatternLayout layout_;
    int pattern_features_;
    std::vector<Parameter> own_;
    std::vector<Parameter> tiles_;
};

}  // namespace crownhead::train
