#pragma once

#include <optional>
#include <variant>
#include <vector>

#include "crownhead/endgame/slice.hpp"

namespace crownhead::endgame {

struct Successor {
    BitBoard board;
    BitMove<Bits64> move;
    /// A capture or a man's move.
    bool converts;
};

/// The move generator of a variant that can have databases, with its family hidden.
class Referee {
public:
    explicit Referee(const Variant& variant);

    /// The mover's result if the game is over, by anything but a drawing rule.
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
    Move spell_out(const BitBoard& board, const Successor& next) const;

private:
    std::variant<EnglishFamily, GeneralFamily> family_;
};

}  // namespace crownhead::endgame
