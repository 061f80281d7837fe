#pragma once

#include <string>

#include "crownhead/endgame/advice.hpp"
#include "crownhead/endgame/build.hpp"

// What the databases say, as text for people.
namespace crownhead::endgame {

/// "White to move wins."
std::string describe(const ProbeResult& result, Side mover);
/// "win   3 plies to conversion"
std::string describe(const MoveValue& value);

/// Two lines: what a build solved, and what the folder now holds.
std::string describe_build(const BuildSettings& settings, const BuildTotals& totals);

/// The results of one ending with Black to move, as published tables give them.
struct EndingCounts {
    Material black;
    Material white;
    std::uint64_t wins;
    std::uint64_t losses;
    std::uint64_t draws;
    /// The greatest distance to conversion, in plies.
    int longest;
};

/// Checks every file of outcomes, and leaves out those that are not sound.
std::vector<EndingCounts> counts_by_ending(const Database& database);
/// A table with a line for each ending.
std::string format_counts(const std::vector<EndingCounts>& endings);

}  // namespace crownhead::endgame
