#pragma once

#include <string>

#include "crownhead/rules/variant.hpp"

namespace crownhead {

/// The board in plain text from White's side, with a key to the squares. Men are `w` and `b`,
/// kings `W` and `B`. Every line ends in '\n'.
std::string format_diagram(const Variant& variant, const Position& position);

}  // namespace crownhead
