#pragma once

#include "crownhead/base/random.hpp"
#include "crownhead/endgame/slice.hpp"

namespace crownhead::endgame {

/// One of the slice's positions, with either colour and either side to move.
Position random_position(const Variant& variant, const Slice& slice, Random& random);

}  // namespace crownhead::endgame
