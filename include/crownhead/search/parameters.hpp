#pragma once

#include <array>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "crownhead/rules/variant.hpp"

namespace crownhead {

/// Values that replace the built-in ones, by the names of search parameters.
using ParameterValues = std::map<std::string, int, std::less<>>;

struct DeclaredParameter {
    std::string_view name;
    int value;
    int min;
    int max;
};

/// Gives each search parameter its value, and keeps the list of them.
class ParameterRegistry {
public:
    ParameterRegistry(const Variant& variant, ParameterValues replacements);

    const std::vector<DeclaredParameter>& declared() const { return declared_; }

protected:
    /// `by_game` has the values for English, International and Russian. Any other game takes
    /// those of the one whose kings and board are most like its own.
    int declare(std::string_view name, std::array<int, 3> by_game, int min, int max);

private:
    int game_;
    ParameterValues replacements_;
    std::vector<DeclaredParameter> declared_;
};

/// The search's constants, each declared once. A build with CROWNHEAD_TUNING makes them options,
/// for `crownhead tune`. src/search/pruning.hpp has the formulas that use most of them.
struct SearchParameters : ParameterRegistry {
    explicit SearchParameters(const Variant& variant, ParameterValues replacements = {})
        : ParameterRegistry(variant, std::move(replacements)) {}

    const int aspiration_margin = declare("AspirationMargin", {12, 12, 12}, 2, 40);
    const int internal_reduction_depth = declare("InternalReductionDepth", {4, 4, 4}, 2, 12);

    const int reverse_futility_depth = declare("ReverseFutilityDepth", {4, 4, 4}, 0, 10);
    const int reverse_futility_base = declare("ReverseFutilityBase", {5, 9, 5}, -15, 30);
    const int reverse_futility_per_ply = declare("ReverseFutilityPerPly", {12, 17, 12}, 0, 30);

    const int probcut_base = declare("ProbCutBase", {10, 14, 10}, 0, 40);
    const int probcut_per_ten_plies = declare("ProbCutPerTenPlies", {20, 23, 20}, 0, 60);
    const int probcut_depth_percent = declare("ProbCutDepthPercent", {40, 52, 40}, 10, 70);

    const int futility_depth = declare("FutilityDepth", {3, 3, 3}, 0, 8);
    const int futility_per_ply = declare("FutilityPerPly", {15, 18, 15}, 0, 50);

    // Policy gaps count in 1024ths.
    const int unlikely_base = declare("UnlikelyBase", {900, 970, 900}, -1000, 3000);
    const int unlikely_per_ply = declare("UnlikelyPerPly", {640, 670, 640}, 100, 1600);
    const int unlikely_shot = declare("UnlikelyShot", {1600, 2900, 1600}, -1000, 4000);
    const int unlikely_per_deficit = declare("UnlikelyPerDeficit", {12, 10, 12}, 0, 50);
    /// Quiescence tries shots that are within this gap of the best move; 0 for none.
    const int shot_gap = declare("ShotGap", {0, 1180, 0}, 0, 4000);
    const int shot_margin = declare("ShotMargin", {60, 88, 60}, 0, 250);

    // Reductions count in 1024ths of a ply.
    const int reduction_base = declare("ReductionBase", {1320, 1390, 1320}, -500, 3000);
    const int reduction_pv_base = declare("ReductionPvBase", {160, 160, 160}, -1500, 2000);
    const int reduction_by_order = declare("ReductionByOrder", {512, 460, 512}, 0, 1200);
    const int reduction_by_gap = declare("ReductionByGap", {350, 200, 350}, 0, 1000);
    const int reduction_by_deep_gap = declare("ReductionByDeepGap", {256, 256, 256}, 0, 600);
    const int reduction_per_deficit = declare("ReductionPerDeficit", {18, 21, 18}, 0, 60);

    /// Beside a policy, history and the killer only settle close calls in move ordering.
    const int policy_weight = declare("PolicyWeight", {24, 24, 24}, 2, 60);
    /// Past this lead the policy is ignored, since most of its moves came from open games.
    const int policy_lead = declare("PolicyLead", {120, 120, 120}, 50, 2000);

    /// A clock is shared among this many moves. Games are mostly decided early, and many later
    /// moves are forced.
    const int expected_moves = declare("ExpectedMoves", {13, 18, 16}, 6, 40);
    // These count in percent of a move's usual time; see time_share.hpp. Together they should
    // average 100, since a host may ask for an average time.
    const int time_after_change = declare("TimeAfterChange", {135, 135, 135}, 80, 300);
    const int time_per_steady_depth = declare("TimePerSteadyDepth", {8, 8, 8}, 0, 30);
    const int time_when_steady = declare("TimeWhenSteady", {72, 72, 72}, 30, 160);
    const int time_per_fall = declare("TimePerFall", {10, 10, 10}, 0, 25);
    const int time_for_rivals = declare("TimeForRivals", {185, 185, 185}, 0, 250);
};

}  // namespace crownhead
