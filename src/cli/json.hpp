#pragma once

#include "crownhead/base/json.hpp"
#include "crownhead/base/program/console.hpp"

namespace crownhead::cli {

inline void print_json(const Json& object) { print(json_line(object)); }

}  // namespace crownhead::cli
