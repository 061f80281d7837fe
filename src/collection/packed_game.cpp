#include "packed_game.hpp"

#include <algorithm>

#include "crownhead/base/text.hpp"

namespace crownhead::collection {

std::string pack_tags(const PdnGame& game) {
    std::string text;
    for (const auto& [name, value] : game.tags) {
        text += without_controls(name) + '\t' + without_controls(value) + '\n';
    }
    return text;
}

void PackedGame::unpack_heading(PdnGame& game) const {
    game.variant = *variant;
    game.result = result;
    game.red = red;
    std::string_view rest = tags;
    const auto take_until = [&](char end) {
        const std::string_view field = rest.substr(0, rest.find(end));
        rest.remove_prefix(std::min(field.size() + 1, rest.size()));
        return field;
    };
    game.tags.resize(std::count(tags.begin(), tags.end(), '\n'));
    for (PdnTag& tag : game.tags) {
        tag.name = take_until('\t');
        tag.value = take_until('\n');
    }
}

std::optional<PdnMatch> PackedGame::add_to(PdnFinder& finder, PdnGame& scratch) const {
    if (!finder.tags().is_empty()) {
        unpack_heading(scratch);
        if (!finder.tags().matches(scratch)) {
            return std::nullopt;
        }
    }
    auto match = finder.match(*variant, line);
    if (match) {
        finder.count(*variant, *match, parse_result(*variant, result));
    }
    return match;
}

}  // namespace crownhead::collection
