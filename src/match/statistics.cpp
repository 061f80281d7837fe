#include "crownhead/match/statistics.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>
#include <span>

#include "key_value.hpp"

namespace crownhead::match {
namespace {

constexpr double deviations_for_95_percent = 1.959963984540054;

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
MeanAndVariance mean_and_variance(std::span<const double> weights) {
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

// The SPRT's method is Michel Van den Bergh's, which Fishtest and fastchess also use: under each
// hypothesis, find the likeliest distribution of pair scores, then compare the two likelihoods.
using Distribution = std::array<double, 5>;

/// Stands for a count of zero, so that every result stays possible.
constexpr double least_count = 1e-3;
/// Beyond this, no distribution of five scores can be fitted reliably.
constexpr double max_bound = 200;

/// The distribution likeliest to give `seen`, among those in which `values` average zero.
Distribution likeliest_with_zero_mean(const Distribution& seen, const Distribution& values) {
    const auto tilted = [&](double tilt) {
        Distribution result{};
        for (std::size_t i = 0; i < seen.size(); ++i) {
            result[i] = seen[i] / (1 + tilt * values[i]);
        }
        return result;
    };
    // Between these ends every probability is positive, and the mean falls as the tilt grows.
    double low = -1 / *std::max_element(values.begin(), values.end());
    double high = -1 / *std::min_element(values.begin(), values.end());
    for (int step = 0; step < 50; ++step) {
        const double middle = (low + high) / 2;
        const Distribution shares = tilted(middle);
        const double mean = std::inner_product(shares.begin(), shares.end(), values.begin(), 0.0);
        (mean > 0 ? low : high) = middle;
    }
    return tilted((low + high) / 2);
}

Distribution likeliest_with_score(const Distribution& seen, double score) {
    Distribution values{};
    for (std::size_t i = 0; i < values.size(); ++i) {
        values[i] = score_at(i, values.size()) - score;
    }
    return likeliest_with_zero_mean(seen, values);
}

/// The constraint involves the distribution's own spread, so it is linearized and solved again.
Distribution likeliest_with_normalized_elo(const Distribution& seen, double elo) {
    const double lead_in_deviations = std::numbers::sqrt2 * elo / normalized_elo_scale;
    Distribution guess{0.2, 0.2, 0.2, 0.2, 0.2};
    double change = 1;
    for (int round = 0; round < 10 && change > 1e-6; ++round) {
        const MeanAndVariance spread = mean_and_variance(guess);
        const double deviation = std::sqrt(spread.variance);
        Distribution values{};
        for (std::size_t i = 0; i < values.size(); ++i) {
            const double score = score_at(i, values.size());
            const double z = (score - spread.mean) / deviation;
            values[i] = score - 0.5 - lead_in_deviations * deviation * (1 + z * z) / 2;
        }
        const auto [least, most] = std::minmax_element(values.begin(), values.end());
        if (*least >= 0 || *most <= 0) {
            break;
        }
        const Distribution next = likeliest_with_zero_mean(seen, values);
        change = 0;
        for (std::size_t i = 0; i < next.size(); ++i) {
            change = std::max(change, std::abs(next[i] - guess[i]));
        }
        guess = next;
    }
    return guess;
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

Sprt Sprt::parse(const std::vector<std::string>& words) {
    Sprt sprt;
    for (const std::string& word : words) {
        const KeyValue setting(word);
        if (setting.key == "elo0" || setting.key == "elo1") {
            (setting.key == "elo0" ? sprt.elo0 : sprt.elo1) = setting.real(-max_bound, max_bound);
        } else if (setting.key == "alpha" || setting.key == "beta") {
            (setting.key == "alpha" ? sprt.alpha : sprt.beta) = setting.real(0.0001, 0.49);
        } else if (setting.key == "model") {
            sprt.model = setting.is("normalized", "logistic") ? Model::normalized : Model::logistic;
        } else {
            setting.refuse("elo0, elo1, alpha, beta and model");
        }
    }
    if (sprt.elo0 >= sprt.elo1) {
        throw Error("elo0 must be less than elo1");
    }
    return sprt;
}

std::vector<std::string> Sprt::words() const {
    return {fmt::format("elo0={}", elo0), fmt::format("elo1={}", elo1),
            fmt::format("alpha={}", alpha), fmt::format("beta={}", beta),
            model == Model::logistic ? "model=logistic" : "model=normalized"};
}

double Sprt::lower_bound() const { return std::log(beta / (1 - alpha)); }

double Sprt::upper_bound() const { return std::log((1 - beta) / alpha); }

double Sprt::llr(const PairCounts& pairs) const {
    Distribution seen{};
    double total = 0;
    for (std::size_t i = 0; i < seen.size(); ++i) {
        seen[i] = std::max(static_cast<double>(pairs[i]), least_count);
        total += seen[i];
    }
    for (double& share : seen) {
        share /= total;
    }
    const auto likeliest = [&](double elo) {
        return model == Model::logistic ? likeliest_with_score(seen, expected_score(elo))
                                        : likeliest_with_normalized_elo(seen, elo);
    };
    const Distribution under_h0 = likeliest(elo0);
    const Distribution under_h1 = likeliest(elo1);
    double ratio = 0;
    for (std::size_t i = 0; i < seen.size(); ++i) {
        ratio += total * seen[i] * std::log(under_h1[i] / under_h0[i]);
    }
    return ratio;
}

Sprt::Verdict Sprt::verdict(double llr) const {
    if (llr >= upper_bound()) {
        return Verdict::h1;
    }
    return llr <= lower_bound() ? Verdict::h0 : Verdict::undecided;
}

}  // namespace crownhead::match
