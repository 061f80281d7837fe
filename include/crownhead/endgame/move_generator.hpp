#pragma once

#include <optional>
#include <variant>
#include <vector>

#include "crownhead/endgame/slice.hpp"

namespace crownhead::endgame {

/// A legal move, and the position after it.
struct Successor {
    BitBoard board;
    BitMove<Bits64> move;
    /// Whether it is a capture or a man's advance.
    bool converts;
};

/// The rules of a variant that can have databases, behind one type for all of its families.
class MoveGenerator {
public:
    explicit MoveGenerator(const Variant& variant);

    /// The mover's result if the game is over, by anything but a count or repetition.
    std::optional<Outcome> final_outcome(const BitBoard& board) const;
    bool must_capture(const BitBoard& board) const;
    /// Replaces `list` with the positions that the legal moves lead to. It is left empty when there
    /// are more captures than can be listed.
    void expand(const BitBoard& board, std::vector<Successor>& list) const;
    std::vector<Successor> successors(const BitBoard& board) const;

    BitBoard board_of(const Position& position) const;
    Position position_of(const BitBoard& board) const;
    /// The position after a legal move.
    Successor play(const BitBoard& board, const Move& move) const;
    DrawClock advance(const DrawClock& clock, const BitBoard& board, const Successor& next) const;
    /// The positions of `game` that would draw by repetition if they came again.
    std::vector<BitBoard> repeated_boards(const Game& game) const;
    /// The move in standard squares.
    Move move_of(const BitBoard& board, const Successor& next) const;

private:
    std::variant<EnglishFamily, GeneralFamily, OrthogonalFamily> family_;
};

}  // namespace crownhead::endgame
