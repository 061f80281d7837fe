#pragma once

#include <utility>
#include <vector>

#include "armies.hpp"
#include "bit_matrix.hpp"
#include "king_moves.hpp"
#include "workspace.hpp"

// A unit is one band of each side. It has two halves, one for each side to move, and each is a
// matrix with a row for every army of the mover and a lane, one bit, for every army that waits.
// A move then combines whole rows of the other half, once that is transposed.
namespace crownhead::endgame {

/// One kind of result in one half, and its transposed copy for the other half to read.
struct Plane {
    void reset(std::size_t rows, std::size_t lanes) {
        own.reset(rows, lanes);
        mirror.reset(lanes, rows);
        stale.assign(own.strips() * own.tiles_per_strip(), 1);
        changed.assign(mirror.strips() * mirror.tiles_per_strip(), 0);
    }

    BitMatrix own;
    BitMatrix mirror;
    /// By tile of `own`: the mirror is out of date.
    std::vector<std::uint8_t> stale;
    /// By strip of the mirror, a bit a row: it changed at the last ply.
    std::vector<Word> changed;
};

struct Half {
    void reset(const Armies& to_move, const Armies& waiting) {
        mover = &to_move;
        waiter = &waiting;
        lost.reset(mover->size(), waiter->size());
        unwon.reset(mover->size(), waiter->size());
        for (BitMatrix* matrix : {&quiet, &pending, &may_lose}) {
            matrix->reset(mover->size(), waiter->size());
        }
        stuck.clear();
    }

    const Armies* mover = nullptr;
    const Armies* waiter = nullptr;

    Plane lost;
    /// Possible, and not yet known to be won.
    Plane unwon;
    /// Possible, with no forced capture.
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

/// Fills in what captures and men's moves decide, from tables that are already solved. `possible`
/// gets the legal placements.
void apply_conversions(const Workspace& workspace, Conversions which, Half& half,
                       BitMatrix& possible);

/// Plays the kings' moves backwards, a ply at a time, until nothing changes. What is then neither
/// won nor lost is drawn. Returns the greatest distance.
int play_kings(const Geometry& geometry, const std::array<KingMoves, 2>& moves,
               std::array<Half, 2>& halves);

}  // namespace crownhead::endgame
