#pragma once

#include <nlohmann/json.hpp>
#include <optional>
#include <string>
#include <string_view>

// The JSON library is slow to compile, so include this only from sources, and leave its
// `dump` and `parse` to the functions here.
namespace crownhead {

/// Keeps its keys in the order they were added.
using Json = nlohmann::ordered_json;

/// One line, without its end. Bytes that are not UTF-8 are replaced, never an error.
std::string json_text(const Json& value);
/// Throws a Json::exception for text that is not JSON.
Json parse_json(std::string_view text);

/// As `parse_integer`. The library itself would cast any number, even one that does not fit.
std::int64_t json_integer(const Json& value, std::string_view what, std::int64_t low,
                          std::int64_t high);

inline std::string json_line(const Json& value) { return json_text(value) + '\n'; }

template <class T>
Json or_null(const std::optional<T>& value) {
    return value ? Json(*value) : Json();
}

}  // namespace crownhead
