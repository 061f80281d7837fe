#pragma once

#include <memory>

#include "crownhead/eval/network.hpp"

namespace crownhead::train {

/// The network in floating point, fitted by back-propagation and Adam in small batches.
class NetworkLearner {
public:
    NetworkLearner();
    ~NetworkLearner();

    /// In log-odds.
    float predict(const NetworkInput& input) const;
    /// Learns that the log-odds with `offset` added should give `label`, and returns them as they
    /// were. `decay` pulls the weights to zero.
    float learn(const NetworkInput& input, float offset, float label, float rate, float decay);
    std::shared_ptr<const Network> rounded() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace crownhead::train
