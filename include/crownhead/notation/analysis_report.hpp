#pragma once

#include <optional>
#include <string>

#include "crownhead/rules/thinking.hpp"

// A search's results for people and for programs, as docs/analysis.md describes them.
namespace crownhead {

/// A table that grows as one position is searched. Each text is whole lines, or empty.
class AnalysisTable {
public:
    /// `game` must outlive this object.
    explicit AnalysisTable(const Game& game) : game_(game) {}

    /// The board and the headings of the columns.
    std::string heading() const;
    /// Rows for a finished depth, unless they would add little to the last ones.
    std::string progress(const Report& report);
    /// The last rows if they were left out, then the best move and the verdict.
    std::string conclusion(const Report& report) const;

private:
    bool is_worth_showing(const Report& report) const;

    const Game& game_;
    std::optional<Report> shown_;
    bool last_was_shown_ = false;
};

/// One line of JSON. An empty `name` is left out.
std::string analysis_json(const Game& game, const Report& report, const std::string& name);
/// The position as an SVG file, with an arrow and a score for the first move of each line.
std::string analysis_svg(const Game& game, const Report& report);

}  // namespace crownhead
