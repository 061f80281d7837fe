#include <fmt/format.h>

#include <array>

#include "crownhead/base/json.hpp"
#include "crownhead/base/text.hpp"
#include "crownhead/notation/fen.hpp"
#include "crownhead/notation/move_text.hpp"
#include "crownhead/notation/pdn_json.hpp"
#include "crownhead/notation/score_text.hpp"
#include "crownhead/review/openings.hpp"
#include "refutation.hpp"

namespace crownhead::review {
namespace {

/// "11-15 (+0.35)".
std::string move_and_score(const Variant& variant, const Line& line) {
    return fmt::format("{} ({})", format_move(variant, line.moves.front()),
                       score_in_words(line.score, line.outcome));
}

Json line_json(const Variant& variant, const Line& line) {
    return {{"move", format_move(variant, line.moves.front())},
            {"score", line.score},
            {"outcome", line.outcome ? Json(outcome_name(*line.outcome)) : Json()},
            {"line", moves_to_json(variant, line.moves)}};
}

}  // namespace

std::string describe(const Cook& cook) {
    const Variant& variant = cook.game.variant();
    const std::string played = move_and_score(variant, cook.played_line);
    const std::string better = move_and_score(variant, cook.better_line);
    const std::string games = counted(cook.games_here, "game");
    if (cook.kind == Cook::Kind::novelty) {
        return fmt::format("{} is sound and new in {}. The best known move is {}.", better, games,
                           played);
    }
    const bool is_proven = cook.played_line.outcome == Outcome::loss;
    const char* verdict = cook.kind == Cook::Kind::habit ? "is an error"
                          : is_proven                    ? "loses by force"
                                                         : "should lose";
    std::string who;
    if (cook.times > 1) {
        who = fmt::format(", {} of them by {}", cook.times, without_controls(cook.player));
    } else if (!cook.played.source.empty()) {
        who = ", first in " + cook.played.source;
    }
    return fmt::format("{} {}, and {} is better. It was played in {} of {}{}.", played, verdict,
                       better, with_thousands(cook.played.games), games, who);
}

Json cook_to_json(const Cook& cook) {
    constexpr std::array kinds = {"loses", "habit", "novelty"};
    const Variant& variant = cook.game.variant();
    return {{"kind", kinds[static_cast<int>(cook.kind)]},
            {"variant", variant.name},
            {"start", format_fen(variant, cook.game.start())},
            {"moves", moves_to_json(variant, cook.game.moves())},
            {"fen", format_fen(variant, cook.game.position())},
            {"games_here", cook.games_here},
            {"games", cook.played.games},
            {"source", cook.played.source},
            {"player", cook.times > 0 ? Json(cook.player) : Json()},
            {"times", cook.times},
            {"played", line_json(variant, cook.played_line)},
            {"better", line_json(variant, cook.better_line)},
            {"text", describe(cook)}};
}

PdnGame annotated(const Cook& cook) {
    constexpr std::array titles = {"A losing move", "A habitual error", "A new move"};
    const bool is_new = cook.kind == Cook::Kind::novelty;
    std::vector<PdnStep> main = steps_of(is_new ? cook.better_line : cook.played_line);
    main.front().mark = is_new ? "!?" : cook.kind == Cook::Kind::loses ? "?" : "?!";
    main.front().comment = describe(cook);
    main.front().variations.push_back(
        {"", steps_of(is_new ? cook.played_line : cook.better_line), ""});
    PdnGame pdn(cook.game);
    pdn.set_tag("Event", titles[static_cast<int>(cook.kind)]);
    pdn.main_line.steps.insert(pdn.main_line.steps.end(), main.begin(), main.end());
    return pdn;
}

}  // namespace crownhead::review
