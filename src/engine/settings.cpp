#include "crownhead/engine/settings.hpp"

#include <fmt/format.h>

#include <array>

#include "crownhead/base/error.hpp"
#include "crownhead/base/text.hpp"

namespace crownhead {
namespace {

constexpr std::array names = {"easy", "medium", "hard", "club", "expert", "master"};

}  // namespace

std::vector<std::string> level_names() { return {names.begin(), names.end()}; }

std::string_view level_name(Level level) { return names[static_cast<int>(level)]; }

Level parse_level(std::string_view name) {
    for (std::size_t i = 0; i < names.size(); ++i) {
        if (equals_ignoring_case(trim(name), names[i])) {
            return static_cast<Level>(i);
        }
    }
    throw Error(
        fmt::format("unknown level {}; choose from {}", excerpt(name), join(level_names(), ", ")));
}

}  // namespace crownhead
