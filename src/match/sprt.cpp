#include "crownhead/match/sprt.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "crownhead/base/error.hpp"
#include "key_value.hpp"
#include "variance.hpp"

// The method is Michel Van den Bergh's, which Fishtest and fastchess also use: under each
// hypothesis, find the likeliest distribution of pair scores, then compare the two likelihoods.
namespace crownhead::match {
namespace {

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
        const Distribution trial = tilted(middle);
        double mean = 0;
        for (std::size_t i = 0; i < trial.size(); ++i) {
            mean += trial[i] * values[i];
        }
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
