#include "crownhead/search/parameters.hpp"

#include <cassert>

namespace crownhead {

ParameterRegistry::ParameterRegistry(const Variant& variant, ParameterValues replacements)
    : game_(!variant.rules.flying_kings ? 0
            : variant.board.size() > 8  ? 1
                                        : 2),
      replacements_(std::move(replacements)) {}

int ParameterRegistry::declare(std::string_view name, std::array<int, 3> by_game, int min,
                               int max) {
    const auto replaced = replacements_.find(name);
    const int value = replaced != replacements_.end() ? replaced->second : by_game[game_];
    assert(value >= min && value <= max);
    declared_.push_back({name, value, min, max});
    return value;
}

}  // namespace crownhead
