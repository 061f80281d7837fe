#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "pdn_splitter.hpp"

// Ways to lay out moves that PDN does not have. They are tried on a game that is illegal as it
// stands, and one counts only if it makes the whole game legal.
namespace crownhead {

struct MoveLayout {
    /// The game as PDN would have it, or nothing when it is clearly not laid out this way.
    std::optional<RawGame> (*rearrange)(const RawGame& raw, const Variant& variant);
    /// For the warning.
    std::string_view how;
};

std::span<const MoveLayout> other_layouts();

/// Each line as a game of its own, as in a list of openings. Empty when it cannot be such a list.
std::vector<RawGame> split_into_lines(const RawGame& raw);

}  // namespace crownhead
