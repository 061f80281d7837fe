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
    EndgameProbe(const EndgameRoot& root, std::vector<endgame::BitBoard> repeated,
                 NodeCounter& counter)
        : database_(root.database()),
          pieces_(database_ != nullptr ? database_->pieces() : 0),
          patience_(root.is_impatient() ? endgame::Patience::none() : endgame::Patience{[&counter] {
              return counter.has_to_stop();
          }}),
          unguided_(root.unguided_outcome()),
          repeated_(std::move(repeated)),
          first_allowance_(root.proof_effort() / 4) {}

    bool covers(const endgame::BitBoard& position) const {
        return count_bits(position.occupied()) <= pieces_;
    }

    /// For a covered position with no forced capture, which is to be searched to `depth`.
    std::optional<Outcome> outcome(const endgame::BitBoard& position, std::uint64_t key, int depth,
                                   NodeCounter& counter);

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
    endgame::Patience patience_;
    std::optional<Outcome> unguided_;
    std::vector<endgame::BitBoard> repeated_;
    /// Made when first needed.
    std::unique_ptr<endgame::Prover> prover_;
    /// Keys of the positions probed lately, with the outcome and one more in their lowest two bits.
    std::vector<std::uint64_t> recent_;
    std::uint64_t first_allowance_ = 0;
    std::uint64_t least_allowance_ = 1;
};

}  // namespace crownhead
