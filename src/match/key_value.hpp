#pragma once

#include <fmt/format.h>

#include "crownhead/base/error.hpp"
#include "crownhead/base/text.hpp"

// The `key=value` words of the match options.
namespace crownhead::match {

struct KeyValue {
    /// Throws an Error when `word` has no key or no equals sign.
    explicit KeyValue(std::string_view word) {
        const std::size_t sign = word.find('=');
        if (sign == std::string_view::npos || sign == 0) {
            throw Error(fmt::format("expected KEY=VALUE, not {}", excerpt(word)));
        }
        key = word.substr(0, sign);
        value = word.substr(sign + 1);
    }

    /// The value as a number from `low` to `high`, or an Error that names the key.
    double real(double low, double high) const {
        const auto number = to_real(value);
        if (!number || *number < low || *number > high) {
            throw Error(fmt::format("{} must be a number from {} to {}, not {}", key, low, high,
                                    excerpt(value)));
        }
        return *number;
    }

    int integer(int low, int high) const {
        return static_cast<int>(parse_integer(value, key, low, high));
    }

    /// Whether the value is `yes`. Throws an Error if it is not `no` either.
    bool is(std::string_view yes, std::string_view no) const {
        if (value != yes && value != no) {
            throw Error(fmt::format("{} must be {} or {}, not {}", key, yes, no, excerpt(value)));
        }
        return value == yes;
    }

    /// Throws an Error that lists the `known` keys.
    [[noreturn]] void refuse(std::string_view known) const {
        throw Error(fmt::format("unknown key {}; the keys are {}", excerpt(key), known));
    }

    std::string key;
    std::string value;
};

}  // namespace crownhead::match
