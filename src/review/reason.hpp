#pragma once

#include <span>

#include "crownhead/review/review.hpp"

// Describes what happens in a line. No phrase names a colour, since hosts disagree on those.
// annotation.cpp must recognise every phrase, so change both together.
namespace crownhead::review {

/// Long enough to hold a reason. Without a limit, a line that follows the game would run to its
/// end.
inline constexpr std::size_t longest_line = 24;

/// A phrase, and how many plies of its line show that it is true.
struct Claim {
    std::string text;
    std::size_t plies = 0;

    Claim with_prefix(const std::string& prefix) const { return {prefix + ' ' + text, plies}; }
};

/// Cuts a line to `longest_line` plies or fewer, but not in the middle of an exchange.
std::vector<Move> trim_line(const Game& start, std::vector<Move> line);

/// What the side to move achieves, such as "a two-for-one shot starting 19-15". Nothing when the
/// line shows no gain, no king and no end of the game.
std::optional<std::string> describe_success(const Game& game, std::span<const Move> line);

/// "the win of a man after" and every move up to the gain, for a line that will not be shown.
/// Nothing when the line shows no gain.
std::optional<Claim> quote_gain(const Game& game, std::span<const Move> line);

/// Gives a move that has a verdict its `reason` and `cited`. `game` stands before the move, and
/// `next_best` is the value of the best of the others.
void explain(const Game& game, MoveReview& move, const Value& next_best);

}  // namespace crownhead::review
