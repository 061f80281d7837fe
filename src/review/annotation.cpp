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

void add_variation(PdnStep& step, std::span<const Move> moves) {
    if (std::any_of(step.variations.begin(), step.variations.end(),
                    [&](const PdnLine& held) { return begins_with(held, moves); })) {
        return;
    }
    PdnLine& line = step.variations.emplace_back();
    line.comment = fmt::format("{} prefers", program_name);
    for (const Move& move : moves) {
        line.steps.push_back({.move = move});
    }
}

void annotate(PdnStep& step, const GameReview& review, std::size_t index) {
    const MoveReview& move = review.moves[index];
    if (move.verdict == Verdict::none) {
        return;
    }
    if (step.mark.empty()) {
        step.mark = words_for(move.verdict).mark;
    }
    // Beside an author's words, ours are signed.
    if (const std::string remark = remark_on(review, index); step.comment.empty()) {
        step.comment = remark;
    } else if (step.comment.find(remark) == std::string::npos) {
        step.comment += fmt::format(" -- {}: {}", program_name, remark);
    }
    if (is_error(move.verdict)) {
        add_variation(step, better_line(move));
    }
}

void add_tag(PdnGame& game, const std::string& name, const std::string& value) {
    if (game.tag(name).empty()) {
        game.set_tag(name, value);
    }
}

}  // namespace

PdnGame annotated(PdnGame game, const GameReview& review) {
    std::size_t index = 0;
    for (PdnStep& step : game.main_line.steps) {
        if (!step.setup) {
            annotate(step, review, index++);
        }
    }
    add_tag(game, "Annotator", fmt::format("{} {}", program_name, program_version()));
    for (const Side side : {Side::white, Side::black}) {
        if (const auto accuracy = review.accuracy(side)) {
            add_tag(game, fmt::format("{}Accuracy", side_name(side)),
                    fmt::format("{:.0f}", *accuracy));
        }
    }
    return game;
}

}  // namespace crownhead::review
