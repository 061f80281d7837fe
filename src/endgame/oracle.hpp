#pragma once

#include <limits>

#include "crownhead/endgame/database.hpp"
#include "referee.hpp"

namespace crownhead::endgame {

/// Works out, by a little search, what the files leave out: positions with a capture pending, and
/// every distance but that of a win by kings' moves. The database must not be empty.
class Oracle {
public:
    explicit Oracle(const Database& database, Patience patience = Patience::wait)
        : database_(database), patience_(patience), referee_(database.variant()) {}

    const Referee& referee() const { return referee_; }

    std::optional<Outcome> outcome(const BitBoard& board) const;
    /// Plies to conversion by way of a move that has `outcome` for its maker. Anything above `cap`
    /// may stand for a distance above it.
    std::optional<int> distance_by(const Successor& next, Outcome outcome,
                                   int cap = std::numeric_limits<int>::max()) const;
    /// Plies to conversion of a position that has `outcome`, a win or a loss, for the mover.
    std::optional<int> distance(const BitBoard& board, Outcome outcome) const;

private:
    std::optional<int> win_distance(const BitBoard& board) const;
    std::optional<int> loss_distance(const BitBoard& board, int cap) const;

    const Database& database_;
    Patience patience_;
    Referee referee_;
};

/// Whether a position is small enough that captures could bring it into the databases.
bool is_within_reach(const Database& database, const Position& position);

}  // namespace crownhead::endgame
