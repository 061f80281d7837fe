#pragma once

#include <array>
#include <cstdint>
#include <utility>

#include "crownhead/rules/bits.hpp"
#include "crownhead/rules/variant.hpp"

// Hot code is a template over a family of games. Each family has a `layout` and `rules`: constants
// for English, so that the compiler drops every other rule, and run-time values for the rest.
namespace crownhead {

/// Puts the square at (file, rank) on bit (Stride * rank + file) / 2. With an odd stride wider
/// than the board, each direction is one constant shift on every board size and colouring, and
/// unused bits between the ranks stop a step from wrapping round. English, from White's side:
///
///       32  33  34  35
///     27  28  29  30
///       23  24  25  26
///     18  19  20  21
///       14  15  16  17
///      9  10  11  12
///        5   6   7   8
///      0   1   2   3
template <class Word, int Stride>
struct Layout {
    using Bits = Word;
    static constexpr int bit_count = sizeof(Word) * 8;
    /// Steps towards Black's side; negate them for the opposite directions.
    static constexpr int up_left = (Stride - 1) / 2;
    static constexpr int up_right = (Stride + 1) / 2;
    /// Steps to the next playing square on the same rank and on the same file.
    static constexpr int along_rank = 1;
    static constexpr int along_file = Stride;

    explicit constexpr Layout(const Board& geometry) : board(geometry) {
        const int last = board.size() - 1;
        for (Square square = 1; square <= board.square_count(); ++square) {
            const auto [file, rank] = board.coordinates(square);
            const int index = (Stride * rank + file) / 2;
            const Bits bit = Bits{1} << index;
            bit_of[square] = static_cast<std::uint8_t>(index);
            square_of[index] = static_cast<std::uint8_t>(square);
            squares |= bit;
            ranks[rank] |= bit;
            long_diagonal |= file == rank || file + rank == last ? bit : 0;
        }
        crown_row = {ranks[last], ranks[0]};
    }

    Board board;
    Bits squares = 0;
    Bits long_diagonal = 0;
    /// By side: where its men are crowned.
    std::array<Bits, 2> crown_row{};
    std::array<Bits, max_board_size> ranks{};
    std::array<std::uint8_t, max_squares + 1> bit_of{};
    std::array<std::uint8_t, bit_count> square_of{};
};

/// The most different moves that a position may have. No board has over 288 plain moves.
inline constexpr int max_legal_moves = 512;

struct EnglishFamily {
    using Bits = Bits64;
    using BitLayout = Layout<Bits, 9>;
    static constexpr int max_moves = 128;
    static constexpr BitLayout layout{Board(8, true, false)};
    static constexpr Rules rules{};

    EnglishFamily() = default;
    explicit constexpr EnglishFamily(const Variant& /*variant*/) {}
};

template <class Word, int Stride>
struct ConfigurableFamily {
    using Bits = Word;
    using BitLayout = Layout<Bits, Stride>;
    static constexpr int max_moves = max_legal_moves;
    BitLayout layout;
    Rules rules;

    explicit ConfigurableFamily(const Variant& variant)
        : layout(variant.board), rules(variant.rules) {}
};

/// Any rules up to 10x10.
using GeneralFamily = ConfigurableFamily<Bits64, 13>;
/// 11x11 and 12x12. A stride of 13 would let a capture along a rank of 12 wrap round.
using WideFamily = ConfigurableFamily<Bits128, 15>;

/// Calls `action` with the fastest family that plays `variant`.
template <class Action>
auto with_family(const Variant& variant, Action&& action) {
    if (variant.rules == EnglishFamily::rules && variant.board == EnglishFamily::layout.board) {
        return std::forward<Action>(action)(EnglishFamily(variant));
    }
    if (variant.board.size() <= 10) {
        return std::forward<Action>(action)(GeneralFamily(variant));
    }
    return std::forward<Action>(action)(WideFamily(variant));
}

}  // namespace crownhead
