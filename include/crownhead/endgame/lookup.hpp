#pragma once

#include <limits>

#include "crownhead/endgame/database.hpp"
#include "crownhead/endgame/move_generator.hpp"

namespace crownhead::endgame {

/// Looks positions up, with a small search for what the files leave out: positions with a capture
/// pending, and every distance except that of a win by kings' moves.
class Lookup {
public:
    explicit Lookup(const Database& database, Patience patience = {})
        : database_(database), patience_(std::move(patience)), generator_(database.variant()) {}

    const MoveGenerator& generator() const { return generator_; }

    std::optional<Outcome> outcome(const BitBoard& board) const;
    /// Plies to conversion by way of a move that has `outcome` for its maker. Anything above `cap`
    /// may stand for a distance above it.
    std::optional<int> distance_by(const Successor& next, Outcome outcome,
                                   int cap = std::numeric_limits<int>::max()) const;
    /// Plies to conversion of a position that has `outcome`, a win or a loss, for the mover.
    std::optional<int> distance(const BitBoard& board, Outcome outcome) const;

    /// The plies to conversion of the longest win with this material, when the next conversion is
    /// all that a count could stand in the way of.
    std::optional<int> longest_if_safe_after(const BitBoard& board) const;

    /// Removes the moves that are not known to win.
    void keep_wins(std::vector<Successor>& moves) const;
    /// Of some winning moves of `board`, one that ends the game or has the nearest conversion.
    std::optional<Successor> nearest_win(const BitBoard& board,
                                         const std::vector<Successor>& wins) const;

private:
    std::optional<int> win_distance(const BitBoard& board) const;
    std::optional<int> loss_distance(const BitBoard& board, int cap) const;

    const Database& database_;
    Patience patience_;
    MoveGenerator generator_;
};

struct BoardHash {
    std::size_t operator()(const BitBoard& board) const {
        return static_cast<std::size_t>(hash_key(EnglishFamily(), board));
    }
};

/// Whether a position is small enough that captures could bring it into the databases.
bool is_within_reach(const Database& database, const Position& position);

}  // namespace crownhead::endgame
