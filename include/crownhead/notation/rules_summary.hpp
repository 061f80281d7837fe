#pragma once

#include <string>

#include "crownhead/rules/rules.hpp"

namespace crownhead {

/// A few sentences on the rules that a newcomer trips over. They are written from the data, so they
/// cannot fall out of step with it.
std::string summarise_rules(const Rules& rules);
/// The one of those sentences that says which capture must be chosen.
const char* capture_choice_text(CaptureChoice choice);

}  // namespace crownhead
