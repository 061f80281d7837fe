#pragma once

#include <cstddef>
#include <cstdint>

#include "crownhead/book/book.hpp"
#include "crownhead/endgame/database.hpp"

namespace crownhead::train {

struct GrowthSettings {
    /// For each new position.
    std::uint64_t nodes = 3'000'000;
    /// Every position this near the start is in the book, as ballots require.
    int balloted_plies = 3;
    int threads = 1;
};

/// One round of drop-out expansion: searches up to `most` of the positions that play is likeliest
/// to reach next, adds them, and backs their scores up to the start. Returns how many it added.
/// The threads make no difference to the result.
std::size_t grow_book(Book& book, std::size_t most, const GrowthSettings& settings,
                      const endgame::Database& endgames);

}  // namespace crownhead::train
