#pragma once

#include <nlohmann/json.hpp>

#include "output.hpp"

namespace crownhead::cli {

/// Keeps its keys in the order they were added.
using Json = nlohmann::ordered_json;

/// One object on one line. Bytes that are not UTF-8 are replaced, never an error.
inline std::string json_line(const Json& object) {
    return object.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n';
}

inline void print_json(const Json& object) { print(json_line(object)); }

}  // namespace crownhead::cli
