#include "crownhead/base/text.hpp"
#include "wording.hpp"

namespace crownhead::solve {
namespace {

PdnLine line_of(std::span<const Move> moves) {
    PdnLine line;
    for (const Move& move : moves) {
        line.steps.push_back({move});
    }
    return line;
}

void add_comment(std::string& comment, const std::string& text) {
    comment += (comment.empty() ? "" : " ") + text;
}

void add_flaw(PdnLine& main, const Flaw& flaw, const std::string& text) {
    const auto ply = static_cast<std::size_t>(flaw.ply);
    if (flaw.kind == Soundness::wrong_result) {
        add_comment(main.comment, text);
    }
    if (flaw.line.empty() || ply >= main.steps.size()) {
        return;
    }
    PdnLine variation = line_of(flaw.line);
    variation.steps.front().comment =
        flaw.kind == Soundness::wrong_result ? "The proven play." : text;
    if (flaw.kind == Soundness::wrong_solution && main.steps[ply].mark.empty()) {
        main.steps[ply].mark = "?";
    }
    main.steps[ply].variations.push_back(std::move(variation));
}

}  // namespace

PdnGame annotated(const SolvedProblem& solved) {
    PdnGame game = solved.problem.game;
    const Solution& solution = solved.solution;
    PdnLine& main = game.main_line;
    const bool has_solution = !main.steps.empty();
    if (!has_solution) {
        main.steps = line_of(solution.line).steps;
    }
    if (game.event().empty() && !solved.problem.title.empty()) {
        game.set_tag("Event", solved.problem.title);
    }
    if (const auto outcome = solution.bounds.outcome();
        outcome && !solved.problem.stated_outcome()) {
        game.set_winner(winner_of(*outcome, solution.game.turn()));
    }
    const Audit audit = solved.audit.value_or(Audit{});
    if (audit.verdict() != Soundness::wrong_result) {
        add_comment(main.comment, describe(solution.bounds, solution.game.turn()));
        add_comment(main.comment, describe(audit));
    }
    for (Flaw flaw : audit.flaws) {
        const std::string text = describe(flaw, solved);
        if (flaw.kind == Soundness::wrong_result && !has_solution) {
            flaw.line.clear();  // It is the main line.
        }
        add_flaw(main, flaw, text);
    }
    return game;
}

}  // namespace crownhead::solve
