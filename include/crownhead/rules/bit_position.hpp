#pragma once

#include <cassert>
#include <cstdint>

#include "crownhead/rules/family.hpp"
#include "crownhead/rules/position.hpp"

namespace crownhead {

/// The king that a side moved last, and how often in a row. Only for `Rules::king_run_limit`.
struct KingRun {
    std::uint8_t bit = 0;
    std::uint8_t length = 0;

    bool operator==(const KingRun&) const = default;
};

/// A position in bitboards, seen from the side to move. Making a move copies it.
template <class Bits>
struct BitPosition {
    Bits mine = 0;
    Bits theirs = 0;
    /// The kings of both sides.
    Bits kings = 0;
    Side turn = Side::white;
    KingRun my_run{};
    KingRun their_run{};

    Bits occupied() const { return mine | theirs; }
    Bits pieces_of(Side side) const { return side == turn ? mine : theirs; }
    /// The same board with the other side to move.
    BitPosition passed() const { return {theirs, mine, kings, opponent(turn), their_run, my_run}; }

    /// For hot loops. `=` copies in wide words, and a processor stalls when it has to read one
    /// from several narrow stores that it has just made.
    void assign(const BitPosition& other) {
        mine = other.mine;
        theirs = other.theirs;
        kings = other.kings;
        turn = other.turn;
        my_run = other.my_run;
        their_run = other.their_run;
    }

    bool operator==(const BitPosition&) const = default;
};

/// A move by bit indices. It has no default values, so that a list of them costs nothing to make.
template <class Bits>
struct BitMove {
    Bits captured;
    std::uint8_t from;
    std::uint8_t to;
    /// A man was crowned on the way, wherever it stopped.
    bool crowned_on_the_way;

