#pragma once

#include "../solver/jump_tree.hpp"
#include "line_matrix.hpp"
#include "tables.hpp"

namespace crownhead::endgame {

/// A band's armies, and the trees of the captures that one material can make among them.
struct Victims {
    Armies armies;
    Material capturer{};
    /// One for each stretch of the lanes.
    std::vector<JumpTree> trees;
};

/// A unit with one side to move.
struct CornerHalf {
    int side = 0;
    const Armies* mover = nullptr;
    Victims* waiter = nullptr;
    /// A row for each army of the mover: the positions that the kings' moves have yet to decide.
    LineMatrix open;
    /// A row for each army of the waiter: where the mover fails, so far.
    LineMatrix fails;
    /// By strip of `fails`, a bit for each row: it has just changed.
    std::vector<Word> changed;
    /// Like `open`: the binary digits of the round that decided each position. It is left empty
    /// unless they are wanted, and must then start clear.
    std::vector<LineMatrix> round_digits;
};

/// What becomes of the positions without a capture.
enum class QuietPositions : std::uint8_t {
    solved,
    /// `open` has those in which the mover fails.
    given,
    left_out,
};

inline QuietPositions quiet_positions(const CornerPlan& plan, Layer layer, const CornerUnit& unit) {
    if ((plan.loaded & layer.bit()) != 0) {
        return QuietPositions::given;
    }
    return ((unit[0]->roles & unit[1]->roles).solved & layer.bit()) != 0 ? QuietPositions::solved
                                                                         : QuietPositions::left_out;
}

/// Whether `side` is the one that must force the end, which the other only has to avoid.
inline bool is_attacker(const CornerGoal& goal, int side) {
    return goal.to_win == (side == prover);
}

/// Fills in what captures and men's moves decide.
void start_half(const CornerTables& tables, QuietPositions quiet, CornerHalf& half);

/// Puts the positions in which the databases say that the mover fails into `open`. False when
/// the file turns out to be unsound.
bool load_half(const CornerTables& tables, CornerHalf& half);

/// Plays the kings' moves backwards, a round for each move of both sides, until nothing changes
/// or there have been `most_rounds`. Returns the rounds that changed something. A defender that
/// fails in round n is at most 2n plies from a conversion, and an attacker that succeeds 2n + 1.
int play_rounds(const CornerTables& tables, CornerHalf& attacker, CornerHalf& defender,
                int most_rounds);

}  // namespace crownhead::endgame
