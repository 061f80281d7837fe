#include <fmt/format.h>

#include "crownhead/base/markup.hpp"
#include "crownhead/base/version.hpp"
#include "crownhead/notation/move_text.hpp"
#include "crownhead/notation/svg_diagram.hpp"
#include "crownhead/review/report.hpp"
#include "wording.hpp"

namespace crownhead::review {
namespace {

constexpr std::string_view style = R"(
:root { color-scheme: light dark; --rule: #8885;
  --only_move: #15781b; --inaccuracy: #1c62c4; --mistake: #a35a00; --blunder: #c02020; }
@media (prefers-color-scheme: dark) { :root {
  --only_move: #6fcf78; --inaccuracy: #7db1ff; --mistake: #f0b050; --blunder: #ff8080; } }
body { font: 16px/1.5 system-ui, sans-serif; max-width: 56rem; margin: 2rem auto; padding: 0 1rem;
  overflow-wrap: break-word; }
section + section { margin-top: 4rem; }
table { border-collapse: collapse; width: 100%; font-variant-numeric: tabular-nums; }
th, td { padding: .25rem .5rem; border-bottom: 1px solid var(--rule); text-align: right; }
tr > :first-child { text-align: left; padding-left: 0; }
svg { display: block; width: 100%; height: auto; }
figure { margin: 1rem 0; break-inside: avoid; }
figure:target { outline: 3px solid var(--inaccuracy); outline-offset: 4px; }
figcaption { margin-top: .4rem; }
footer { margin-top: 3rem; font-size: .85rem; }
.diagrams { display: grid; grid-template-columns: repeat(auto-fill, minmax(16rem, 1fr));
  column-gap: 1.5rem; }
.move { white-space: nowrap; }
a.move { font-weight: 600; }
.only_move { color: var(--only_move); } .inaccuracy { color: var(--inaccuracy); }
.mistake { color: var(--mistake); } .blunder { color: var(--blunder); }
)";

constexpr double graph_width = 800;
constexpr double graph_height = 180;

/// One game of a page.
class Section {
public:
    Section(const PdnGame& game, const GameReview& review, std::uint64_t serial)
        : game_(game), review_(review), serial_(serial) {}

    std::string html() const {
        const std::string title = game_.title();
        std::string diagrams;
        for (std::size_t i = 0; i < review_.moves.size(); ++i) {
            diagrams += review_.moves[i].verdict == Verdict::none ? "" : diagram(i);
        }
        return fmt::format(
            "<section>\n<h2>{}</h2>\n<p>{}. {}</p>\n{}{}<p>{}</p>\n<div class=\"diagrams\">\n{}"
            "<figure>{}<figcaption>The last position.</figcaption></figure>\n</div>\n</section>\n",
            title.empty() ? fmt::format("Game {}", serial_) : escape_markup(title),
            game_.variant.title, verdict(), table(), graph(), move_list(), diagrams,
            format_svg_diagram(game_.variant, game_.replay().position()));
    }

private:
    std::string anchor(std::size_t index) const {
        return fmt::format("game{}-ply{}", serial_, index + 1);
    }

    std::string link(std::size_t index, const std::string& text) const {
        const VerdictWords& words = words_for(review_.moves[index].verdict);
        return fmt::format(R"(<a class="move {}" href="#{}">{}{}</a>)", words.key, anchor(index),
                           text, words.mark);
    }

    std::string verdict() const {
        std::string text = fmt::format("Result: {}.", escape_markup(game_.result));
        if (const auto index = review_.losing_move) {
            const MoveReview& move = review_.moves[*index];
            text += fmt::format(" {}'s losing move was {}", side_name(move.side()),
                                link(*index, numbered(game_.variant, move)));
        }
        return text;
    }

    /// `cell` gives the HTML for a side.
    std::string row(std::string_view heading, std::string_view tag,
                    const std::function<std::string(Side)>& cell) const {
        const Side first = game_.variant.first_mover;
        return fmt::format("<tr><td>{0}</td><{1}>{2}</{1}><{1}>{3}</{1}></tr>\n", heading, tag,
                           cell(first), cell(opponent(first)));
    }

    std::string table() const {
        std::string rows = row("", "th", [&](Side side) {
            return fmt::format("{}<br>{}", side_name(side), escape_markup(game_.player(side)));
        });
        rows += row("Accuracy", "td", [&](Side side) {
            const auto accuracy = review_.accuracy(side);
            return accuracy ? fmt::format("{:.0f}%", *accuracy) : "-";
        });
        for (const VerdictWords& words : verdict_words) {
            rows +=
                row(fmt::format(R"({} <b class="{}">{}</b>)", words.plural, words.key, words.mark),
                    "td",
                    [&](Side side) { return std::to_string(review_.count(side, words.verdict)); });
        }
        return "<table>\n" + rows + "</table>\n";
    }

    /// White's chances fill the picture from below. Each marked move is a link to its diagram.
    std::string graph() const {
        if (review_.moves.empty()) {
            return {};
        }
        const auto height = [](const Value& value) {
            return 8 + (graph_height - 16) * (1 - value.chances());
        };
        std::string curve = fmt::format("0,{:.1f}", height(review_.start));
        std::string dots;
        for (std::size_t i = 0; i < review_.moves.size(); ++i) {
            const MoveReview& move = review_.moves[i];
            const double x = graph_width * static_cast<double>(i + 1) /
                             static_cast<double>(review_.moves.size());
            const double y = height(move.for_white());
            curve += fmt::format(" {:.1f},{:.1f}", x, y);
            if (move.verdict != Verdict::none) {
                dots += fmt::format(
                    R"(<a href="#{}" class="{}"><title>{}: {}</title><circle cx="{:.1f}" )"
                    R"(cy="{:.1f}" r="7" fill="currentColor" stroke="#fff" stroke-width="2"/></a>)",
                    anchor(i), words_for(move.verdict).key, numbered(game_.variant, move),
                    remark_on(review_, i), x, y);
            }
        }
        return fmt::format(
            R"(<figure><svg class="graph" viewBox="0 0 {0} {1}" overflow="visible">)"
            R"(<rect width="{0}" height="{1}" fill="#3a3a40"/>)"
            R"(<polygon fill="#ece8e0" points="{2} {0},{1} 0,{1}"/>)"
            R"(<path d="M0 {3}H{0}M0 0H{0}V{1}H0z" fill="none" stroke="#888"/>{4}</svg>)"
            "<figcaption>Each side's chances, move by move: light for White, dark for Black."
            "</figcaption></figure>\n",
            graph_width, graph_height, curve, graph_height / 2, dots);
    }

    static std::string comment(const std::string& text) {
        return text.empty() ? "" : fmt::format("<i>{}</i>\n", escape_markup(text));
    }

    std::string move_list() const {
        std::string html = comment(game_.main_line.comment);
        std::size_t index = 0;
        for (const PdnStep& step : game_.main_line.steps) {
            if (step.setup) {
                html += "(a new position is set up)\n";
            } else {
                const MoveReview& move = review_.moves[index];
                const bool opens_pair = index == 0 || move.side() == game_.variant.first_mover;
                const std::string text = opens_pair ? numbered(game_.variant, move)
                                                    : format_move(game_.variant, move.move);
                html += move.verdict == Verdict::none
                            ? fmt::format("<span class=\"move\">{}</span>\n", text)
                            : link(index, text) + '\n';
                ++index;
            }
            html += comment(step.comment);
        }
        return html;
    }

    std::string diagram(std::size_t index) const {
        const MoveReview& move = review_.moves[index];
        const VerdictWords& words = words_for(move.verdict);
        std::vector<Arrow> arrows{{move.best_line.front(), Arrow::Kind::best}};
        if (is_error(move.verdict)) {
            arrows.push_back({move.move, Arrow::Kind::bad});
        }
        constexpr std::array headings = {"Better", "Best play after it", "Not"};
        std::string advice;
        for (const ShownLine& line : lines_to_show(review_, index)) {
            advice += fmt::format("<br>{}:", headings.at(line.kind));
            for (const Move& each : line.moves) {
                advice += fmt::format(" <span class=\"move\">{}</span>",
                                      format_move(game_.variant, each));
            }
        }
        return fmt::format(
            "<figure id=\"{}\">{}<figcaption><b class=\"move {}\">{}{}</b> {}{}</figcaption>"
            "</figure>\n",
            anchor(index), format_svg_diagram(game_.variant, move.before, arrows), words.key,
            numbered(game_.variant, move), words.mark, remark_on(review_, index), advice);
    }

    const PdnGame& game_;
    const GameReview& review_;
    std::uint64_t serial_;
};

}  // namespace

std::string html_opening(std::string_view title) {
    return html_head(title, style) + fmt::format("<main>\n<h1>{}</h1>\n", escape_markup(title));
}

std::string html_section(const PdnGame& game, const GameReview& review, std::uint64_t serial) {
    return Section(without_review(game), review, serial).html();
}

std::string html_closing() {
    return fmt::format(
        "</main>\n<footer>Reviewed by {} {}. A green arrow is the best move, and a red one the "
        "error that was played.</footer>\n</html>\n",
        program_name, program_version());
}

}  // namespace crownhead::review
