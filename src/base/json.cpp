#include "crownhead/base/json.hpp"

#include "crownhead/base/text.hpp"

namespace crownhead {

std::string json_text(const Json& value) {
    return value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

Json parse_json(std::string_view text) { return Json::parse(text); }

std::int64_t json_integer(const Json& value, std::string_view what, std::int64_t low,
                          std::int64_t high) {
    return parse_integer(value.is_number() ? json_text(value) : value.type_name(), what, low, high);
}

}  // namespace crownhead
