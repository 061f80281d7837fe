#include "endgame_probe.hpp"

namespace crownhead {

endgame::Verdict EndgameProbe::verdict(const endgame::BitBoard& position, Outcome outcome,
                                       const DrawClock& clock, bool needs_proof,
                                       NodeCounter& counter) {
    if (!prover_) {
        prover_ = std::make_unique<endgame::Prover>(*database_, repeated_, file_check_);
        prover_->stop_when(
            [&counter] { return !counter.admit_slow_work(nodes_per_proof_position); });
    }
    // Proofs get about half of the time, so that the search still deepens when they are hopeless.
    const std::uint64_t searched = prover_->positions_searched();
    const std::uint64_t allowance =
        first_allowance_ + counter.own_nodes() / nodes_per_proof_position - searched;
    const bool tries = needs_proof && allowance >= least_allowance_;
    prover_->allow(tries ? allowance : 0);
    const endgame::Verdict verdict = prover_->verdict(position, outcome, clock);
    // Many short tries would each be used up on the way back to where the last one stopped.
    if (tries && prover_->positions_searched() - searched == allowance) {
        least_allowance_ = std::min<std::uint64_t>(2 * least_allowance_ + 50, 5'000);
    }
    return verdict;
}

}  // namespace crownhead
