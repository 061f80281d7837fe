#pragma once

#include <optional>
#include <span>
#include <vector>

#include "crownhead/eval/nnue_features.hpp"

namespace crownhead::train {

/// A position as the network sees it.
struct NetworkExample {
    template <class Family>
    NetworkExample(const NnueFeatures<Family>& features, const PositionOf<Family>& position)
        : bucket(features.bucket(position)), global_features(features.global_features(position)) {
        for (auto left = position.occupied(); left != 0;) {
            inputs[input_count++] = features.input(position, take_bit(left));
        }
    }

    /// Makes the policy learn too. `best` is the index in `moves` of the search's choice.
    template <class Family>
    void add_moves(const NnueFeatures<Family>& features, const PositionOf<Family>& position,
                   const MoveList<Family>& moves, int best) {
        for (const auto& move : moves) {
            policy_outputs[move_count++] = features.policy_output(position, move);
        }
        best_move = best;
    }

    int bucket;
    std::array<int, 2> global_features;
    /// See finishing.hpp.
    std::optional<float> finishing_log_odds;
    int input_count = 0;
    int move_count = 0;
    int best_move = 0;
    std::array<int, max_squares> inputs;
    std::array<int, max_legal_moves> policy_outputs;
};

/// The network in floating point, fitted by back-propagation and AdamW.
class NetworkLearner {
public:
    /// Starts from seeded random weights. A batch comes in `parts`, each on a thread of its own.
    explicit NetworkLearner(const NetworkShape& shape, int parts = 1);

    /// `relative` may have any shape.
    void start_from(const Network& relative);

    /// In log-odds.
    float predict(const NetworkExample& example) const;
    /// Adds to the batch the gradients for reaching `label` once `offset` is added to the log-odds,
    /// and for choosing the best move. Returns the log-odds with the offset.
    float learn(const NetworkExample& example, float offset, float label, int part = 0);
    /// Ends a batch. `decay` pulls the weights to zero.
    void step(float rate, float decay);
    Network quantised() const;
    /// All that it has learned, between batches.
    std::vector<std::span<std::byte>> memory();

private:
    using Floats = AlignedVector<float>;

    void run_step(float rate, float decay);

    NetworkShape shape_;
    /// Laid out as in a Network, except that each hidden layer has a row for each output.
    Floats weights_ = Floats(shape_.weight_count);
    /// By part.
    std::vector<Floats> gradients_;
    /// Adam's running means of the gradients and of their squares. Starting the squares high makes
    /// the first steps small.
    Floats means_ = weights_;
    Floats squares_ = Floats(shape_.weight_count, 100);
};

}  // namespace crownhead::train
