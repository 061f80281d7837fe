#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "crownhead/eval/weights.hpp"

namespace crownhead::train {

struct FitSettings {
    int epochs = 12;
    /// See `labels_of`.
    double foresight = 0.8;
    double rate = 0.05;
    /// How hard each pattern's own weight is pulled to zero.
    double decay = 0.001;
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

/// Fits the learned evaluation to the games in `files` by logistic regression. The same files and
/// settings give the same weights. Throws an Error for a bad file, or too few games.
Weights fit_weights(const Variant& variant, const std::vector<std::string>& files,
                    const FitSettings& settings,
                    const std::function<void(const FitProgress&)>& on_epoch);

}  // namespace crownhead::train
