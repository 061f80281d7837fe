#include "regression.hpp"

#include <algorithm>
#include <cmath>

namespace crownhead::train {

Regression::Regression(const FeatureLayout& layout)
    : layout_(layout),
      pattern_places_(layout.material_start()),
      own_(layout.weight_count()),
      tiles_(std::size_t{2} * FeatureLayout::tile_states * layout.patterns()) {}

std::array<int, 2> Regression::tiles_of(int place) const {
    constexpr unsigned states = FeatureLayout::tile_states;
    const unsigned row = place / states;
    const unsigned first = row / states * 2 * states;
    return {static_cast<int>(first + place % states),
            static_cast<int>(first + states + row % states)};
}

Regression::Parameter Regression::total_at(int place) const {
    Parameter total = own_[place];
    if (place < pattern_places_) {
        for (const int tile : tiles_of(place)) {
            total.early += tiles_[tile].early;
            total.late += tiles_[tile].late;
        }
    }
    return total;
}

float Regression::predict(const Example& example) const {
    float early = 0;
    float late = 0;
    for (const int place : example.features()) {
        const Parameter total = total_at(place);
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

float Regression::learn(const Example& example, float rate, float decay) {
    const float prediction = predict(example);
    const float gradient = 1 / (1 + std::exp(-prediction)) - example.label;
    for (const int place : example.features()) {
        const bool is_pattern = place < pattern_places_;
        own_[place].step(gradient, example.early, rate, is_pattern ? decay : 0);
        if (is_pattern) {
            for (const int tile : tiles_of(place)) {
                tiles_[tile].step(gradient, example.early, rate, 0);
            }
        }
    }
    return prediction;
}

std::vector<WeightPair> Regression::rounded() const {
    const long limit = 0x7fff / layout_.most_features();
    const auto in_units = [&](float weight) {
        return static_cast<int>(
            std::clamp(std::lround(weight * Weights::units_per_logit), -limit, limit));
    };
    std::vector<WeightPair> pairs;
    for (int place = 0; place < layout_.weight_count(); ++place) {
        const Parameter total = total_at(place);
        pairs.emplace_back(in_units(total.early), in_units(total.late));
    }
    return pairs;
}

}  // namespace crownhead::train
