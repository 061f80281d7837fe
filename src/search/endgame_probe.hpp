#pragma once

#include <optional>

#include "endgame_root.hpp"
#include "endgame_scores.hpp"
#include "node_counter.hpp"

namespace crownhead {

/// One thread's way into the databases.
class EndgameProbe {
public:
    EndgameProbe() = default;
    explicit EndgameProbe(const EndgameRoot& root)
        : database_(root.database()),
          pieces_(database_ != nullptr ? database_->pieces() : 0),
          patience_(root.patience()),
          unguided_(root.unguided_outcome()) {}

    bool covers(const endgame::BitBoard& position) const {
        return count_bits(position.occupied()) <= pieces_;
    }

    /// For a covered position with no capture to make.
    std::optional<Outcome> outcome(const endgame::BitBoard& position, NodeCounter& counter) const {
        const auto outcome = database_->quiet_outcome(position, patience_);
        if (outcome) {
            counter.note_database_hit();
        } else {
            // The time may have gone on checking a file.
            counter.note_slow_node(512);
        }
        return outcome;
    }

    /// Whether `outcome`, `ply` deep, is the very result that the search has to find the way to.
    bool is_the_task(Outcome outcome, int ply) const {
        return unguided_ == (ply % 2 == 0 ? outcome : opposite(outcome));
    }

private:
    const endgame::Database* database_ = nullptr;
    int pieces_ = 0;
    endgame::Patience patience_ = endgame::Patience::wait;
    std::optional<Outcome> unguided_;
};

}  // namespace crownhead
