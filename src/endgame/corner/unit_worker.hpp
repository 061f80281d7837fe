#pragma once

#include "half.hpp"

namespace crownhead::endgame {

/// Solves units of one layer on one thread, and keeps what the next may need again.
class UnitWorker {
public:
    /// The band of `row_side` mostly stays the same from one unit to the next. `halves` are only
    /// room to work in.
    UnitWorker(const CornerTables& tables, Layer layer, int row_side,
               std::array<CornerHalf, 2>& halves)
        : tables_(tables), layer_(layer), row_side_(row_side), halves_(halves) {}

    /// Returns the rounds that it took, as `play_rounds` does.
    int solve(const CornerUnit& unit, int most_rounds);
    /// Puts the unit just solved into the tables. Returns how many positions it has.
    std::uint64_t store(const CornerUnit& unit) const;

private:
    Victims& victims(int side, const CornerUnit& unit);
    void start(int side, const CornerUnit& unit, QuietPositions quiet);
    void store(const CornerHalf& half) const;

    const CornerTables& tables_;
    Layer layer_;
    int row_side_;
    std::array<CornerHalf, 2>& halves_;
    /// By side, and then by band and the material that captures.
    std::array<std::map<std::pair<const CornerBand*, int>, Victims>, 2> kept_;
    std::array<std::size_t, 2> kept_armies_{};
};

}  // namespace crownhead::endgame
