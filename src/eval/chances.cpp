#include "crownhead/eval/chances.hpp"

#include <algorithm>
#include <cmath>

namespace crownhead {
namespace {

/// The score that wins half of its games.
constexpr double even_chance_of_winning = 55;
/// The points that multiply the odds of winning by e.
constexpr double spread = 16;

double chance_of_winning(Score score) {
    return 1 / (1 + std::exp((even_chance_of_winning - score) / spread));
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
