#pragma once

#include <span>

#include "crownhead/review/review.hpp"

// Describes what happens in a line. No phrase names a colour, since hosts disagree on those.
// earlier_review.cpp must recognise every phrase, so change both together.
namespace crownhead::review {

/// Long enough to hold a reason. Without a limit, a line that follows the game would run to its
/// end.
inline constexpr std::size_t longest_line = 24;

/// The pieces that one side has taken, less those that it has lost.
struct Material {
    int pieces = 0;
    /// Those of them that were kings.
    int kings = 0;
};

/// How the side to move wins material in a line, and keeps it to the line's end.
struct Gain {
    /// The exchange that does it, as places in the line: its first move, and one past its last.
    std::size_t begin = 0;
    std::size_t end = 0;
    /// The pieces that change hands in that exchange.
    int given = 0;
    int taken = 0;
    /// Of the whole line so far.
    Material net{};
};

std::optional<Gain> find_gain(const Game& game, std::span<const Move> line);

/// Cuts a line to `longest_line` plies or fewer, but not in the middle of an exchange.
std::vector<Move> trim_line(const Game& start, std::vector<Move> line);

/// What the side to move achieves, such as "a two-for-one shot starting 19-15". Nothing when the
/// line shows no gain, no king and no end of the game.
std::optional<std::string> describe_success(const Game& game, std::span<const Move> line);

/// "the win of a man after" and every move up to the gain, for a line that will not be shown.
std::string quote_gain(const Game& game, std::span<const Move> line);

/// Gives a move that has a verdict its `reason` and `cited`. `game` stands before the move, and
/// `next_best` is the value of the best of the others.
void explain(const Game& game, MoveReview& move, const Value& next_best);

}  // namespace crownhead::review
