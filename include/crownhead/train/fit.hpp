#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "crownhead/eval/weights.hpp"

namespace crownhead::train {

enum class Model { patterns, network };

struct FitSettings {
    /// The network is for English alone.
    Model model = Model::patterns;
    int epochs = 6;
    /// See `labels_of`.
    double lambda = 0.8;
    /// The size of the steps, and the pull of the weights to zero, as multiples of the usual.
    double rate = 1;
    double decay = 1;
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

/// Fits the learned evaluation to the games in `files`. The same files and settings
/// give the same weights. Throws an Error for a bad file, or too few games.
Weights fit_weights(const Variant& variant, const std::vector<std::string>& files,
                    const FitSettings& settings,
                    const std::function<void(const FitProgress&)>& on_epoch);

}  // namespace crownhead::train
