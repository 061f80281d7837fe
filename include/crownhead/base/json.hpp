#pragma once

#include <nlohmann/json.hpp>
#include <optional>
#include <string>

// The JSON library is slow to compile, so include this only from sources.
namespace crownhead {

/// Keeps its keys in the order they were added.
using Json = nlohmann::ordered_json;

/// One line, without its end. Bytes that are not UTF-8 are replaced, never an error.
inline std::string json_text(const Json& value) {
    return value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

inline std::string json_line(const Json& value) { return json_text(value) + '\n'; }

template <class T>
Json or_null(const std::optional<T>& value) {
    return value ? Json(*value) : Json();
}

}  // namespace crownhead
