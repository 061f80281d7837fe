#pragma once

#include <memory>

#include "crownhead/eval/network.hpp"

namespace crownhead::train {

/// The plain moves of a position, and the place of the one that the search chose. With fewer than
/// two there is nothing to learn.
struct BestStep {
    std::span<const std::uint16_t> steps;
    int place = 0;
};

/// The network in floating point, fitted by back-propagation and Adam in small batches.
class NetworkLearner {
public:
    NetworkLearner();
    ~NetworkLearner();

    /// In log-odds.
    float predict(const NetworkInput& input) const;
    /// Learns that the log-odds with `offset` added should give `label`, and that `best` has the
    /// most promise. Returns the log-odds as they were. `decay` pulls the weights to zero.
    float learn(const NetworkInput& input, float offset, float label, const BestStep& best,
                float rate, float decay);
    std::shared_ptr<const Network> rounded() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace crownhead::train
