#include "crownhead/base/json.hpp"

namespace crownhead {

std::string json_text(const Json& value) {
    return value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

Json parse_json(std::string_view text) { return Json::parse(text); }

}  // namespace crownhead
