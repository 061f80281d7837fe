#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "endgame_root.hpp"
#include "endgame_scores.hpp"
#include "node_counter.hpp"

namespace crownhead {

/// One thread's way into the databases.
class EndgameProbe {
public:
    EndgameProbe() = default;
    /// `repeated` are the positions of the game that would draw if they came again.
    EndgameProbe(const EndgameRoot& root, std::vector<endgame::BitBoard> repeated)
        : database_(root.database()),
          pieces_(database_ != nullptr ? database_->pieces() : 0),
          patience_(root.patience()),
          unguided_(root.unguided_outcome()),
          repeated_(std::move(repeated)),
          first_allowance_(root.proof_effort() / 4) {}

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

    /// Whether a win or loss in the tables stands under the draw rules. Unless it `matters`, only
    /// what takes no work is told.
    endgame::Verdict verdict(const endgame::BitBoard& position, Outcome outcome,
                             const DrawClock& clock, bool matters, NodeCounter& counter);

    /// Whether `outcome`, `ply` deep, is the very result that the search has to find the way to.
    bool is_unguided_result(Outcome outcome, int ply) const {
        return unguided_ == (ply % 2 == 0 ? outcome : opposite(outcome));
    }

private:
    const endgame::Database* database_ = nullptr;
    int pieces_ = 0;
    endgame::Patience patience_ = endgame::Patience::wait;
    std::optional<Outcome> unguided_;
    std::vector<endgame::BitBoard> repeated_;
    /// Made when first needed.
    std::unique_ptr<endgame::Prover> prover_;
    std::uint64_t first_allowance_ = 0;
    std::uint64_t least_allowance_ = 1;
};

}  // namespace crownhead
