#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "crownhead/eval/weights.hpp"

namespace crownhead::train {

enum class Model { patterns, network };

struct FitSettings {
    Model model = Model::patterns;
    int epochs = 6;
    /// See `labels_of`.
    double lambda = 0.8;
    /// The learning rate and the weight decay, as multiples of the usual.
    double rate = 1;
    double decay = 1;
    /// Of a network. 0 for the size of `start`, or else of the variant's built-in network.
    int accumulator = 0;
    /// A network to start from, of any variant and shape.
    std::shared_ptr<const Weights> start{};
    int threads = 1;
    /// For the positions that are shuffled together.
    int memory_mb = 512;
    /// Where the fit is saved as it goes, and carried on from; empty for nowhere.
    std::string checkpoint{};
};

/// Losses are the mean cross-entropy above that of the labels themselves, so a perfect fit has 0.
struct FitProgress {
    /// 0 before the first, when only material counts.
    int epoch = 0;
    std::uint64_t positions = 0;
    double loss = 0;
    /// Over every twentieth game, which is not fitted.
    double held_out_loss = 0;
};

struct FitListener {
    std::function<void(const FitProgress&)> on_epoch;
    std::function<void(const std::string&)> on_warning;
};

/// Fits the learned evaluation to the games in `files`. The same files and settings
/// give the same weights. Throws an Error for a bad file, or too few games.
Weights fit_weights(const Variant& variant, const std::vector<std::string>& files,
                    const FitSettings& settings, const FitListener& listener);

}  // namespace crownhead::train
