#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "crownhead/engine/settings.hpp"

namespace crownhead {

/// A setting by name, for protocols that declare their options and set them from text.
struct EngineOption {
    enum class Type : std::uint8_t { check, spin, combo, string };

    std::string name;
    Type type;
    std::string default_value;
    /// Throws an Error that names the option when the text is no value of it.
    std::function<void(EngineSettings&, std::string_view)> set;
    std::int64_t min = 0;
    std::int64_t max = 0;
    std::vector<std::string> choices{};
};

std::vector<EngineOption> engine_options();
/// One for each search parameter, with the English default. Only a build with CROWNHEAD_TUNING
/// has these among its `engine_options`.
std::vector<EngineOption> tuning_options();

/// Sets the option with this name, in any letter case. Throws an Error for an unknown name or a
/// bad value.
void set_option(EngineSettings& settings, std::string_view name, std::string_view value);

}  // namespace crownhead
