#pragma once

#include <array>
#include <cstdint>

#include "crownhead/rules/bits.hpp"
#include "crownhead/rules/board.hpp"

// Where a board's squares lie in a bitboard. A piece moves along two axes, and `steps` has one step
// up each of them and then one step down each. `shift` moves every piece by one step, and may
// leave bits outside `squares`.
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
struct DiagonalGrid {
    using Bits = Word;
    static constexpr bool is_orthogonal = false;
    static constexpr int up_left = (Stride - 1) / 2;
    static constexpr int up_right = (Stride + 1) / 2;
    /// Steps to the next playing square on the same rank and on the same file.
    static constexpr int along_rank = 1;
    static constexpr int along_file = Stride;
    static constexpr std::array<int, 4> steps = {up_left, up_right, -up_left, -up_right};

    static constexpr int bit_at(Coordinates at) { return (Stride * at.rank + at.file) / 2; }
    static constexpr Bits shift(Bits bits, int step) { return shifted(bits, step); }
    static constexpr bool is_sideways(int /*step*/) { return false; }
};

/// Puts the square at (file, rank) on bit 8 * rank + file. No bit is spare, so a step along a rank
/// has to mask the file at its edge.
struct OrthogonalGrid {
    using Bits = Bits64;
    static constexpr bool is_orthogonal = true;
    static constexpr int along_rank = 1;
    static constexpr int along_file = 8;
    static constexpr std::array<int, 4> steps = {along_file, along_rank, -along_file, -along_rank};

    static constexpr int bit_at(Coordinates at) { return along_file * at.rank + at.file; }
    static constexpr Bits shift(Bits bits, int step) {
        constexpr Bits first_file = 0x0101010101010101;
        const Bits wrapped = step == along_rank ? first_file : first_file << 7;
        return shifted(bits, step) & ~(is_sideways(step) ? wrapped : 0);
    }
    /// Whether a step stays on its rank. A man of either side may take such a step both ways.
    static constexpr bool is_sideways(int step) {
        return step == along_rank || step == -along_rank;
    }
};

template <class Grid>
struct Layout : Grid {
    using Bits = typename Grid::Bits;
    static constexpr int bit_count = sizeof(Bits) * 8;

    explicit constexpr Layout(const Board& geometry) : board(geometry) {
        const int last = board.size() - 1;
        for (Square square = 1; square <= board.square_count(); ++square) {
            const auto [file, rank] = board.coordinates(square);
            const int index = Grid::bit_at({file, rank});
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

}  // namespace crownhead
