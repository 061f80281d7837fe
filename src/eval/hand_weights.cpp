#include "crownhead/eval/hand_evaluation.hpp"

namespace crownhead {
namespace {

constexpr HandWeights short_kings{.king = 128,
                                  .first_king = 18,
                                  .back_row = 11,
                                  .central_man = 3,
                                  .edge_man = -2,
                                  .backed_man = 2,
                                  .early_advance = -2,
                                  .late_advance = 3,
                                  .runaway = {26, 20, 14},
                                  .safe_step = 3,
                                  .central_king = 8,
                                  .edge_king = -8,
                                  .lopsided = -2,
                                  .trade = 300};

constexpr HandWeights flying_kings{.king = 190,
                                   .first_king = 70,
                                   .back_row = 7,
                                   .central_man = 4,
                                   .edge_man = -4,
                                   .backed_man = 2,
                                   .early_advance = 0,
                                   .late_advance = 4,
                                   .runaway = {90, 60, 35},
                                   .safe_step = 2,
                                   .lopsided = -3,
                                   .trade = 150};

// Men start far from the crowning row, and a king that gets there sweeps whole ranks and files.
constexpr HandWeights orthogonal{.king = 260,
                                 .first_king = 90,
                                 .back_row = 3,
                                 .edge_man = 4,
                                 .backed_man = 2,
                                 .early_advance = 2,
                                 .late_advance = 6,
                                 .runaway = {160, 100, 50},
                                 .safe_step = 1,
                                 .lopsided = -2,
                                 .trade = 150};

// Shedding pieces early loses giveaway: the side with more of them has the spare moves, and feeds
// the rest to the opponent's last piece when it suits.
constexpr HandWeights giveaway{
    .man = 30, .king = 45, .edge_man = -4, .early_advance = -1, .late_advance = -2, .safe_step = 8};

}  // namespace

HandWeights hand_weights(const Rules& rules, const Board& board) {
    if (rules.goal == Goal::giveaway) {
        return giveaway;
    }
    if (board.is_orthogonal()) {
        return orthogonal;
    }
    HandWeights weights = rules.flying_kings ? flying_kings : short_kings;
    if (rules.flying_kings && board.size() > 8) {
        weights.king += 40;  // Longer diagonals.
    }
    if (rules.goal == Goal::first_king) {
        weights.runaway = {500, 300, 150};
        weights.back_row = 12;
    }
    return weights;
}

}  // namespace crownhead
