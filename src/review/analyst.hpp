#pragma once

#include "crownhead/review/review.hpp"

namespace crownhead::review {

inline Value value_of(const Line& line) { return {line.score, line.outcome}; }

/// The legal moves other than `move`.
std::vector<Move> rivals_of(const Game& game, const Move& move);

/// Asks an engine about one position. It starts with an empty memory, so its answers do not depend
/// on what the engine did before.
class Analyst {
public:
    Analyst(Engine& engine, std::uint64_t nodes, Listener listener = {});

    /// The best of `moves`, or of all the legal ones if that is empty.
    Line best(const Game& game, const std::vector<Move>& moves = {});
    /// The same, by playing the line on and then working back along it. That sees much further
    /// than one search of the same cost, which is about 16 times that of `best`.
    Line best_in_depth(Game game, const std::vector<Move>& moves = {});
    /// What the best of `moves` seems to be worth to someone who looks `depth` plies ahead.
    Value glance(const Game& game, const std::vector<Move>& moves, int depth);
    /// What `move` comes to when quick searches play on from it, for both sides, until the result
    /// is proven or the play has gone on for long.
    Value play_out(Game game, const Move& move);

    std::uint64_t nodes() const { return nodes_; }

private:
    Line search(const Game& game, const std::vector<Move>& moves, std::uint64_t nodes);

    Engine& engine_;
    std::uint64_t nodes_;
    Listener listener_;
};

}  // namespace crownhead::review
