#include "analyse_output.hpp"

#include <fmt/format.h>

#include "crownhead/base/text.hpp"
#include "crownhead/notation/diagram.hpp"
#include "crownhead/notation/fen.hpp"
#include "crownhead/notation/move_text.hpp"
#include "crownhead/notation/score_text.hpp"
#include "crownhead/notation/svg_diagram.hpp"
#include "json.hpp"

namespace crownhead::cli {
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
        return fmt::format("{} wins.", winner);
    }
    const int moves = moves_to_end(line.score);
    return fmt::format("{} wins in {} {}.", winner, moves, moves == 1 ? "move" : "moves");
}

class TextView final : public AnalysisView {
public:
    void begin(const Subject& subject, const Game& game) override {
        print(std::exchange(first_, false) ? "" : "\n");
        if (!subject.place.empty()) {
            print_line(trim(subject.place + "  " + subject.title));
        }
        print(format_diagram(game.variant(), game.position()));
        print(fmt::format("{}. {} to move: {}\n\n", game.variant().title, side_name(game.turn()),
                          format_fen(game.variant(), game.position())));
        if (!game.legal_moves().empty()) {
            print_line(row("depth", "score", "nodes", "time", "line"));
        }
        shown_.reset();
        last_was_shown_ = false;
    }

    void progress(const Game& game, const Report& report) override {
        last_was_shown_ = !report.lines.front().moves.empty() && brings_news(report);
        if (last_was_shown_) {
            print_rows(game, report);
            shown_ = report;
        }
    }

    void end(const Subject& /*subject*/, const Game& game, const Report& report) override {
        const Line& best = report.lines.front();
        if (best.moves.empty()) {
            print_line(verdict(game, best));
            return;
        }
        if (!last_was_shown_) {
            print_rows(game, report);
        }
        print(fmt::format("\nBest move: {}. {}\nLine: {}\n",
                          format_move(game.variant(), best.moves.front()), verdict(game, best),
                          format_moves(game.variant(), best.moves)));
    }

private:
    /// In an ending, dozens of depths can pass with little work and nothing learned. So short of a
    /// proof, the less that has changed, the more the search must have grown since the last row.
    bool brings_news(const Report& report) const {
        constexpr std::uint64_t blink = 100'000;
        const Line& best = report.lines.front();
        if (!shown_ || best.outcome != shown_->lines.front().outcome) {
            return true;
        }
        const bool doubled = report.nodes >= 2 * shown_->nodes;
        if (report.best_move() != shown_->best_move()) {
            return doubled;
        }
        if (score_text(best) != score_text(shown_->lines.front())) {
            return doubled && report.nodes >= blink;
        }
        return !best.outcome && report.nodes >= std::max(blink, 8 * shown_->nodes);
    }

    static std::string row(const std::string& depth, const std::string& score,
                           const std::string& nodes, const std::string& time,
                           const std::string& line) {
        return fmt::format("{:>5} {:>11} {:>14} {:>7}  {}", depth, score, nodes, time, line);
    }

    static void print_rows(const Game& game, const Report& report) {
        constexpr std::size_t plies_shown = 7;
        for (const Line& line : report.lines) {
            const auto start =
                std::span(line.moves).first(std::min(line.moves.size(), plies_shown));
            const std::string moves = format_moves(game.variant(), start);
            print_line(&line != &report.lines.front()
                           ? row("", score_text(line), "", "", moves)
                           : row(std::to_string(report.depth), score_text(line),
                                 with_thousands(report.nodes),
                                 fmt::format("{:.2f}s", report.elapsed.count()), moves));
        }
    }

    bool first_ = true;
    bool last_was_shown_ = false;
    std::optional<Report> shown_;
};

class JsonView final : public AnalysisView {
public:
    void end(const Subject& subject, const Game& game, const Report& report) override {
        Json lines = Json::array();
        for (const Line& line : report.lines) {
            if (!line.moves.empty()) {
                lines.push_back(describe_line(game.variant(), line));
            }
        }
        const Json best = describe_line(game.variant(), report.lines.front());
        Json object = {{"fen", format_fen(game.variant(), game.position())},
                       {"best", best["move"]},
                       {"score", best["score"]},
                       {"outcome", best["outcome"]},
                       {"depth", report.depth},
                       {"nodes", report.nodes},
                       {"seconds", report.elapsed.count()},
                       {"lines", lines}};
        if (!subject.title.empty()) {
            object["name"] = subject.title;
        }
        print_json(object);
    }

private:
    static Json describe_line(const Variant& variant, const Line& line) {
        Json moves = Json::array();
        for (const Move& move : line.moves) {
            moves.push_back(format_move(variant, move));
        }
        return {{"move", moves.empty() ? Json() : moves.front()},
                {"score", line.score},
                {"outcome", line.outcome ? Json(outcome_name(*line.outcome)) : Json()},
                {"plies", has_distance(line.score) ? Json(plies_to_end(line.score)) : Json()},
                {"pv", moves}};
    }
};

}  // namespace

std::string draw_analysis(const Game& game, const Report& report) {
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

std::unique_ptr<AnalysisView> make_analysis_view(bool json) {
    if (json) {
        return std::make_unique<JsonView>();
    }
    return std::make_unique<TextView>();
}

}  // namespace crownhead::cli
