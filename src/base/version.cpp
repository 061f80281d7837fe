#include "crownhead/base/version.hpp"

namespace crownhead {

std::string_view program_version() { return CROWNHEAD_VERSION; }

}  // namespace crownhead
