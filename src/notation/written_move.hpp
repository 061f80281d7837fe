#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "crownhead/rules/game.hpp"

// A move's text before any variant gives it a meaning, so that a game can be tried under several.
namespace crownhead {

struct WrittenSquare {
    static constexpr std::int8_t absent = -1;

    /// From 0 for `a`; absent from a numbered square.
    std::int8_t file = absent;
    /// The square's number or its rank; absent from the first square of `ed4`.
    std::int8_t number = absent;
    bool follows_capture_sign = false;

    bool lettered() const { return file != absent; }
    bool operator==(const WrittenSquare& other) const {
        return file == other.file && number == other.number;
    }
};

using WrittenMove = std::span<const WrittenSquare>;

/// An x with no squares, which stands for the capture that must be made.
inline bool is_lone_sign(WrittenMove written) { return written.size() == 1; }

/// Appends the squares of the move that `text` starts with, and returns its length in bytes. With
/// no move there it changes nothing and returns 0.
std::size_t scan_move(std::string_view text, std::vector<WrittenSquare>& squares);

/// Fills `moves` with the legal moves that `written` may mean, one for each effect. Returns whether
/// the text spells out every landing of the first of them, which then outranks the others.
bool find_matching_moves(const Game& game, WrittenMove written, std::vector<Move>& moves);

}  // namespace crownhead
