#include <fmt/format.h>

#include <deque>

#include "crownhead/base/markup.hpp"
#include "crownhead/base/version.hpp"
#include "crownhead/notation/move_text.hpp"
#include "crownhead/notation/svg_diagram.hpp"
#include "crownhead/review/openings.hpp"

namespace crownhead::review {
namespace {

constexpr std::string_view sheet_style = R"(
@page { margin: 15mm; }
body { font: 11pt/1.45 Georgia, serif; max-width: 180mm; margin: 2rem auto; padding: 0 1rem;
  color: #000; background: #fff; overflow-wrap: break-word; }
h1 { text-align: center; font-size: 16pt; margin: 0 0 5mm; }
h2 { font-size: 12pt; margin: 0 0 1mm; }
section { margin-bottom: 6mm; }
article { display: flow-root; break-inside: avoid; margin-bottom: 3mm; }
p { margin: 0 0 1mm; }
svg { float: left; width: 42mm; height: auto; margin: 1mm 4mm 0 0; border: 1px solid #000; }
.trunk svg { width: 56mm; }
.trunk .move, .letter { font-weight: bold; }
.move { white-space: nowrap; }
.notes { columns: 2 75mm; column-gap: 8mm; font-size: 10pt; }
footer { font-size: 8pt; text-align: center; }
@media print { body { margin: 0; padding: 0; max-width: none; } }
)";

/// A to Z, and then AA.
std::string letter_for(std::size_t number) {
    constexpr std::size_t letters = 26;
    return (number < letters ? "" : letter_for(number / letters - 1)) +
           static_cast<char>('A' + number % letters);
}

/// Sets a game as checkers books do: a trunk in which letters point to notes.
class SectionWriter {
public:
    std::string write(const PdnGame& pdn, int diagram_ply) {
        const Game shown = pdn.replay(diagram_ply);
        std::string html = fmt::format(
            "<section>\n<article class=\"trunk\">{}<h2>{}</h2><p>{}</p></article>\n<div "
            "class=\"notes\">\n",
            diagram(shown, {}), escape_markup(pdn.event()),
            line_html(pdn.main_line, Game(pdn.variant, pdn.start)));
        // Writing a note may add others.
        for (std::size_t i = 0; i < notes_.size(); ++i) {
            const auto& [line, game] = notes_[i];
            const PdnStep& first = line->steps.front();
            const std::vector<Arrow> bad = {{first.move, Arrow::Kind::bad}};
            html += fmt::format(
                "<article>{}<p><span class=\"letter\">{}.</span> {}</p></article>\n",
                first.mark == "?" ? diagram(game, bad) : "", letter_for(i), line_html(*line, game));
        }
        return html + "</div>\n</section>\n";
    }

private:
    static std::string diagram(const Game& game, std::span<const Arrow> arrows) {
        return format_svg_diagram(game.variant(), game.position(), arrows, DiagramStyle::print);
    }

    static std::string comment_html(const std::string& comment) {
        return comment.empty() ? "" : "<i>(" + escape_markup(comment) + ")</i> ";
    }

    std::string line_html(const PdnLine& line, Game game) {
        std::string html = comment_html(line.comment);
        for (const PdnStep& step : line.steps) {
            std::string letters;
            for (const PdnLine& variation : step.variations) {
                letters += (letters.empty() ? "" : ",") + letter_for(notes_.size());
                notes_.emplace_back(&variation, game);
            }
            html += fmt::format("<span class=\"move\">{}{}{}</span> {}",
                                format_move(game.variant(), step.move), escape_markup(step.mark),
                                letters.empty() ? "" : "<sup>" + letters + "</sup>",
                                comment_html(step.comment));
            game.play(step.move);
        }
        return html;
    }

    std::deque<std::pair<const PdnLine*, Game>> notes_;
};

}  // namespace

std::string sheet_opening(std::string_view title) {
    return html_head(title, sheet_style) + fmt::format("<h1>{}</h1>\n", escape_markup(title));
}

std::string sheet_section(const PdnGame& game, int diagram_ply) {
    return SectionWriter().write(game, diagram_ply);
}

std::string sheet_closing() {
    return fmt::format("<footer>Analysed by {} {}.</footer>\n</html>\n", program_name,
                       program_version());
}

}  // namespace crownhead::review
