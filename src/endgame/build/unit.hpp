#pragma once

#include <utility>
#include <vector>

#include "bit_matrix.hpp"
#include "workspace.hpp"

// A unit is one band of each side. It has two halves, one for each side to move, and each is a
// matrix with a row for every army of the mover and a lane, one bit, for every army that waits.
// A move then combines whole rows of the other half, once that is transposed.
namespace crownhead::endgame {

/// Every army of a band, listed by lane.
struct Armies {
    void reset(const Workspace& workspace, Material of, std::uint32_t band_number);

    std::size_t size() const { return list.size(); }
    /// The lanes with a piece on a square, given by its bit as the other side sees the board.
    const Word* holding(int bit) const { return &holders[bit * words]; }

    Material material;
    std::uint32_t band = 0;
    /// The number of the first army.
    std::uint32_t first = 0;
    /// The length of a row of these lanes, in whole vectors.
    std::size_t words = 0;
    std::vector<Army> list;
    std::vector<std::uint32_t> king_ranks;
    /// The lanes where no king stands on a man.
    std::vector<Word> sound;
    std::vector<Word> holders;
};

/// One kind of result in one half, and its transposed copy for the other half to read.
struct Plane {
    void reset(std::size_t rows, std::size_t lanes);

    BitMatrix own;
    BitMatrix mirror;
    /// By tile of `own`: the mirror is out of date.
    std::vector<std::uint8_t> stale;
    /// By strip of the mirror, a bit a row: it changed at the last ply.
    std::vector<Word> changed;
};

struct Half {
    const Armies* mover = nullptr;
    const Armies* waiter = nullptr;

    Plane lost;
    /// Possible, and not yet known to be won.
    Plane unwon;
    /// Possible, with no capture to make.
    BitMatrix quiet;
    /// Quiet, with a move to make and no man's move that wins: the kings decide.
    BitMatrix pending;
    /// Pending and not yet lost, while every man's move loses.
    BitMatrix may_lose;
    /// The row and lane of each position without a move.
    std::vector<std::pair<std::uint32_t, std::uint32_t>> stuck;

    /// The plies to conversion of a win go to `row * row_step + lane * lane_step`, unless
    /// this is null.
    std::uint8_t* distances = nullptr;
    std::size_t row_step = 0;
    std::size_t lane_step = 0;
};

/// Whether a half is to be solved, or only needs what its file leaves out.
enum class Conversions : bool { captures_only, all };

/// Fills in what captures and men's moves decide, from tables that are already solved. `next` is
/// the slice's own table with the other side to move. `possible` gets the legal placements.
void apply_conversions(const Workspace& workspace, const Table& next, Conversions which, Half& half,
                       BitMatrix& possible);

/// Plays the kings' moves backwards, a ply at a time, until nothing changes. What is then neither
/// won nor lost is drawn. Returns the greatest distance.
int play_kings(const Workspace& workspace, std::array<Half, 2>& halves);

/// Brings the mirror of a plane up to date. Returns whether it changed.
bool update_mirror(Plane& plane);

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
