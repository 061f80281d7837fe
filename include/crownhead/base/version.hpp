#pragma once

#include <string_view>

namespace crownhead {

inline constexpr std::string_view program_name = "Crownhead";
inline constexpr std::string_view program_author = "The Crownhead authors";

/// The release number, such as "0.1.0".
std::string_view program_version();

}  // namespace crownhead
