#include "crownhead/rules/house_rules.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "crownhead/base/error.hpp"
#include "crownhead/base/text.hpp"

namespace crownhead {
namespace {

/// Italian and Spanish already take the most pieces, and keep their own tie-breaks.
void take_most_pieces(Rules& rules) {
    if (rules.capture_choice != CaptureChoice::italian &&
        rules.capture_choice != CaptureChoice::most_pieces_then_kings) {
        rules.capture_choice = CaptureChoice::most_pieces;
    }
}

constexpr std::array house_rules = {
    HouseRule{"optional-captures", "Captures are optional", 'o',
              [](Rules& rules) { rules.optional_captures = true; }},
    HouseRule{"flying-kings", "Kings fly", 'f', [](Rules& rules) { rules.flying_kings = true; }},
    HouseRule{"backward-captures", "Men capture backward", 'b',
              [](Rules& rules) { rules.men_capture_backward = true; }},
    HouseRule{"most-pieces", "The most pieces must be taken", 'm', take_most_pieces},
};

const HouseRule& find_house_rule(std::string_view name) {
    for (const HouseRule& rule : house_rules) {
        if (equals_ignoring_case(rule.name, name)) {
            return rule;
        }
    }
    throw Error(fmt::format("unknown house rule {}; choose from {}", excerpt(name),
                            join(house_rule_names(), ", ")));
}

std::string followed_by_rules(std::string_view name, const Variant& variant) {
    const std::string rules = house_rules_text(variant);
    return fmt::format("{}{}{}", name, rules.empty() ? "" : " with ", rules);
}

}  // namespace

bool HouseRule::would_change(const Rules& rules) const {
    Rules changed = rules;
    apply(changed);
    return changed != rules;
}

std::span<const HouseRule> all_house_rules() { return house_rules; }

std::vector<std::string> house_rule_names() {
    std::vector<std::string> names;
    for (const HouseRule& rule : all_house_rules()) {
        names.emplace_back(rule.name);
    }
    return names;
}

Variant with_house_rules(Variant variant, std::string_view names) {
    for (const std::string_view part : split(names, ',')) {
        for (const std::string_view name : split_words(part)) {
            if (!equals_ignoring_case(name, "none")) {
                find_house_rule(name).apply(variant.rules);
            }
        }
    }
    return variant;
}

std::vector<HouseRule> house_rules_of(const Variant& variant) {
    const Rules& usual = usual_variant(variant.name).rules;
    std::vector<HouseRule> chosen;
    std::copy_if(house_rules.begin(), house_rules.end(), std::back_inserter(chosen),
                 [&](const HouseRule& rule) {
                     return rule.would_change(usual) && !rule.would_change(variant.rules);
                 });
    return chosen;
}

std::string house_rules_text(const Variant& variant) {
    std::string text;
    for (const HouseRule& rule : house_rules_of(variant)) {
        text += fmt::format("{}{}", text.empty() ? "" : ",", rule.name);
    }
    return text;
}

std::string name_with_rules(const Variant& variant) {
    return followed_by_rules(variant.name, variant);
}

std::string title_with_rules(const Variant& variant) {
    return followed_by_rules(variant.title, variant);
}

}  // namespace crownhead