    bool operator==(const BitMove&) const = default;
};

template <class Family>
using PositionOf = BitPosition<typename Family::Bits>;
template <class Family>
using MoveOf = BitMove<typename Family::Bits>;

template <class Family>
typename Family::Bits empty_squares(const Family& family, const PositionOf<Family>& position) {
    return family.layout.squares ^ position.occupied();
}

/// Whether a move is a capture or takes a man forward, so that no earlier position can come again.
template <class Family>
bool is_conversion(const Family& /*family*/, const PositionOf<Family>& position,
                   const MoveOf<Family>& move) {
    return move.captured != 0 || !(has_bit(position.kings, move.from) ||
                                   Family::BitLayout::is_sideways(move.to - move.from));
}

/// The position after a legal move.
template <class Family>
PositionOf<Family> make_move(const Family& family, const PositionOf<Family>& position,
                             const MoveOf<Family>& move) {
    using Bits = typename Family::Bits;
    const Bits from = Bits{1} << move.from;
    const Bits to = Bits{1} << move.to;
    assert((position.mine & from) != 0 && (move.captured & ~position.theirs) == 0);
    // A capture may go round in a circle, or end where a victim stood.
    assert(((empty_squares(family, position) | move.captured) & to) != 0 ||
           (to == from && move.captured != 0));
    const bool was_king = (position.kings & from) != 0;
    const bool crowned = family.rules.crowns_in_mid_capture && move.crowned_on_the_way;
    // A man that only goes forward never stops on its own back row.
    const Bits crown_row = Family::BitLayout::is_orthogonal || family.rules.men_capture_backward
                               ? family.layout.crown_row[index(position.turn)]
                               : family.layout.crown_row[0] | family.layout.crown_row[1];

    PositionOf<Family> next;
    next.mine = position.theirs ^ move.captured;
    next.theirs = position.mine ^ from ^ to;
    next.kings = (position.kings & ~(from | move.captured)) |
                 (to & (crown_row | mask_if<Bits>(was_king || crowned)));
    next.turn = opponent(position.turn);
    if (family.rules.king_run_limit != 0) {
        if (!has_bit(move.captured, position.their_run.bit) && (next.mine & ~next.kings) != 0) {
            next.my_run = position.their_run;
        }
        if (was_king && move.captured == 0 && (position.mine & ~position.kings) != 0) {
            const int before = position.my_run.bit == move.from ? position.my_run.length : 0;
            next.their_run = {move.to, static_cast<std::uint8_t>(before + 1)};
        }
    }
    return next;
}

/// Multiplies to 128 bits and folds the halves, which spreads every input bit over the result.
constexpr std::uint64_t fold_product(std::uint64_t a, std::uint64_t b) {
    const Bits128 product = full_product(a, b);
    return static_cast<std::uint64_t>(product) ^ static_cast<std::uint64_t>(product >> 64);
}

/// All of a position but its pieces, in 25 bits.
template <class Family>
std::uint64_t turn_and_runs(const Family& family, const PositionOf<Family>& position) {
    std::uint64_t state = index(position.turn);
    if (family.rules.king_run_limit != 0) {
        state |= position.my_run.bit << 1 | position.my_run.length << 9 |
                 position.their_run.bit << 13 | position.their_run.length << 21;
    }
    return state;
}

/// A 64-bit key for hash tables and repetitions. A few multiplications cost less than keeping a
/// Zobrist key through chains of captures.
template <class Family>
std::uint64_t hash_key(const Family& family, const PositionOf<Family>& position) {
    const auto mix = [](typename Family::Bits bits, std::uint64_t factor) {
        std::uint64_t key = fold_product(static_cast<std::uint64_t>(bits), factor);
        if constexpr (sizeof(bits) > 8) {
            key = fold_product(key, factor) ^
                  fold_product(static_cast<std::uint64_t>(bits >> 64), ~factor + 2);
        }
        return key;
    };
    const std::uint64_t sum =
        mix(position.mine, 0x9e3779b97f4a7c15) + mix(position.theirs, 0xc2b2ae3d27d4eb4f) +
        mix(position.kings, 0xd6e8feb86659fd93) + turn_and_runs(family, position);
    return fold_product(sum, 0xa0761d6478bd642f);
}

template <class Family>
PositionOf<Family> to_bits(const Family& family, const Position& position) {
    using Bits = typename Family::Bits;
    PositionOf<Family> bits;
    bits.turn = position.turn;
    for (Square square = 1; square <= family.layout.board.square_count(); ++square) {
        const Piece piece = position[square];
        if (piece != Piece::none) {
            const Bits bit = Bits{1} << family.layout.bit_of[square];
            (belongs_to(piece, position.turn) ? bits.mine : bits.theirs) |= bit;
            bits.kings |= is_king(piece) ? bit : 0;
        }
    }
    for (const Side side : {Side::white, Side::black}) {
        const auto [square, length] = position.counters.runs[index(side)];
        if (family.rules.king_run_limit != 0 && length != 0 && position[square] == king_of(side) &&
            position.count(man_of(side)) != 0) {
            KingRun& run = side == position.turn ? bits.my_run : bits.their_run;
            run = KingRun{family.layout.bit_of[square], length};
        }
    }
    return bits;
}

template <class Family>
Position from_bits(const Family& family, const PositionOf<Family>& bits) {
    Position position;
    position.turn = bits.turn;
    for (const Side side : {Side::white, Side::black}) {
        for (auto pieces = bits.pieces_of(side); pieces != 0;) {
            const int bit = take_bit(pieces);
            position[family.layout.square_of[bit]] =
                has_bit(bits.kings, bit) ? king_of(side) : man_of(side);
        }
        if (const KingRun run = side == bits.turn ? bits.my_run : bits.their_run; run.length != 0) {
            position.counters.runs[index(side)] = {family.layout.square_of[run.bit], run.length};
        }
    }
    return position;
}

/// Converts a legal move of `position` to bits.
template <class Family>
MoveOf<Family> to_bits(const Family& family, const PositionOf<Family>& position, const Move& move) {
    using Bits = typename Family::Bits;
    const auto& layout = family.layout;
    MoveOf<Family> bits{0, layout.bit_of[move.from()], layout.bit_of[move.to()], false};
    for (const Square victim : move.captured) {
        bits.captured |= Bits{1} << layout.bit_of[victim];
    }
    if (family.rules.crowns_in_mid_capture && move.is_capture() &&
        !has_bit(position.kings, bits.from)) {
        for (const Square stop : move.path) {
            bits.crowned_on_the_way |= layout.board.is_crowning_square(position.turn, stop);
        }
    }
    return bits;
}

}  // namespace crownhead
