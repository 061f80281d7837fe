#pragma once

#include <string>

#include "crownhead/rules/variant.hpp"

namespace crownhead {

/// A few sentences on the rules that a newcomer trips over. They are written from the data, so they
/// cannot fall out of step with it.
std::string summarise_rules(const Variant& variant);
/// The one of those sentences that says which capture must be chosen.
std::string capture_rule_text(const Rules& rules);

}  // namespace crownhead
