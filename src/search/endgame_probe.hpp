#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "endgame_root.hpp"
#include "endgame_scores.hpp"
#include "node_counter.hpp"

namespace crownhead {

/// Probes the databases for one search thread.
class EndgameProbe {
public:
    EndgameProbe() = default;
    /// `repeated` are the positions of the game that would draw if they came again.
    EndgameProbe(const EndgameRoot& root, std::vector<endgame::BitBoard> repeated)
        : database_(root.database()),
          pieces_(database_ != nullptr ? database_->pieces() : 0),
          file_check_(root.file_check()),
          unguided_(root.unguided_outcome()),
          repeated_(std::move(repeated)),
          first_allowance_(root.proof_effort() / 4) {}

    bool covers(const endgame::BitBoard& position) const {
        return count_bits(position.occupied()) <= pieces_;
    }

    /// For a covered position with no capture to make.
    std::optional<Outcome> outcome(const endgame::BitBoard& position, NodeCounter& counter) const {
        const auto outcome = database_->quiet_outcome(position, file_check_);
        if (outcome) {
            counter.note_database_hit();
        } else {
            // The time may have gone on checking a file.
            counter.note_slow_node(512);
        }
        return outcome;
    }

    /// Whether a win or loss in the tables stands under the draw rules. Without `needs_proof`, the
    /// verdict is unknown unless it takes no search.
    endgame::Verdict verdict(const endgame::BitBoard& position, Outcome outcome,
                             const DrawClock& clock, bool needs_proof, NodeCounter& counter);

    /// Whether `outcome`, `ply` deep, is the root's own result while the databases lack distances
    /// to guide the search there. Such a node is searched on, to find a conversion.
    bool is_unguided_result(Outcome outcome, int ply) const {
        return unguided_ == (ply % 2 == 0 ? outcome : opposite(outcome));
    }

private:
    const endgame::Database* database_ = nullptr;
    int pieces_ = 0;
    endgame::FileCheck file_check_ = endgame::FileCheck::blocking;
    std::optional<Outcome> unguided_;
    std::vector<endgame::BitBoard> repeated_;
    /// Made when first needed.
    std::unique_ptr<endgame::Prover> prover_;
    std::uint64_t first_allowance_ = 0;
    std::uint64_t least_allowance_ = 1;
};

}  // namespace crownhead
