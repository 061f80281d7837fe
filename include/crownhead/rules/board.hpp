#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

namespace crownhead {

inline constexpr int min_board_size = 4;
inline constexpr int max_board_size = 12;
inline constexpr int max_start_rows = (max_board_size - 1) / 2;
inline constexpr int max_squares = max_board_size * max_board_size / 2;

enum class Side { white, black };

constexpr Side opponent(Side side) { return side == Side::white ? Side::black : Side::white; }
constexpr int index(Side side) { return static_cast<int>(side); }
constexpr const char* side_name(Side side) { return side == Side::white ? "White" : "Black"; }

/// A playing square by its standard number, from 1. Variants with algebraic notation are numbered
/// like International: 1 is at White's far left.
using Square = int;
inline constexpr Square no_square = 0;

/// Counted from 0 at White's near-left corner, a1. White's men move towards higher ranks.
struct Coordinates {
    int file;
    int rank;

    bool operator==(const Coordinates&) const = default;
};

/// Which squares are played on, and how they are numbered.
class Board {
public:
    /// Every second square, with moves along the diagonals. Numbers run along the ranks from
    /// White's far left, or, with `numbered_from_white`, from White's near right.
    constexpr Board(int size, bool a1_in_play, bool numbered_from_white)
        : Board(size, a1_in_play, numbered_from_white, false) {}

    /// Every square, with moves along the ranks and files.
    static constexpr Board orthogonal(int size) { return {size, true, false, true}; }

    /// The same kind of board in a size from `min_size` to `max_size`.
    constexpr Board resized(int size) const {
        return {size, a1_in_play_, numbered_from_white_, is_orthogonal_};
    }

    constexpr int size() const { return size_; }
    /// An orthogonal board needs room for its empty back rows, and must fit 64 bits.
    constexpr int min_size() const { return is_orthogonal_ ? 5 : min_board_size; }
    constexpr int max_size() const { return is_orthogonal_ ? 8 : max_board_size; }
    constexpr int square_count() const { return square_count_; }
    constexpr bool is_orthogonal() const { return is_orthogonal_; }
    constexpr bool a1_in_play() const { return a1_in_play_; }
    constexpr bool numbered_from_white() const { return numbered_from_white_; }

    /// How many rows behind the men are empty at the start.
    constexpr int empty_back_rows() const { return is_orthogonal_ ? 1 : 0; }
    /// These leave two empty rows in the middle, or three on an odd board.
    constexpr int usual_start_rows() const {
        return std::max((size_ - 2) / 2 - empty_back_rows(), 1);
    }
    constexpr int most_start_rows() const { return (size_ - 1) / 2 - empty_back_rows(); }

    constexpr Coordinates coordinates(Square square) const {
        return {places_[square] % row_width, places_[square] / row_width};
    }

    /// `no_square` for a place that is off the board or not played on.
    constexpr Square square_at(Coordinates at) const {
        const bool inside = at.file >= 0 && at.file < size_ && at.rank >= 0 && at.rank < size_;
        return inside ? squares_[at.rank * row_width + at.file] : no_square;
    }

    /// Whether a square is drawn dark. An orthogonal board is chequered too.
    constexpr bool is_dark(Square square) const {
        const auto [file, rank] = coordinates(square);
        return !is_orthogonal_ || (file + rank) % 2 == 0;
    }

    /// How many rows `square` lies from `side`'s own back row.
    constexpr int rows_advanced(Side side, Square square) const {
        const int rank = coordinates(square).rank;
        return side == Side::white ? rank : size_ - 1 - rank;
    }

    constexpr bool is_crowning_square(Side side, Square square) const {
        return rows_advanced(side, square) == size_ - 1;
    }

    bool operator==(const Board&) const = default;

private:
    static constexpr int row_width = 16;

    constexpr Board(int size, bool a1_in_play, bool numbered_from_white, bool is_orthogonal)
        : size_(size),
          a1_in_play_(a1_in_play),
          numbered_from_white_(numbered_from_white),
          is_orthogonal_(is_orthogonal) {
        for (int i = 0; i < size * size; ++i) {
            const int place = numbered_from_white ? size * size - 1 - i : i;
            const int file = place % size;
            const int rank = size - 1 - place / size;
            if (is_orthogonal || ((file + rank) % 2 == 0) == a1_in_play) {
                ++square_count_;
                places_[square_count_] = static_cast<std::uint8_t>(rank * row_width + file);
                squares_[places_[square_count_]] = static_cast<std::uint8_t>(square_count_);
            }
        }
    }

    int size_;
    bool a1_in_play_;
    bool numbered_from_white_;
    bool is_orthogonal_;
    int square_count_ = 0;
    std::array<std::uint8_t, max_squares + 1> places_{};
    std::array<std::uint8_t, std::size_t{row_width} * max_board_size> squares_{};
};

}  // namespace crownhead
