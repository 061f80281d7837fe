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

/// The beginning of a page that needs no other file.
inline std::string html_head(std::string_view title, std::string_view style) {
    return "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
           "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n<title>" +
           escape_markup(title) + "</title>\n<style>" + std::string(style) + "</style>\n";
}

}  // namespace crownhead
