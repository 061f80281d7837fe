#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace crownhead {

/// Undoes what word processors and web pages do to a position or a move: curly quotes, long dashes,
/// the multiplication sign, hard spaces and byte-order marks become their plain ASCII.
std::string plain_punctuation(std::string_view text);

struct TypedCharacter {
    char plain;
    /// In bytes.
    std::size_t length;
};

TypedCharacter first_wide_character(std::string_view text);

/// What `plain_punctuation` makes of the front of `text`; a zero byte of no length at its end.
inline TypedCharacter first_character(std::string_view text) {
    if (text.empty()) {
        return {'\0', 0};
    }
    return (text[0] & 0x80) == 0 ? TypedCharacter{text[0], 1} : first_wide_character(text);
}

}  // namespace crownhead
