#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "crownhead/notation/packed_line.hpp"
#include "schema.hpp"

// Which games have which position. A row for each position would make an import many times slower,
// so a run of games is sorted in memory and stored as a segment: a hash table of packed buckets.
namespace crownhead::collection {

/// The games that have a position, and went on with the same move to the same result.
struct Occurrences {
    /// Packed; empty if there was none.
    std::string move;
    PdnResult result = PdnResult::unknown;
    std::uint64_t count = 0;
    /// The first of them, as far as they were asked for.
    std::vector<std::int64_t> games{};
};

std::vector<Occurrences> look_up(Connection& connection, std::int64_t variant,
                                 const PieceSets& position, std::uint64_t most_games);

/// Indexes the games from `first_game` on, which have about so many `positions`.
void extend_index(Connection& connection, const VariantTable& variants, std::int64_t first_game,
                  std::int64_t positions, const std::function<void(double)>& on_progress);

}  // namespace crownhead::collection
