#pragma once

#include <atomic>
#include <cmath>
#include <vector>

#include "judge.hpp"

namespace crownhead::solve {

/// Chooses among the prover's moves so that a proof stays small. Any number of threads may use it.
template <class Family>
class MoveMerit {
public:
    explicit MoveMerit(const Family& family) : family_(family) {}

    /// Of the position after a move. Armies that the proof has used before lead back into it, and
    /// the fewer replies a move leaves, the fewer it has to answer.
    double operator()(const PositionOf<Family>& position, Score score) {
        const int replies =
            forced_capturers(family_, position) != 0 ? 0 : count_plain_moves(family_, position);
        return 10 * std::asinh(std::min(score, 300) / 10.0) +
               std::log2(1.0 + uses(position).load(std::memory_order_relaxed)) -
               5 * std::log2(0.5 + replies);
    }

    void count_use(const PositionOf<Family>& position) {
        uses(position).fetch_add(1, std::memory_order_relaxed);
    }

private:
    std::atomic<std::uint32_t>& uses(const PositionOf<Family>& position) {
        const PositionOf<Family> army{0, position.theirs, position.kings & position.theirs,
                                      position.turn};
        return uses_[hash_key(family_, army) % uses_.size()];
    }

    const Family& family_;
    std::vector<std::atomic<std::uint32_t>> uses_ =
        std::vector<std::atomic<std::uint32_t>>(1 << 16);
};

}  // namespace crownhead::solve
