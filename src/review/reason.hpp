#pragma once

#include <span>

#include "crownhead/review/review.hpp"

// Plain words for what happens in a line. They name no colour, since hosts disagree on those.
namespace crownhead::review {

/// How the side to move wins material in a line, and keeps it.
struct Gain {
    /// The exchange that does it, as places in the line: its first move, and one past its last.
    std::size_t begin = 0;
    std::size_t end = 0;
    /// The pieces that change hands in that exchange.
    int given = 0;
    int taken = 0;
    /// Of the whole line so far.
    int net = 0;
    bool takes_king = false;
};

/// `debt` is the number of pieces that the side has just lost, and must first win back.
std::optional<Gain> find_gain(Game game, std::span<const Move> line, int debt = 0);

/// What the side to move achieves, such as "a two-for-one shot starting 19-15". Nothing when the
/// line shows no gain, no king and no end of the game.
std::optional<std::string> describe_success(const Game& game, std::span<const Move> line);

/// `game` stands before the move.
std::string reason_for_error(const Game& game, const MoveReview& move);
std::string reason_for_only_move(const Game& game, const MoveReview& move);

}  // namespace crownhead::review
