#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "crownhead/rules/variant.hpp"

namespace crownhead {

/// A change that players may make to the rules of any variant.
struct HouseRule {
    std::string_view name;
    std::string_view title;
    /// Stands for it where a name has to be short.
    char letter;
    /// It leaves alone a game that has the rule already.
    void (*apply)(Rules& rules);

    bool would_change(const Rules& rules) const;
};

std::span<const HouseRule> all_house_rules();
std::vector<std::string> house_rule_names();

/// `names` are separated by commas or spaces, in any order and letter case; "none" is no rule.
/// Throws an Error for an unknown one.
Variant with_house_rules(Variant variant, std::string_view names);

/// Those that make `variant`'s rules differ from the usual ones, in the order of
/// `all_house_rules`.
std::vector<HouseRule> house_rules_of(const Variant& variant);
/// Their names, as `with_house_rules` reads them. Empty when there are none.
std::string house_rules_text(const Variant& variant);
/// "english", or "english with flying-kings", for a message.
std::string name_with_rules(const Variant& variant);
/// The same with the variant's title.
std::string title_with_rules(const Variant& variant);

}  // namespace crownhead
