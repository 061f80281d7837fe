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
    Analyst(Engine& engine, std::uint64_t nodes, Listener listener)
        : engine_(engine), nodes_(nodes), listener_(std::move(listener)) {
        engine_.new_game();
    }

    /// The best of `moves`, or of all the legal ones if that is empty.
    Line best(const Game& game, const std::vector<Move>& moves = {},
              std::optional<int> depth = {}) {
        return search(game, {.depth = depth, .nodes = nodes_, .only_moves = moves});
    }
    /// Like `best`, but plays the line on and then searches back along it. That sees much further
    /// than one search of the same cost, which is about 16 times that of `best`.
    Line best_in_depth(Game game, const std::vector<Move>& moves = {});
    /// The value of `move` after quick searches have played on from it for both sides, until the
    /// result is proven or for at most 60 plies.
    Value play_out(Game game, const Move& move);

    std::uint64_t nodes() const { return nodes_; }

private:
    Line search(const Game& game, Limits limits);

    Engine& engine_;
    std::uint64_t nodes_;
    Listener listener_;
};

/// A verdict of hindsight, checked by searches that know nothing of how the game went on.
struct Confirmation {
    /// The chances that the move gives up.
    double lost = 0;
    Line played{};
};

/// Compares `move` with `alternative`, the best of the others. Unless the move plainly loses, it is
/// a mistake only if the results also differ when both moves are played out.
Confirmation confirm_error(Analyst& analyst, const Game& game, const Move& move,
                           const Line& alternative, Verdict by_hindsight);

/// The best few other moves, if they all fail for reasons that are not obvious. Otherwise none.
std::vector<Line> confirm_only_move(Analyst& analyst, const Game& game, const Move& move,
                                    const Value& hindsight);

}  // namespace crownhead::review
