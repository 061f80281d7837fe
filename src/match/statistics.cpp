#include "crownhead/match/statistics.hpp"

#include <cmath>
#include <numbers>
#include <vector>

#include "variance.hpp"

namespace crownhead::match {
namespace {

constexpr double deviations_for_95_percent = 1.959963984540054;

std::optional<double> elo_of(double score) {
    if (score <= 0 || score >= 1) {
        return std::nullopt;
    }
    return 400 * std::log10(score / (1 - score));
}

Estimate estimate_from(const std::vector<double>& counts, double games_per_sample) {
    const MeanAndVariance spread = mean_and_variance(counts);
    Estimate result;
    result.elo = elo_of(spread.mean);
    if (spread.variance <= 0) {
        return result;
    }
    const double standard_error = std::sqrt(spread.variance / spread.total);
    const double reach = deviations_for_95_percent * standard_error;
    result.elo_low = elo_of(spread.mean - reach);
    result.elo_high = elo_of(spread.mean + reach);
    if (result.elo_low && result.elo_high) {
        result.elo_error = (*result.elo_high - *result.elo_low) / 2;
    }
    const double lead = spread.mean - 0.5;
    const double scale = normalized_elo_scale / std::sqrt(games_per_sample * spread.variance);
    result.normalized_elo = lead * scale;
    result.normalized_elo_error = reach * scale;
    result.los = std::erfc(-lead / standard_error / std::numbers::sqrt2) / 2;
    return result;
}

}  // namespace

void Tally::add_game(Outcome outcome) {
    wins += outcome == Outcome::win ? 1 : 0;
    draws += outcome == Outcome::draw ? 1 : 0;
    losses += outcome == Outcome::loss ? 1 : 0;
}

void Tally::add_pair(Outcome first, Outcome second) {
    ++pairs.at(static_cast<std::size_t>(first) + static_cast<std::size_t>(second));
}

Tally& Tally::operator+=(const Tally& other) {
    wins += other.wins;
    draws += other.draws;
    losses += other.losses;
    for (std::size_t i = 0; i < pairs.size(); ++i) {
        pairs[i] += other.pairs[i];
    }
    return *this;
}

Estimate estimate(const Tally& tally) {
    if (tally.pairs != PairCounts{}) {
        return estimate_from({tally.pairs.begin(), tally.pairs.end()}, 2);
    }
    if (tally.games() == 0) {
        return {};
    }
    const std::array games{tally.losses, tally.draws, tally.wins};
    return estimate_from({games.begin(), games.end()}, 1);
}

double expected_score(double elo) { return 1 / (1 + std::pow(10, -elo / 400)); }

}  // namespace crownhead::match
