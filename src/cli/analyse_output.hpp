#pragma once

#include <memory>

#include "analyse_input.hpp"
#include "crownhead/rules/thinking.hpp"

namespace crownhead::cli {

/// Shows an analysis as it goes: for a person, or as one JSON object a position.
class AnalysisView {
public:
    virtual ~AnalysisView() = default;

    virtual void begin(const Subject& /*subject*/, const Game& /*game*/) {}
    virtual void progress(const Game& /*game*/, const Report& /*report*/) {}
    virtual void end(const Subject& /*subject*/, const Game& /*game*/, const Report& /*report*/) {}
};

std::unique_ptr<AnalysisView> make_analysis_view(bool json);

/// The position as an SVG file, with an arrow and a score for the first move of each line.
std::string draw_analysis(const Game& game, const Report& report);

}  // namespace crownhead::cli
