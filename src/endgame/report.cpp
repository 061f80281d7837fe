#include "crownhead/endgame/report.hpp"

#include <fmt/format.h>

#include "crownhead/base/text.hpp"

namespace crownhead::endgame {
namespace {

std::string remark_on(const MoveValue& value) {
    std::vector<std::string> parts;
    if (value.losing_replies > 0) {
        parts.push_back(
            fmt::format("losing replies: {} of {}", value.losing_replies, value.replies));
    }
    if (value.distance) {
        parts.push_back(fmt::format("{} {} to conversion", *value.distance,
                                    *value.distance == 1 ? "ply" : "plies"));
    }
    if (value.drawn_by_rule) {
        parts.push_back(fmt::format("a {} but for the draw rules", outcome_name(value.outcome)));
    } else if (value.unproven) {
        parts.emplace_back("the draw rules may come first");
    }
    return join(parts, "; ");
}

}  // namespace

std::string describe(const ProbeResult& result, Side mover) {
    constexpr std::array verbs = {"loses", "draws", "wins"};
    const char* verb = verbs[static_cast<std::size_t>(result.theory)];
    if (!result.outcome) {
        return fmt::format("Not proven: {} to move {} unless the draw rules come first.",
                           side_name(mover), verb);
    }
    return fmt::format("{} to move {}.", side_name(mover),
                       result.outcome == result.theory ? verb : "draws, under the draw rules");
}

std::string describe(const MoveValue& value) {
    const std::string outcome = outcome_name(value.outcome_in_game().value_or(value.outcome));
    return std::string(
        trim(fmt::format("{:<5} {}", value.unproven ? outcome + '?' : outcome, remark_on(value))));
}

std::string describe_build(const BuildSettings& settings, const BuildTotals& totals) {
    return fmt::format(
        "Solved {} slices ({} positions) in {:.1f} s; {} were there already.\n"
        "{} has 2 to {} pieces: {:.1f} MB of outcomes, {:.1f} MB of distances.\n",
        totals.slices - totals.kept, with_thousands(totals.positions), totals.seconds, totals.kept,
        settings.folder, settings.pieces, static_cast<double>(totals.outcome_bytes) / 1e6,
        static_cast<double>(totals.distance_bytes) / 1e6);
}

std::vector<EndingCounts> counts_by_ending(const Database& database) {
    std::vector<EndingCounts> endings;
    for (const auto& [slice, tallies, longest] : database.slices()) {
        for (int turn = 0; turn < slice.turns(); ++turn) {
            const auto [losses, draws, wins] = tallies[turn];
            endings.push_back(
                {slice.sides[turn], slice.sides[1 - turn], wins, losses, draws, longest});
        }
    }
    return endings;
}

std::string format_counts(const std::vector<EndingCounts>& endings) {
    constexpr std::string_view row = "{:>2} {:>2} {:>2} {:>2} {:>15} {:>15} {:>15} {:>7}\n";
    std::string text =
        "Men and kings of Black, who is to move, and of White; plies to conversion.\n";
    text += fmt::format(row, "bm", "bk", "wm", "wk", "wins", "losses", "draws", "longest");
    for (const auto& [black, white, wins, losses, draws, longest] : endings) {
        text += fmt::format(row, black.men, black.kings, white.men, white.kings, wins, losses,
                            draws, longest);
    }
    return text;
}

}  // namespace crownhead::endgame
