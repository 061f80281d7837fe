#include <fmt/format.h>

#include <algorithm>

#include "crownhead/base/version.hpp"
#include "crownhead/review/report.hpp"
#include "wording.hpp"

namespace crownhead::review {
namespace {

bool begins_with(const PdnLine& line, std::span<const Move> moves) {
    return line.steps.size() >= moves.size() &&
           std::equal(moves.begin(), moves.end(), line.steps.begin(),
                      [](const Move& move, const PdnStep& step) {
                          return !step.setup && step.move.same_effect(move);
                      });
}

void add_variation(PdnStep& step, const ShownLine& shown) {
    if (std::any_of(step.variations.begin(), step.variations.end(),
                    [&](const PdnLine& held) { return begins_with(held, shown.moves); })) {
        return;
    }
    PdnLine& line = step.variations.emplace_back();
    line.comment = fmt::format("{} {}", program_name, variation_verbs.at(shown.kind));
    for (const Move& move : shown.moves) {
        line.steps.push_back({.move = move});
    }
}

void annotate(PdnStep& step, const GameReview& review, std::size_t index) {
    const MoveReview& move = review.moves[index];
    if (move.verdict == Verdict::none) {
        return;
    }
    const std::string_view mark = words_for(move.verdict).mark;
    if (!step.comment.empty()) {
        step.comment += fmt::format(" {} ", signature_dash);
    }
    if (!step.comment.empty() || step.mark == mark) {
        step.comment += signature(step.mark == mark) + ' ';
    }
    step.comment += remark_on(review, index);
    if (step.mark.empty()) {
        step.mark = mark;
    }
    for (const ShownLine& line : lines_to_show(review, index)) {
        add_variation(step, line);
    }
}

}  // namespace

PdnGame annotated(PdnGame game, const GameReview& review) {
    game = without_review(std::move(game));
    std::size_t index = 0;
    for (PdnStep& step : game.main_line.steps) {
        if (!step.setup) {
            annotate(step, review, index++);
        }
    }
    if (game.tag("Annotator").empty()) {
        game.set_tag("Annotator", fmt::format("{} {}", program_name, program_version()));
    }
    for (const Side side : {Side::white, Side::black}) {
        if (const auto accuracy = review.accuracy(side)) {
            game.set_tag(accuracy_tag(side), fmt::format("{:.0f}", *accuracy));
        }
    }
    return game;
}

}  // namespace crownhead::review
