#pragma once

#include <string>
#include <string_view>

namespace crownhead {

/// Text that stays text in HTML or SVG, inside an attribute too. XML forbids control characters,
/// so they become spaces.
inline std::string escape_markup(std::string_view text) {
    std::string result;
    for (const char c : text) {
        if (std::string_view("&<>\"'").find(c) != std::string_view::npos) {
            result += "&#" + std::to_string(static_cast<int>(c)) + ';';
        } else {
            result += static_cast<unsigned char>(c) < ' ' && c != '\n' ? ' ' : c;
        }
    }
    return result;
}

}  // namespace crownhead
