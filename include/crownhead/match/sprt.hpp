#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "crownhead/match/statistics.hpp"

namespace crownhead::match {

/// A sequential probability ratio test between "the first engine is `elo0` stronger" (H0) and
/// "it is `elo1` stronger" (H1), on pairs of games.
struct Sprt {
    enum class Model : std::uint8_t { normalized, logistic };
    enum class Verdict : std::uint8_t { undecided, h0, h1 };

    double elo0 = 0;
    double elo1 = 5;
    /// The chances of accepting H1 when H0 holds, and H0 when H1 holds.
    double alpha = 0.05;
    double beta = 0.05;
    /// The kind of Elo that `elo0` and `elo1` are in.
    Model model = Model::normalized;

    /// Reads words such as `elo0=0` and `model=logistic`. Throws an Error for a bad one.
    static Sprt parse(const std::vector<std::string>& words);
    /// The words that `parse` reads back.
    std::vector<std::string> words() const;

    double lower_bound() const;
    double upper_bound() const;
    /// The generalized log-likelihood ratio of H1 to H0.
    double llr(const PairCounts& pairs) const;
    Verdict verdict(double llr) const;
};

}  // namespace crownhead::match
