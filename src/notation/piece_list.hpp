#pragma once

#include <string_view>

#include "crownhead/rules/variant.hpp"

namespace crownhead {

/// Adds one side's list of a FEN, such as `K1-4, 9, Kc3`. Throws an Error for a bad square, or for
/// one that is taken.
void place_pieces(const Variant& variant, std::string_view list, Side side, Position& position);

}  // namespace crownhead
