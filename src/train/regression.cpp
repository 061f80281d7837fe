#include "regression.hpp"

#include <algorithm>
#include <cmath>

namespace crownhead::train {

Regression::Regression(const PatternLayout& layout)
    : layout_(layout),
      pattern_features_(layout.material_start()),
      own_(layout.weight_count()),
      tiles_(std::size_t{2} * PatternLayout::tile_states * layout.patterns()) {}

std::array<int, 2> Regression::tiles_of(int feature) const {
    constexpr unsigned states = PatternLayout::tile_states;
    const unsigned row = feature / states;
    const unsigned first = row / states * 2 * states;
    return {static_cast<int>(first + feature % states),
            static_cast<int>(first + states + row % states)};
}

Regression::Parameter Regression::total_at(int feature) const {
    Parameter total = own_[feature];
    if (feature < pattern_features_) {
        for (const int tile : tiles_of(feature)) {
            total.early += tiles_[tile].early;
            total.late += tiles_[tile].late;
        }
    }
    return total;
}

float Regression::predict(const PatternExample& example) const {
    float early = 0;
    float late = 0;
    for (const int feature : example.features()) {
        const Parameter total = total_at(feature);
        early += total.early;
        late += total.late;
    }
    return example.offset + late + (early - late) * example.early;
}

void Regression::Parameter::step(float gradient, float early_share, float rate, float decay) {
    squared_gradients += gradient * gradient;
    const float size = rate / std::sqrt(squared_gradients);
    early -= size * (gradient * early_share + decay * early);
    late -= size * (gradient * (1 - early_share) + decay * late);
}

float Regression::learn(const PatternExample& example, float rate, float decay) {
    const float prediction = predict(example);
    const float gradient = 1 / (1 + std::exp(-prediction)) - example.label;
    for (const int feature : example.features()) {
        const bool is_pattern = feature < pattern_features_;
        own_[feature].step(gradient, example.early, rate, is_pattern ? decay : 0);
        if (is_pattern) {
            for (const int tile : tiles_of(feature)) {
                tiles_[tile].step(gradient, example.early, rate, 0);
            }
        }
    }
    return prediction;
}

PatternTables Regression::quantised() const {
    const long limit = 0x7fff / layout_.most_features();
    const auto in_units = [&](float weight) {
        return static_cast<int>(
            std::clamp(std::lround(weight * Weights::units_per_logit), -limit, limit));
    };
    PatternTables tables;
    for (int feature = 0; feature < layout_.weight_count(); ++feature) {
        const Parameter total = total_at(feature);
        tables.emplace_back(in_units(total.early), in_units(total.late));
    }
    return tables;
}

}  // namespace crownhead::train
