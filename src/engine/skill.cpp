#include <algorithm>
#include <array>

#include "levels.hpp"

namespace crownhead {
namespace {

struct SkillLevel {
    /// 3.4 looks four plies ahead on 40% of its moves, and three on the rest.
    double depth;
    /// The most by which a move is misjudged, either way. Twice this stays well under a man.
    Score noise;
};

/// Fitted by matches so that the steps are even; docs/review.md has the figures.
constexpr std::array<SkillLevel, max_skill - 1> skill_levels{{
    {1.0, 35}, {1.25, 31}, {1.5, 29}, {1.7, 27}, {1.9, 26}, {2.2, 23}, {2.5, 21},
    {2.9, 19}, {3.35, 17}, {3.8, 16}, {4.2, 14}, {4.8, 12}, {5.5, 10}, {6.3, 9},
    {6.9, 8},  {7.9, 7},   {9.0, 5},  {10.5, 4}, {13.5, 2},
}};

constexpr int moves_considered = 4;
/// Lower skills have to find their own way through an ending.
constexpr int least_skill_with_databases = 15;

/// A proven result gets no noise, so that the shortest win stays the best.
double noisy_score(const Line& line, Score noise, Random& random) {
    const double error = noise * (2 * random.fraction() - 1);
    return line.outcome ? line.score : line.score + error;
}

}  // namespace

Report choose_by_skill(const EngineSettings& settings, Search& search,
                       const endgame::Database& endgames, const Game& game,
                       const std::vector<Move>& moves, Random random, Control& control) {
    const SkillLevel& level = skill_levels.at(settings.skill - 1);
    const int depth = static_cast<int>(level.depth + random.fraction());
    const Limits limits{.depth = std::min(depth, control.limits().depth.value_or(depth)),
                        .nodes = control.limits().nodes};
    const Listener listener{
        .should_stop = [&] { return control.must_stop(0) || control.has_used_its_time(1); }};
    const Signals signals;
    Control shallow(limits, {}, signals, listener);

    // What earlier moves left in the table would let it see further than it should.
    search.clear();
    Report report = search.run(game, moves, std::max(moves_considered, settings.lines), 1, shallow,
                               settings.skill >= least_skill_with_databases ? &endgames : nullptr);

    auto chosen = report.lines.begin();
    double best = noisy_score(*chosen, level.noise, random);
    // A search that was cut short has not scored its other moves.
    for (auto line = chosen + 1; line != report.lines.end() && report.depth > 0; ++line) {
        if (const double score = noisy_score(*line, level.noise, random); score > best) {
            best = score;
            chosen = line;
        }
    }
    std::rotate(report.lines.begin(), chosen, chosen + 1);
    report.lines.resize(std::min<std::size_t>(report.lines.size(), settings.lines));
    if (control.listener().on_progress) {
        control.listener().on_progress(report);
    }
    return report;
}

}  // namespace crownhead
