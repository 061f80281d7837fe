#pragma once

#include <string>
#include <string_view>

// The `key=value` words of the match options.
namespace crownhead::match {

struct KeyValue {
    /// Throws an Error when `word` has no key or no equals sign.
    explicit KeyValue(std::string_view word);

    /// The value as a number from `low` to `high`, or an Error that names the key.
    double real(double low, double high) const;
    int integer(int low, int high) const;
    /// Whether the value is `yes`. Throws an Error if it is not `no` either.
    bool is(std::string_view yes, std::string_view no) const;
    /// Throws an Error that lists the `known` keys.
    [[noreturn]] void refuse(std::string_view known) const;

    std::string key;
    std::string value;
};

}  // namespace crownhead::match
