#include "key_value.hpp"

#include <fmt/format.h>

#include "crownhead/base/error.hpp"
#include "crownhead/base/text.hpp"

namespace crownhead::match {

KeyValue::KeyValue(std::string_view word) {
    const std::size_t sign = word.find('=');
    if (sign == std::string_view::npos || sign == 0) {
        throw Error(fmt::format("expected KEY=VALUE, not {}", excerpt(word)));
    }
    key = word.substr(0, sign);
    value = word.substr(sign + 1);
}

double KeyValue::real(double low, double high) const {
    const auto number = to_real(value);
    if (!number || *number < low || *number > high) {
        throw Error(fmt::format("{} must be a number from {} to {}, not {}", key, low, high,
                                excerpt(value)));
    }
    return *number;
}

int KeyValue::integer(int low, int high) const {
    return static_cast<int>(parse_integer(value, key, low, high));
}

bool KeyValue::is(std::string_view yes, std::string_view no) const {
    if (value != yes && value != no) {
        throw Error(fmt::format("{} must be {} or {}, not {}", key, yes, no, excerpt(value)));
    }
    return value == yes;
}

void KeyValue::refuse(std::string_view known) const {
    throw Error(fmt::format("unknown key {}; the keys are {}", excerpt(key), known));
}

}  // namespace crownhead::match
