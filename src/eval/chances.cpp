#include "crownhead/eval/chances.hpp"

#include <algorithm>
#include <cmath>

namespace crownhead {
namespace {

// scripts/fit_chances.py gives the first two.
/// The score that wins half of its games.
constexpr double even_chance_of_winning = 33;
/// The odds of winning grow as this power of the score, and not exponentially: a large lead still
/// fails now and then.
constexpr double power = 2.7;
/// Near zero the curve is logistic instead, so that it carries on into negative scores.
constexpr double linear_range = 10;

double chance_of_winning(Score score) {
    const double lead =
        std::asinh(score / linear_range) - std::asinh(even_chance_of_winning / linear_range);
    return 1 / (1 + std::exp(-power * lead));
}

}  // namespace

Chances chances_of(Score score) {
    if (is_decided(score)) {
        return score > 0 ? Chances{1, 0, 0} : Chances{0, 0, 1};
    }
    const double win = chance_of_winning(score);
    const double loss = chance_of_winning(-score);
    return {win, std::max(1 - win - loss, 0.0), loss};
}

}  // namespace crownhead
