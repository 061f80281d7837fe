#include "typed_text.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace crownhead {

std::string plain_punctuation(std::string_view text) {
    using Substitute = std::pair<std::string_view, char>;
    static constexpr std::array<Substitute, 13> substitutes = {{{"\u2018", '\''},
                                                                {"\u2019", '\''},
                                                                {"\u201c", '"'},
                                                                {"\u201d", '"'},
                                                                {"\u2011", '-'},
                                                                {"\u2013", '-'},
                                                                {"\u2014", '-'},
                                                                {"\u2212", '-'},
                                                                {"\u00d7", 'x'},
                                                                {"\u00a0", ' '},
                                                                {"\u202f", ' '},
                                                                {"\u200b", ' '},
                                                                {"\ufeff", ' '}}};
    std::string plain;
    while (!text.empty()) {
        const auto starts_here = [&](const Substitute& s) { return text.starts_with(s.first); };
        const auto* found = (text[0] & 0x80) == 0
                                ? substitutes.end()
                                : std::find_if(substitutes.begin(), substitutes.end(), starts_here);
        plain += found == substitutes.end() ? text[0] : found->second;
        text.remove_prefix(found == substitutes.end() ? 1 : found->first.size());
    }
    return plain;
}

}  // namespace crownhead
