#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "crownhead/notation/packed_line.hpp"

// Descriptions that fit many positions. Each `parse` throws an Error that names the cause.
namespace crownhead {

/// The same for the other player: turned round, with the colours swapped.
Position mirrored(const Board& board, const Position& position);
Move mirrored(const Board& board, const Move& move);

/// These pieces here, these squares empty, and the rest free.
class BoardPattern {
public:
    /// As a FEN, in which the turn and each list may be left out, and `E` lists empty squares:
    /// `W22,K23:B14:E17,18`.
    static BoardPattern parse(const Variant& variant, std::string_view text, bool mirror);

    bool matches(const PieceSets& position) const {
        return (position.pieces[0] & named_) == wanted_.pieces[0] &&
               (position.pieces[1] & named_) == wanted_.pieces[1] &&
               (position.kings & named_) == wanted_.kings &&
               (!names_turn_ || position.turn == wanted_.turn);
    }

private:
    PieceSets wanted_;
    Bits128 named_ = 0;
    bool names_turn_ = false;
};

/// What each side has.
class MaterialFilter {
public:
    /// White's and then Black's, as `2m1k-3k` or, for pieces of any kind, as `4-3`.
    static MaterialFilter parse(std::string_view text, bool mirror);

    bool matches(const PieceSets& position) const;

private:
    static constexpr int any_kind = -1;

    struct Army {
        int pieces = 0;
        /// Unless it is `any_kind`, so many of them are kings.
        int kings = any_kind;
    };

    static std::optional<Army> read_army(std::string_view text);

    std::array<Army, 2> armies_{};
};

}  // namespace crownhead
