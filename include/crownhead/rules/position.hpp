#pragma once

#include <algorithm>
#include <array>
#include <cassert>
#include <cstdint>
#include <initializer_list>

#include "crownhead/rules/board.hpp"
#include "crownhead/rules/counters.hpp"

// Positions and moves as everything outside the hot code sees them: by standard square numbers.
namespace crownhead {

enum class Piece : std::uint8_t { none, white_man, black_man, white_king, black_king };

constexpr Piece man_of(Side side) { return static_cast<Piece>(1 + index(side)); }
constexpr Piece king_of(Side side) { return static_cast<Piece>(3 + index(side)); }
constexpr bool is_king(Piece piece) { return piece >= Piece::white_king; }
constexpr bool belongs_to(Piece piece, Side side) {
    return piece == man_of(side) || piece == king_of(side);
}

constexpr Side owner_of(Piece piece) {
    assert(piece != Piece::none);
    return belongs_to(piece, Side::white) ? Side::white : Side::black;
}

struct Position {
    Side turn = Side::white;
    /// Indexed by square number, so the first is unused.
    std::array<Piece, max_squares + 1> pieces{};
    Counters counters{};

    Piece& operator[](Square square) { return pieces[square]; }
    Piece operator[](Square square) const { return pieces[square]; }

    int count(Piece piece) const {
        return static_cast<int>(std::count(pieces.begin(), pieces.end(), piece));
    }
    int count(Side side) const { return count(man_of(side)) + count(king_of(side)); }
    int piece_count() const { return count(Side::white) + count(Side::black); }

    /// The board and the turn alone, as if they had just been set up.
    Position without_counters() const { return {turn, pieces}; }

    /// The same board and turn, however they were reached.
    bool operator==(const Position& other) const {
        return turn == other.turn && pieces == other.pieces;
    }
};

/// A short list of squares that needs no allocation.
class SquareList {
public:
    static constexpr int capacity = max_squares;

    SquareList() = default;
    SquareList(std::initializer_list<Square> squares) {
        for (const Square square : squares) {
            push_back(square);
        }
    }

    /// Throws std::out_of_range when the list is full.
    void push_back(Square square) {
        squares_.at(size_) = static_cast<std::uint8_t>(square);
        ++size_;
    }

    int size() const { return size_; }
    bool empty() const { return size_ == 0; }
    Square operator[](int i) const {
        assert(i >= 0 && i < size_);
        return squares_[i];
    }
    Square front() const { return (*this)[0]; }
    Square back() const { return (*this)[size_ - 1]; }
    const std::uint8_t* begin() const { return squares_.data(); }
    const std::uint8_t* end() const { return begin() + size_; }

    bool contains(Square square) const { return std::find(begin(), end(), square) != end(); }
    /// The same squares in any order.
    bool same_set(const SquareList& other) const {
        return std::is_permutation(begin(), end(), other.begin(), other.end());
    }
    bool operator==(const SquareList& other) const {
        return std::equal(begin(), end(), other.begin(), other.end());
    }

private:
    std::array<std::uint8_t, capacity> squares_{};
    std::uint8_t size_ = 0;
};

/// A whole move. A capture is its path: two captures can share both ends.
struct Move {
    /// The start, then each landing square. A flying king that jumps on in the same direction is
    /// taken to land right behind the first victim, unless `Rules::every_landing_is_a_path`.
    SquareList path;
    /// The victim of each jump, in order; empty for a plain move.
    SquareList captured;

    Square from() const { return path.front(); }
    Square to() const { return path.back(); }
    bool is_capture() const { return !captured.empty(); }

    /// Same ends and same victims, such as the two ways round a circular capture.
    bool same_effect(const Move& other) const {
        return from() == other.from() && to() == other.to() && captured.same_set(other.captured);
    }
    bool operator==(const Move&) const = default;
};

}  // namespace crownhead
