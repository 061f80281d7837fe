#pragma once

#include "../format/run_code.hpp"
#include "half.hpp"

namespace crownhead::endgame {

/// Solves units, one after another. Each thread has its own.
class UnitSolver {
public:
    explicit UnitSolver(const Workspace& workspace) : workspace_(workspace) {}

    /// Solves a unit into the slice's tables, and adds to `summary`. The units that its men's
    /// moves lead to must be done.
    void solve(UnitBands bands, bool with_distances, SliceSummary& summary);
    /// The unit just solved, for its files.
    Tokens outcome_tokens(int turn);
    /// Only of wins that no conversion keeps: every other distance follows from a ply of search.
    Tokens distance_tokens(int turn);

    /// Fills the slice's tables from what a file holds for each turn, and the captures that it
    /// leaves out.
    void restore(const Slice& slice, UnitBands bands, const std::array<Cells, 2>& stored);

private:
    void open(const Slice& slice, UnitBands bands, Conversions which);
    void store(const Slice& slice, int turn) const;
    /// A matrix of one half in the order of a file.
    void flatten(const BitMatrix& matrix, std::vector<Word>& words) const;
    void flatten_own(const BitMatrix& matrix, int turn, std::vector<Word>& words);
    void flatten_results(int turn);

    const Workspace& workspace_;
    std::array<Armies, 2> armies_;
    std::array<Half, 2> halves_;
    std::array<std::vector<std::uint8_t>, 2> distances_;
    BitMatrix spare_;
    std::vector<Word> wanted_;
    Cells cells_;
    RunEncoder encoder_;
};

}  // namespace crownhead::endgame
