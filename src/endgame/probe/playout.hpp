#pragma once

#include <optional>
#include <vector>

#include "crownhead/endgame/prover.hpp"
#include "lookup.hpp"

namespace crownhead::endgame {

/// How many of `replies` lose for the side that makes them.
int count_losing(const Lookup& lookup, const std::vector<Successor>& replies);

/// Plays best moves for both sides. It does not stop for a draw by rule.
class Playout {
public:
    /// With a `prover`, a side departs from the best distance where the draw counts favour another
    /// move.
    Playout(const Lookup& lookup, const BitBoard& start, Prover* prover = nullptr,
            const DrawClock& clock = {});

    bool is_over() const { return lookup_.generator().final_outcome(now()).has_value(); }
    int plies() const { return static_cast<int>(line_.size()); }
    std::vector<Move> moves() const;

private:
    using Choice = std::optional<Successor>;

    const BitBoard& now() const { return line_.empty() ? start_ : line_.back().board; }
    Choice choose(Outcome outcome) const;
    void keep_best_by_counts(std::vector<Successor>& list, Outcome outcome) const;
    Choice nearest_win(const std::vector<Successor>& wins) const;
    Choice farthest_loss(const std::vector<Successor>& losses) const;
    Choice best_draw(const std::vector<Successor>& draws) const;

    const Lookup& lookup_;
    BitBoard start_;
    Prover* prover_;
    DrawClock clock_;
    std::vector<Successor> line_;
};

}  // namespace crownhead::endgame
