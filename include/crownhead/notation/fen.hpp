#pragma once

#include <string>
#include <string_view>

#include "crownhead/rules/variant.hpp"

namespace crownhead {

/// Reads PDN's FEN, `B:W21-32:B1-12`, as people type it; docs/analysis.md lists the forms. Throws
/// an Error that names the cause and the square.
Position parse_fen(const Variant& variant, std::string_view text);

/// White's list first, every square spelled out, in order of square number.
std::string format_fen(const Variant& variant, const Position& position);

}  // namespace crownhead
