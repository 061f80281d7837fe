#include "wording.hpp"

#include <fmt/format.h>

#include "crownhead/base/text.hpp"
#include "crownhead/notation/fen.hpp"
#include "crownhead/notation/move_text.hpp"

namespace crownhead::solve {
namespace {

std::string row(std::string_view label, const Variant& variant, std::span<const Move> moves) {
    return moves.empty() ? "" : fmt::format("{}: {}\n", label, format_moves(variant, moves));
}

}  // namespace

std::string describe(const Bounds& bounds, Side mover) {
    const std::string subject = fmt::format("{} to move", side_name(mover));
    constexpr std::array verbs = {"loses", "draws", "wins"};
    if (const auto outcome = bounds.outcome()) {
        return fmt::format("{} {}.", subject, verbs.at(static_cast<std::size_t>(*outcome)));
    }
    if (bounds.in_theory) {
        return fmt::format("{} {} in theory. It is not proven that the draw rules allow the win.",
                           subject, verbs.at(static_cast<std::size_t>(*bounds.in_theory)));
    }
    if (bounds.least == Outcome::draw || bounds.most == Outcome::draw) {
        return fmt::format("{} has at {} a draw.", subject,
                           bounds.least == Outcome::draw ? "least" : "most");
    }
    return "Nothing is proven.";
}

std::string_view soundness_name(Soundness soundness) {
    constexpr std::array names = {"wrong_result", "wrong_solution", "second_key",
                                  "dual",         "undecided",      "sound"};
    return names.at(static_cast<std::size_t>(soundness));
}

std::string terms(Outcome outcome, Side mover) {
    return outcome == Outcome::loss
               ? fmt::format("{} to move, {} to win", side_name(mover), side_name(opponent(mover)))
               : fmt::format("{} to move and {}", side_name(mover), outcome_name(outcome));
}

std::string describe(const Flaw& flaw, const SolvedProblem& solved) {
    const Game& game = solved.solution.game;
    if (flaw.kind == Soundness::wrong_result) {
        return fmt::format("Wrong result: the terms are \"{}\". {}",
                           terms(solved.problem.stated_outcome().value(), game.turn()),
                           describe(solved.solution.bounds, game.turn()));
    }
    const bool draws = solved.solution.bounds.theory() == Outcome::draw;
    const std::string move = format_move(game.variant(), flaw.line.front());
    const std::string place =
        flaw.ply == 0
            ? ""
            : " after " + format_moves(game.variant(),
                                       std::span(solved.audit.value().line).first(flaw.ply));
    if (flaw.kind == Soundness::wrong_solution) {
        return fmt::format("Wrong solution{}: {} {}.", place, move,
                           draws ? "loses" : "does not win");
    }
    return fmt::format("{}{}: {} {} too.", flaw.kind == Soundness::dual ? "Dual" : "Second key",
                       place, move, draws ? "draws" : "wins");
}

std::string describe(const Audit& audit) {
    constexpr std::array sentences = {"The stated result is wrong.",
                                      "The stated solution is wrong.",
                                      "The problem has a second key.",
                                      "The key is unique, but there is a dual later in the line.",
                                      "No flaw was found, but not everything was decided.",
                                      "The problem is sound."};
    const Soundness verdict = audit.verdict();
    if (verdict == Soundness::dual && !audit.is_complete) {
        return "There is a dual later in the line, and not everything was decided.";
    }
    return sentences.at(static_cast<std::size_t>(verdict));
}

std::string solved_text(const SolvedProblem& solved) {
    const Solution& solution = solved.solution;
    const Variant& variant = solution.game.variant();
    std::string text = fmt::format("{}\n{}\n", format_fen(variant, solution.game.position()),
                                   describe(solution.bounds, solution.game.turn()));
    if (solution.bounds.theory()) {
        text +=
            row("Keys", variant, solution.keys()) + row("Undecided", variant, solution.undecided());
    }
    text += row("Line", variant, solution.line);
    if (solved.audit) {
        text += describe(*solved.audit) + '\n';
        for (const Flaw& flaw : solved.audit->flaws) {
            text += fmt::format(
                "  {}\n{}", describe(flaw, solved),
                flaw.kind == Soundness::wrong_result ? "" : row("    Line", variant, flaw.line));
        }
    }
    return text + fmt::format("{} in {:.1f} s\n", counted(solution.nodes, "node"),
                              solution.elapsed.count());
}

}  // namespace crownhead::solve
