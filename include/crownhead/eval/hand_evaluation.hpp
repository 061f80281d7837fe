#pragma once

#include <algorithm>
#include <array>
#include <cstdlib>

#include "crownhead/rules/generate.hpp"
#include "crownhead/rules/score.hpp"

namespace crownhead {

/// The worth of each feature, in hundredths of a man.
struct HandWeights {
    int man = 100;
    int king = 0;
    /// For having a king at all: the first one is the one that gets behind the enemy's men.
    int first_king = 0;
    /// A man on its own back row, while the opponent has men to keep out.
    int back_row = 0;
    int central_man = 0;
    int edge_man = 0;
    /// A man with a friend right behind or beside it, which bars a jump.
    int backed_man = 0;
    /// For each row that a man has advanced, on a full and on an empty board. Early on, moves in
    /// hand are worth more than ground.
    int early_advance = 0;
    int late_advance = 0;
    /// A man that nothing can stop from crowning in one, two or three moves.
    std::array<int, 3> runaway{};
    /// A step to a square that no enemy piece touches.
    int safe_step = 0;
    int central_king = 0;
    int edge_king = 0;
    /// For each man more on one wing than on the other.
    int lopsided = 0;
    /// Scales a lead in material up as pieces come off, so that the side ahead trades.
    int trade = 0;
};

/// Weights that suit the kind of game: short kings, flying kings, an orthogonal board, a race to
/// crown, or giveaway.
HandWeights hand_weights(const Rules& rules, const Board& board);

/// A hand-written evaluation for any variant and board. Every term is a few operations on whole
/// bitboards, and the same for both sides.
template <class Family>
class HandEvaluation {
public:
    using Bits = typename Family::Bits;
    static constexpr bool sees_threats = false;

    explicit HandEvaluation(const Family& family)
        : family_(family), weights_(hand_weights(family.rules, family.layout.board)) {
        const Board& board = family.layout.board;
        for (Square square = 1; square <= board.square_count(); ++square) {
            mark_regions(board, square, Bits{1} << family.layout.bit_of[square]);
        }
        const int full = L::is_orthogonal ? 2 * board.size() * board.usual_start_rows()
                                          : board.square_count() - board.size();
        for (int pieces = 0; pieces <= max_squares; ++pieces) {
            const int gone = std::max(full - pieces, 0);
            const int span = weights_.late_advance - weights_.early_advance;
            advance_[pieces] = unit * weights_.early_advance + unit * span * gone / full;
            trade_[pieces] = unit * weights_.trade / (pieces + 2);
        }
    }

    [[gnu::always_inline]] Score score(const PositionOf<Family>& position) const {
        const Bits white = position.pieces_of(Side::white);
        const Bits black = position.pieces_of(Side::black);
        const Bits empty = empty_squares(family_, position);
        const Terms w = terms_of<Side::white>(white, black, position.kings, empty);
        const Terms b = terms_of<Side::black>(black, white, position.kings, empty);

        const int pieces = count_bits(white | black);
        const int lead = w.material - b.material;
        const int scaled = (w.advance - b.advance) * advance_[pieces] + lead * trade_[pieces] / 100;
        const int total = lead + w.placement - b.placement + scaled / unit;
        return std::clamp(position.turn == Side::white ? total : -total, -max_estimate,
                          max_estimate);
    }

private:
    using L = typename Family::BitLayout;
    /// The fixed-point scale of the weights that depend on the number of pieces.
    static constexpr int unit = 16;

    struct Terms {
        int material;
        int advance;
        int placement;
    };

