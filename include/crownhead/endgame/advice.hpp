#pragma once

#include <optional>
#include <vector>

#include "crownhead/endgame/database.hpp"

// Playing from the databases. A conversion is a capture, a man's move or the end of the game: each
// starts the count of kings' moves again, so the nearest one is the surest way to win.
namespace crownhead::endgame {

/// What the databases say of a legal move, for the side that makes it.
struct MoveValue {
    Move move;
    Outcome outcome = Outcome::draw;
    /// Plies up to and including the next conversion, from this move on. Nothing in a draw, or
    /// without the file of distances.
    std::optional<int> distance{};
    /// A win or loss in theory, but this game would be drawn by its count or by repetition.
    bool drawn_by_rule = false;
    /// For a drawing move: the opponent's replies, and how many of them lose.
    int replies = 0;
    int losing_replies = 0;

    Outcome outcome_in_game() const { return drawn_by_rule ? Outcome::draw : outcome; }
};

/// Negative when `a` is the better move, and 0 when the databases have no preference.
int compare_moves(const MoveValue& a, const MoveValue& b);

/// Every legal move, best first: the nearest win, the draw that leaves the opponent the most ways
/// to go wrong, the farthest loss. Among the best at an equal distance, the length of `best_line`
/// decides. Empty unless the databases know the outcome of every move.
std::vector<MoveValue> rank_moves(const Database& database, const Game& game);

/// The result for the side to move, where the databases prove it under the draw rules.
std::optional<Outcome> outcome_under_rules(const Database& database, const Game& game);

/// Best play by both sides: to the end of a won game, as far as there are distances, and for some
/// moves of a drawn one.
std::vector<Move> best_line(const Database& database, const Position& position);

}  // namespace crownhead::endgame
