#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "crownhead/rules/variant.hpp"

namespace crownhead {

struct Arrow {
    enum class Kind : std::uint8_t { best, other, bad };

    Move move;
    Kind kind = Kind::best;
    /// A few characters, such as a score, shown by the arrow's head.
    std::string label{};
};

enum class DiagramStyle : std::uint8_t {
    screen,
    /// Light greys, and no caption.
    print,
};

/// The board from White's side as one `<svg>` element, which can stand alone or inside a page.
/// Earlier arrows lie on top.
std::string format_svg_diagram(const Variant& variant, const Position& position,
                               std::span<const Arrow> arrows = {},
                               DiagramStyle style = DiagramStyle::screen);

}  // namespace crownhead