    void mark_regions(const Board& board, Square square, Bits bit) {
        const auto [file, rank] = board.coordinates(square);
        const int last = board.size() - 1;
        const int from_side = std::min(file, last - file);
        const int from_end = std::min(rank, last - rank);
        const int margin = (board.size() - 3) / 2;
        centre_ |= from_side >= margin && from_end >= margin ? bit : 0;
        sides_ |= from_side == 0 ? bit : 0;
        rim_ |= from_side == 0 || from_end == 0 ? bit : 0;
        left_ |= 2 * file < last - 1 ? bit : 0;
        right_ |= 2 * file > last + 1 ? bit : 0;
        for (const Side side : {Side::white, Side::black}) {
            const int rows = board.rows_advanced(side, square);
            // The man in the single corner guards nothing that its neighbour does not.
            guards_[index(side)] |= rows == board.empty_back_rows() && from_side != 0 ? bit : 0;
            for (int digit = 0; digit < 4; ++digit) {
                row_digits_[index(side)][digit] |= (rows >> digit & 1) != 0 ? bit : 0;
            }
        }
    }

    template <Side side>
    static Bits ahead(Bits bits, int step) {
        return L::shift(bits, side == Side::white ? step : -step);
    }

    /// One step nearer to the crowning row.
    template <Side side>
    static Bits ahead(Bits bits) {
        return ahead<side>(bits, L::steps[0]) |
               (L::is_orthogonal ? 0 : ahead<side>(bits, L::steps[1]));
    }

    static Bits beside(Bits bits) {
        return L::is_orthogonal ? L::shift(bits, L::along_rank) | L::shift(bits, -L::along_rank)
                                : 0;
    }

    template <Side side>
    Terms terms_of(Bits own, Bits enemy, Bits all_kings, Bits empty) const {
        constexpr Side other = opponent(side);
        const Bits men = own & ~all_kings;
        const Bits kings = own & all_kings;
        const Bits safe =
            empty & ~(ahead<other>(enemy) | beside(enemy) | ahead<side>(enemy & all_kings));

        Terms sum{weights_.man * count_bits(men), 0, 0};
        for (int digit = 0; digit < 4; ++digit) {
            sum.advance += count_bits(men & row_digits_[index(side)][digit]) << digit;
        }
        const Bits guards = men & guards_[index(side)] & mask_if<Bits>((enemy & ~all_kings) != 0);
        sum.placement =
            weights_.back_row * count_bits(guards) +
            weights_.central_man * count_bits(men & centre_) +
            weights_.edge_man * count_bits(men & sides_) +
            weights_.backed_man * (count_bits(men & ahead<side>(men, L::steps[0])) +
                                   count_bits(men & ahead<side>(men, L::steps[1]))) +
            weights_.lopsided * std::abs(count_bits(men & left_) - count_bits(men & right_)) +
            weights_.safe_step * count_bits((ahead<side>(own) | ahead<other>(kings)) & safe) +
            runaways<side>(men, empty, safe);
        if (all_kings != 0) {
            sum.material += weights_.king * count_bits(kings);
            sum.placement += (kings != 0 ? weights_.first_king : 0) +
                             weights_.central_king * count_bits(kings & centre_) +
                             weights_.edge_king * count_bits(kings & rim_);
        }
        return sum;
    }

    /// Works back from the crowning row through squares where a man cannot be met.
    template <Side side>
    int runaways(Bits men, Bits empty, Bits safe) const {
        int total = 0;
        Bits open = family_.layout.crown_row[index(side)] & empty;
        for (const int weight : weights_.runaway) {
            const Bits before = ahead<opponent(side)>(open);
            total += weight * count_bits(men & before);
            open = before & safe;
        }
        return total;
    }

    Family family_;
    HandWeights weights_;
    Bits centre_ = 0;
    Bits sides_ = 0;
    Bits rim_ = 0;
    Bits left_ = 0;
    Bits right_ = 0;
    std::array<Bits, 2> guards_{};
    /// By side: the squares whose count of rows advanced has each binary digit set.
    std::array<std::array<Bits, 4>, 2> row_digits_{};
    /// By the number of pieces on the board.
    std::array<int, max_squares + 1> advance_{};
    std::array<int, max_squares + 1> trade_{};
};

}  // namespace crownhead
