#include "hub_params.hpp"

#include <algorithm>
#include <bit>

#include "crownhead/base/text.hpp"
#include "crownhead/engine/options.hpp"

namespace crownhead {
namespace {

using Fields = std::vector<hub::Line::Field>;

/// `tt-size` is the logarithm of a count of Scan's 16-byte entries, so this one is a megabyte.
constexpr int smallest_tt_size = 16;

Fields whole_number(std::int64_t low, std::int64_t high) {
    return {{"type", "int"}, {"min", std::to_string(low)}, {"max", std::to_string(high)}};
}

Fields one_of(const std::vector<std::string>& values) {
    return {{"type", "enum"}, {"values", join(values, " ")}};
}

HubParam number_param(const std::string& name, int value, int low, int high,
                      const std::function<void(HubSettings&, int)>& set) {
    return {name, std::to_string(value), whole_number(low, high),
            [=](HubSettings& settings, std::string_view text) {
                set(settings, static_cast<int>(parse_integer(text, name, low, high)));
            }};
}

HubParam variant_param() {
    std::vector<std::string> names = {"normal", "killer", "bt", "frisian", "losing"};
    const auto add = [&](std::string_view name) {
        if (std::find(names.begin(), names.end(), name) == names.end()) {
            names.emplace_back(name);
        }
    };
    for (const Variant& variant : all_variants()) {
        add(variant.name);
        std::ranges::for_each(split_words(variant.aliases), add);
    }
    return {"variant", HubSettings{}.variant, one_of(names),
            [](HubSettings& settings, std::string_view name) {
                make_variant(name, settings.board_size);
                settings.variant = name;
            }};
}

/// "MoveOverhead" as "move-overhead".
std::string hub_name(std::string_view option) {
    if (option == "OwnBook") {
        return "book";
    }
    if (option == "EndgamePieces") {
        return "bb-size";
    }
    std::string name;
    for (const char c : option) {
        if (c != to_lower(c) && !name.empty()) {
            name += '-';
        }
        name += to_lower(c);
    }
    return name;
}

Fields type_of(const EngineOption& option) {
    switch (option.type) {
    case EngineOption::Type::check:
        return {{"type", "bool"}};
    case EngineOption::Type::spin:
        return whole_number(option.min, option.max);
    case EngineOption::Type::combo:
        return one_of(option.choices);
    default:
        return {{"type", "string"}};
    }
}

}  // namespace

hub::Line HubParam::declaration() const {
    hub::Line line{"param", {{"name", name}, {"value", value}}};
    line.fields.insert(line.fields.end(), type.begin(), type.end());
    return line;
}

std::vector<HubParam> hub_params() {
    const int default_tt_size =
        smallest_tt_size + std::countr_zero(static_cast<unsigned>(EngineSettings{}.hash_mb));
    std::vector<HubParam> params = {
        variant_param(),
        number_param("tt-size", default_tt_size, smallest_tt_size, 30,
                     [](HubSettings& settings, int size) {
                         settings.engine.hash_mb = 1 << (size - smallest_tt_size);
                     }),
        number_param("board-size", 0, 0, max_board_size,
                     [](HubSettings& settings, int size) {
                         make_variant(settings.variant, size);
                         settings.board_size = size;
                     }),
        {"rules",
         "none",
         {{"type", "string"}},
         [](HubSettings& settings, std::string_view names) {
             make_variant(settings.variant, 0, 0, names);
             settings.house_rules = names;
         }},
        {"numbering", std::string(numbering_names.front()),
         one_of({numbering_names.begin(), numbering_names.end()}),
         [](HubSettings& settings, std::string_view name) {
             settings.numbering = parse_numbering(name);
         }},
        number_param("line-delay", 0, 0, 1000,
                     [](HubSettings& settings, int ms) { settings.line_delay = Milliseconds(ms); }),
    };
    for (const EngineOption& option : engine_options()) {
        // The first is `tt-size` here, and Hub has no way to show more than one line.
        if (option.name != "Hash" && option.name != "MultiPV") {
            params.push_back({hub_name(option.name), option.default_value, type_of(option),
                              [set = option.set](HubSettings& settings, std::string_view text) {
                                  set(settings.engine, text);
                              }});
        }
    }
    return params;
}

}  // namespace crownhead
