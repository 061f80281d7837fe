#pragma once

#include <cstddef>
#include <span>

namespace crownhead::match {

/// The score, from 0 to 1, of the result at `place` among `count` evenly spaced results.
constexpr double score_at(std::size_t place, std::size_t count) {
    return static_cast<double>(place) / static_cast<double>(count - 1);
}

struct MeanAndVariance {
    double total = 0;
    double mean = 0;
    double variance = 0;
};

/// `weights` tells how often each result came, from the worst to the best.
inline MeanAndVariance mean_and_variance(std::span<const double> weights) {
    MeanAndVariance spread;
    for (std::size_t i = 0; i < weights.size(); ++i) {
        spread.total += weights[i];
        spread.mean += weights[i] * score_at(i, weights.size());
    }
    spread.mean /= spread.total;
    for (std::size_t i = 0; i < weights.size(); ++i) {
        const double deviation = score_at(i, weights.size()) - spread.mean;
        spread.variance += weights[i] * deviation * deviation / spread.total;
    }
    return spread;
}

}  // namespace crownhead::match
