#pragma once

#include <string>

namespace crownhead {

/// Today in UTC, as PDN's Date tag writes it: "2026.01.31".
std::string pdn_date_today();

}  // namespace crownhead
