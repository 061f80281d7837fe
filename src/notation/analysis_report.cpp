#include "crownhead/notation/analysis_report.hpp"

#include <fmt/format.h>

#include <cassert>

#include "crownhead/base/json.hpp"
#include "crownhead/base/text.hpp"
#include "crownhead/notation/diagram.hpp"
#include "crownhead/notation/fen.hpp"
#include "crownhead/notation/move_text.hpp"
#include "crownhead/notation/pdn_json.hpp"
#include "crownhead/notation/score_text.hpp"
#include "crownhead/notation/svg_diagram.hpp"
#include "crownhead/rules/house_rules.hpp"

namespace crownhead {
namespace {

std::string score_text(const Line& line) { return score_in_words(line.score, line.outcome); }

std::string verdict(const Game& game, const Line& line) {
    if (const auto result = game.result()) {
        const std::string who =
            result->winner ? fmt::format("{} has won", side_name(*result->winner)) : "Drawn";
        return fmt::format("{}: {}.", who, describe(*result, game.variant()));
    }
    if (line.outcome == Outcome::draw) {
        return "A draw with best play.";
    }
    if (!line.outcome && !has_distance(line.score)) {
        return fmt::format("Score {} for {}, in men.", score_text(line), side_name(game.turn()));
    }
    const char* winner = side_name(line.score > 0 ? game.turn() : opponent(game.turn()));
    if (!has_distance(line.score)) {
        return line.length
                   ? fmt::format("{} wins. The whole win takes {} plies.", winner, *line.length)
                   : fmt::format("{} wins.", winner);
    }
    return fmt::format("{} wins in {}.", winner, counted(moves_to_end(line.score), "move"));
}

std::string table_row(const std::string& depth, const std::string& score, const std::string& nodes,
                      const std::string& time, const std::string& line) {
    return fmt::format("{:>5} {:>11} {:>14} {:>7}  {}\n", depth, score, nodes, time, line);
}

std::string table_rows(const Variant& variant, const Report& report) {
    constexpr std::size_t plies_shown = 7;
    std::string text;
    for (const Line& line : report.lines) {
        const std::string moves = format_moves(
            variant, std::span(line.moves).first(std::min(line.moves.size(), plies_shown)));
        text += !text.empty() ? table_row("", score_text(line), "", "", moves)
                              : table_row(std::to_string(report.depth), score_text(line),
                                          with_thousands(report.nodes),
                                          fmt::format("{:.2f}s", report.elapsed.count()), moves);
    }
    return text;
}

Json line_json(const Variant& variant, const Line& line) {
    const Json moves = moves_to_json(variant, line.moves);
    return {{"move", moves.empty() ? Json() : moves.front()},
            {"score", line.score},
            {"outcome", line.outcome ? Json(outcome_name(*line.outcome)) : Json()},
            {"plies", has_distance(line.score) ? Json(plies_to_end(line.score)) : Json()},
            {"length", or_null(line.length)},
            {"pv", moves}};
}

}  // namespace

std::string AnalysisTable::heading() const {
    const Variant& variant = game_.variant();
    return fmt::format("{}{}. {} to move: {}\n\n{}", format_diagram(variant, game_.position()),
                       title_with_rules(variant), side_name(game_.turn()),
                       format_fen(variant, game_.position()),
                       game_.is_won() ? "" : table_row("depth", "score", "nodes", "time", "line"));
}

std::string AnalysisTable::progress(const Report& report) {
    last_was_shown_ = report.best_move() && is_worth_showing(report);
    if (!last_was_shown_) {
        return "";
    }
    shown_ = report;
    return table_rows(game_.variant(), report);
}

std::string AnalysisTable::conclusion(const Report& report) const {
    const Variant& variant = game_.variant();
    assert(!report.lines.empty());
    const Line& best = report.lines.front();
    if (best.moves.empty()) {
        return verdict(game_, best) + '\n';
    }
    return fmt::format("{}\nBest move: {}. {}\nLine: {}\n",
                       last_was_shown_ ? "" : table_rows(variant, report),
                       format_move(variant, best.moves.front()), verdict(game_, best),
                       format_moves(variant, best.moves));
}

/// In an ending, dozens of depths can pass with little work and nothing learned. So short of a
/// proof, the less that has changed, the more the search must have grown since the last row.
bool AnalysisTable::is_worth_showing(const Report& report) const {
    constexpr std::uint64_t few_nodes = 100'000;
    const Line& best = report.lines.front();
    if (!shown_ || best.outcome != shown_->lines.front().outcome) {
        return true;
    }
    const bool doubled = report.nodes >= 2 * shown_->nodes;
    if (report.best_move() != shown_->best_move()) {
        return doubled;
    }
    if (score_text(best) != score_text(shown_->lines.front())) {
        return doubled && report.nodes >= few_nodes;
    }
    return !best.outcome && report.nodes >= std::max(few_nodes, 8 * shown_->nodes);
}

std::string analysis_json(const Game& game, const Report& report, const std::string& name) {
    Json lines = Json::array();
    for (const Line& line : report.lines) {
        if (!line.moves.empty()) {
            lines.push_back(line_json(game.variant(), line));
        }
    }
    const Json best = line_json(game.variant(), report.lines.front());
    Json object = {{"fen", format_fen(game.variant(), game.position())},
                   {"best", best["move"]},
                   {"score", best["score"]},
                   {"outcome", best["outcome"]},
                   {"depth", report.depth},
                   {"nodes", report.nodes},
                   {"seconds", report.elapsed.count()},
                   {"lines", lines}};
    if (!name.empty()) {
        object["name"] = name;
    }
    return json_line(object);
}

std::string analysis_svg(const Game& game, const Report& report) {
    std::vector<Arrow> arrows;
    for (const Line& line : report.lines) {
        if (!line.moves.empty()) {
            arrows.push_back({line.moves.front(),
                              arrows.empty() ? Arrow::Kind::best : Arrow::Kind::other,
                              score_text(line)});
        }
    }
    return format_svg_diagram(game.variant(), game.position(), arrows);
}

}  // namespace crownhead
