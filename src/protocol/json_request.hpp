#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "crownhead/base/error.hpp"
#include "crownhead/base/json.hpp"
#include "crownhead/base/text.hpp"
#include "crownhead/notation/pdn_reader.hpp"

// What the page's commands and the study's share: a JSON object in, and one line of JSON out.
namespace crownhead {

/// A command's argument. A missing key counts as null, and a value of the wrong type throws an
/// Error that names its key.
class JsonRequest {
public:
    explicit JsonRequest(Json object) : object_(std::move(object)) {}

    static JsonRequest parse(std::string_view text) {
        refuse_excess(text);
        try {
            Json object = trim(text).empty() ? Json::object() : parse_json(text);
            if (object.is_object()) {
                return JsonRequest(std::move(object));
            }
        } catch (const Json::exception&) {  // NOLINT(bugprone-empty-catch): reported below
        }
        throw Error(fmt::format("expected a JSON object, not {}", excerpt(trim(text))));
    }

    const Json& json() const { return object_; }
    const Json& operator[](const char* key) const {
        static const Json null;
        return has(key) ? object_[key] : null;
    }
    bool has(const char* key) const { return object_.contains(key) && !object_[key].is_null(); }

    std::string text(const char* key) const {
        require((*this)[key].is_string(), key, "a string");
        return object_[key];
    }
    std::string text(const char* key, const std::string& fallback) const {
        return has(key) ? text(key) : fallback;
    }

    std::int64_t integer(const char* key, std::int64_t low, std::int64_t high) const {
        return json_integer((*this)[key], key, low, high);
    }
    std::int64_t integer(const char* key, std::int64_t low, std::int64_t high,
                         std::int64_t fallback) const {
        return has(key) ? integer(key, low, high) : fallback;
    }

    Side side(const char* key) const {
        require(text(key) == "white" || text(key) == "black", key, "white or black");
        return text(key) == "white" ? Side::white : Side::black;
    }

    JsonRequest object(const char* key) const {
        require(!has(key) || object_[key].is_object(), key, "an object");
        return JsonRequest((*this)[key]);
    }

    /// `items` names what `fits` accepts, for the message.
    const Json& list(const char* key, const std::function<bool(const Json&)>& fits,
                     const std::string& items) const {
        const Json& value = (*this)[key];
        require(value.is_array() && std::all_of(value.begin(), value.end(), fits), key,
                "a list of " + items);
        return value;
    }

private:
    static void require(bool holds, const char* key, const std::string& expected) {
        if (!holds) {
            throw Error(fmt::format("\"{}\" must be {}", key, expected));
        }
    }

    /// The parser has no limits of its own, and its time and stack grow with the keys and depth.
    static void refuse_excess(std::string_view text) {
        // Room for a tree at the PDN reader's limits: a variation is four levels of JSON.
        constexpr std::size_t max_depth = 4 * max_pdn_nesting + 8;
        std::vector<std::size_t> keys{0};
        bool quoted = false;
        for (std::size_t i = 0; i < text.size(); ++i) {
            const char c = text[i];
            if (c == '"') {
                quoted = !quoted;
            } else if (quoted) {
                i += c == '\\' ? 1 : 0;
            } else if (c == '{' || c == '[') {
                keys.push_back(0);
            } else if ((c == '}' || c == ']') && keys.size() > 1) {
                keys.pop_back();
            } else if (c == ':') {
                ++keys.back();
            }
            if (keys.size() > max_depth || keys.back() > max_pdn_tags) {
                throw Error(fmt::format("JSON may be at most {} deep, with {} keys in an object",
                                        max_depth, max_pdn_tags));
            }
        }
    }

    Json object_;
};

inline std::string answer_line(std::string_view command, const Json& value) {
    return fmt::format("{} {}", command, json_text(value));
}

}  // namespace crownhead
