#include "crownhead/notation/score_text.hpp"

#include <fmt/format.h>

namespace crownhead {

std::string score_in_words(Score score, std::optional<Outcome> outcome) {
    const std::optional<Outcome> result = outcome ? outcome : proven_by(score);
    if (!result) {
        return fmt::format("{:+.2f}", score / 100.0);
    }
    return has_distance(score) ? fmt::format("{} in {}", outcome_name(*result), moves_to_end(score))
                               : outcome_name(*result);
}

}  // namespace crownhead
