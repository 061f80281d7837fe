#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "crownhead/rules/game.hpp"

namespace crownhead::match {

/// Pairs of games by the half points scored in them, from 0 to 4: the pentanomial counts.
using PairCounts = std::array<std::int64_t, 5>;

/// Results as one side sees them.
struct Tally {
    std::int64_t wins = 0;
    std::int64_t draws = 0;
    std::int64_t losses = 0;
    PairCounts pairs{};

    void add_game(Outcome outcome);
    /// Counts two games of one opening as a pair. Each must also go through `add_game`.
    void add_pair(Outcome first, Outcome second);

    std::int64_t games() const { return wins + draws + losses; }
    double points() const { return static_cast<double>(2 * wins + draws) / 2; }

    Tally& operator+=(const Tally& other);
    bool operator==(const Tally&) const = default;
};

/// What a tally says about strength. A figure that the games cannot support is absent: Elo after
/// a clean sweep, say, or an interval when every pair scored the same.
struct Estimate {
    std::optional<double> elo;
    /// The ends of the 95% interval.
    std::optional<double> elo_low;
    std::optional<double> elo_high;
    /// Half the width of that interval.
    std::optional<double> elo_error;
    /// Elo in units of the results' own spread, which the draw rate does not change.
    std::optional<double> normalized_elo;
    std::optional<double> normalized_elo_error;
    /// The likelihood of superiority, from 0 to 1.
    std::optional<double> los;
};

/// Uses the pairs, since the two games of an opening are not independent; single games only when
/// there is no pair yet.
Estimate estimate(const Tally& tally);

/// The expected score, from 0 to 1, of a player who is `elo` stronger.
double expected_score(double elo);

/// Normalized Elo for each standard deviation by which a game's mean score passes one half.
inline constexpr double normalized_elo_scale = 347.43558552260146;  // 800 / ln 10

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
