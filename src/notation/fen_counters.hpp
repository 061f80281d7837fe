#pragma once

#include <span>
#include <string>
#include <string_view>

#include "crownhead/rules/variant.hpp"

// The fields that follow the pieces in a FEN, as in `:H8:F31:+0+246`. docs/analysis.md describes
// them.
namespace crownhead {

bool is_counter_field(std::string_view field);

/// `position` has its pieces already. Throws an Error that names a field that cannot be right.
Counters parse_counters(const Variant& variant, const Position& position,
                        std::span<const std::string_view> fields);

/// With the leading colon. Empty when no counter bears on the play.
std::string format_counters(const Variant& variant, const Position& position);

}  // namespace crownhead
