#include <fmt/format.h>

#include "crownhead/base/markup.hpp"
#include "crownhead/base/version.hpp"
#include "crownhead/notation/move_text.hpp"
#include "crownhead/notation/svg_diagram.hpp"
#include "wording.hpp"

namespace crownhead::solve {
namespace {

// Six diagrams fill a page of A4 or of Letter.
constexpr std::string_view book_style = R"(
@page { margin: 15mm; }
body { font: 11pt/1.4 Georgia, serif; max-width: 180mm; margin: 2rem auto; padding: 0 1rem;
  color: #000; background: #fff; overflow-wrap: break-word; }
h1, h2 { text-align: center; font-size: 16pt; margin: 0 0 4mm; }
main { text-align: center; }
figure { display: inline-block; vertical-align: top; width: 62mm; margin: 0 8mm 4mm;
  break-inside: avoid; }
svg { display: block; width: 100%; height: auto; box-sizing: border-box; border: 1px solid #000;
  margin-bottom: 1mm; }
a { color: inherit; text-decoration: none; }
#solutions { break-before: page; margin-top: 3rem; }
#solutions > div { columns: 2 70mm; column-gap: 8mm; font-size: 10pt; }
article { break-inside: avoid; margin-bottom: 3mm; }
article p { margin: 0; }
.flaw { font-style: italic; }
.move { white-space: nowrap; }
footer { margin-top: 6mm; font-size: 8pt; text-align: center; }
@media print { body { margin: 0; padding: 0; max-width: none; } #solutions { margin-top: 0; } }
)";

/// Beyond this a win is plain, and the page is better spent on other solutions.
constexpr std::size_t longest_printed_line = 40;

std::string moves_html(const Variant& variant, std::span<const Move> moves) {
    std::string html;
    for (const Move& move : moves.first(std::min(moves.size(), longest_printed_line))) {
        html += fmt::format("<span class=\"move\">{}</span> ", format_move(variant, move));
    }
    return moves.size() > longest_printed_line ? html + "…" : html;
}

/// A reader is given the terms that are proven, or else the stated ones.
std::string terms_of(const SolvedProblem& solved) {
    const Side mover = solved.solution.game.turn();
    const auto proven = solved.solution.bounds.theory();
    const bool is_wrong = solved.audit && solved.audit->verdict() == Soundness::wrong_result;
    const auto outcome = proven || is_wrong ? proven : solved.problem.stated_outcome();
    return outcome ? terms(*outcome, mover) : fmt::format("{} to move", side_name(mover));
}

std::string solution_html(const SolvedProblem& solved) {
    const Solution& solution = solved.solution;
    const Audit audit = solved.audit.value_or(Audit{});
    const auto stated = solved.problem.stated_solution();
    const bool keeps_stated = !stated.empty() && audit.verdict() > Soundness::wrong_solution;
    std::string html = fmt::format(
        "{}<br>{}</p>", moves_html(solution.game.variant(), keeps_stated ? stated : solution.line),
        describe(solution.bounds, solution.game.turn()));
    for (const Flaw& flaw : audit.flaws) {
        if (flaw.kind != Soundness::dual) {
            html += fmt::format("<p class=\"flaw\">{}</p>", escape_markup(describe(flaw, solved)));
        }
    }
    return html;
}

}  // namespace

std::string ProblemBook::opening(std::string_view title) {
    return html_head(title, book_style) +
           fmt::format("<h1>{}</h1>\n<main>\n", escape_markup(title));
}

std::string ProblemBook::add(const SolvedProblem& solved) {
    const Game& game = solved.solution.game;
    const std::string title = escape_markup(solved.problem.title);
    ++count_;
    solutions_ += fmt::format(
        "<article id=\"solution{0}\"><p><b><a href=\"#problem{0}\">{0}.</a></b> {1}</article>\n",
        count_, solution_html(solved));
    return fmt::format(
        "<figure id=\"problem{0}\">{1}<figcaption><b><a href=\"#solution{0}\">{0}.</a> "
        "{2}</b>{3}{4}"
        "</figcaption></figure>\n",
        count_, format_svg_diagram(game.variant(), game.position(), {}, DiagramStyle::print), title,
        title.empty() ? "" : "<br>", terms_of(solved));
}

std::string ProblemBook::closing() const {
    return fmt::format(
        "</main>\n<section id=\"solutions\">\n<h2>Solutions</h2>\n<div>\n{}</div>\n</section>\n"
        "<footer>Solved by {} {}.</footer>\n</html>\n",
        solutions_, program_name, program_version());
}

}  // namespace crownhead::solve
