#pragma once

#include <functional>

#include "crownhead/endgame/database.hpp"

namespace crownhead::endgame {

/// Measures a database on random positions. Each of its positions is as likely as any other.
class Benchmark {
public:
    /// Checks every file. `database` must outlive this, and the methods need it to hold something.
    Benchmark(const Database& database, std::uint64_t seed);

    /// Times the probes that a search would make in trees of `depth` plies.
    double probes_per_second(int depth);

    /// Plays a random position that is proven to have `outcome` to its end, with `choose_move` for
    /// both sides. Throws an Error when it finds no such position.
    Game play_out(Outcome outcome, const std::function<Move(const Game&)>& choose_move);

private:
    Position next_position();

    const Database& database_;
    std::vector<SliceSummary> slices_;
    /// For each slice, the positions in it and in all before it.
    std::vector<std::uint64_t> running_totals_;
    Random random_;
};

}  // namespace crownhead::endgame
