#pragma once

#include "crownhead/review/review.hpp"

namespace crownhead::review {

inline Value value_of(const Line& line) { return {line.score, line.outcome}; }

/// The legal moves other than `move`.
std::vector<Move> alternatives_to(const Game& game, const Move& move);

/// Asks an engine about one position. It clears the transposition table first, so its answers do
/// not depend on what the engine did before.
class Analyst {
public:
    Analyst(Engine& engine, std::uint64_t nodes, Listener listener = {});

    /// The best of `moves`, or of all the legal ones if that is empty.
    Line best(const Game& game, const std::vector<Move>& moves = {});
    /// Like `best`, but plays the line on and then searches back along it. That sees much further
    /// than one search of the same cost, which is about 16 times that of `best`.
    Line best_in_depth(Game game, const std::vector<Move>& moves = {});
    /// The value of the best of `moves` in a search of only `depth` plies.
    Value shallow_value(const Game& game, const std::vector<Move>& moves, int depth);
    /// The value of `move` after quick searches have played on from it for both sides, until the
    /// result is proven or for at most 60 plies.
    Value play_out(Game game, const Move& move);

    std::uint64_t nodes() const { return nodes_; }

private:
    Line search(const Game& game, const std::vector<Move>& moves, std::uint64_t nodes);

    Engine& engine_;
    std::uint64_t nodes_;
    Listener listener_;
};

}  // namespace crownhead::review
