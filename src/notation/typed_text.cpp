#include "typed_text.hpp"

#include <array>
#include <cassert>
#include <utility>

namespace crownhead {

TypedCharacter first_wide_character(std::string_view text) {
    assert(!text.empty());
    using Substitute = std::pair<std::string_view, char>;
    static constexpr std::array<Substitute, 19> substitutes = {{{"\u2018", '\''},
                                                                {"\u2019", '\''},
                                                                {"\u201c", '"'},
                                                                {"\u201d", '"'},
                                                                {"\u201e", '"'},
                                                                {"\u2010", '-'},
                                                                {"\u2011", '-'},
                                                                {"\u2012", '-'},
                                                                {"\u2013", '-'},
                                                                {"\u2014", '-'},
                                                                {"\u2212", '-'},
                                                                {"\u00d7", 'x'},
                                                                {"\u00a0", ' '},
                                                                {"\u2002", ' '},
                                                                {"\u2003", ' '},
                                                                {"\u2009", ' '},
                                                                {"\u202f", ' '},
                                                                {"\u200b", ' '},
                                                                {"\ufeff", ' '}}};
    for (const auto& [typed, plain] : substitutes) {
        if (text.starts_with(typed)) {
            return {plain, typed.size()};
        }
    }
    return {text[0], 1};
}

std::string plain_punctuation(std::string_view text) {
    std::string plain;
    while (!text.empty()) {
        const TypedCharacter character = first_character(text);
        plain += character.plain;
        text.remove_prefix(character.length);
    }
    return plain;
}

}  // namespace crownhead
