#pragma once

#include "crownhead/eval/network.hpp"

namespace crownhead::train {

/// Puts into `network` what `relative` has learned, though their boards and accumulators may
/// differ. A square learns from the one that lies as far from the same two edges. An accumulator's
/// extra values keep the weights that they had, and begin with no say in the outputs.
void transplant(const Network& relative, Network& network);

}  // namespace crownhead::train
