#include "crownhead/base/text.hpp"

#include <fmt/format.h>
#include <utf8proc.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstdlib>
#include <memory>
#include <sstream>

#include "crownhead/base/error.hpp"

namespace crownhead {
namespace {

template <class Number>
bool read_whole(std::string_view text, Number& value) {
    const char* end = text.data() + text.size();
    const auto [stop, error] = std::from_chars(text.data(), end, value);
    return error == std::errc{} && stop == end;
}

#ifdef _LIBCPP_VERSION
// This library's from_chars may read only integers.
bool read_whole(std::string_view text, double& value) {
    std::istringstream stream{std::string(text)};
    stream.imbue(std::locale::classic());
    return text.find_first_not_of("0123456789.eE+-") == text.npos && stream >> value &&
           stream.eof();
}
#endif

template <class Number>
std::optional<Number> to_number(std::string_view text) {
    if (text.size() > 1 && text[0] == '+' && text[1] != '-') {
        text.remove_prefix(1);
    }
    Number value{};
    return read_whole(text, value) ? std::optional(value) : std::nullopt;
}

bool has_word(std::string_view text, std::string_view word) {
    const auto letter_at = [&](std::size_t at) { return at < text.size() && is_letter(text[at]); };
    for (std::size_t at = text.find(word); at != std::string_view::npos;
         at = text.find(word, at + 1)) {
        if ((at == 0 || !letter_at(at - 1)) && !letter_at(at + word.size())) {
            return true;
        }
    }
    return false;
}

}  // namespace

std::string to_lower(std::string_view text) {
    std::string lower(text);
    for (char& c : lower) {
        c = to_lower(c);
    }
    return lower;
}

bool equals_ignoring_case(std::string_view a, std::string_view b) {
    return std::equal(a.begin(), a.end(), b.begin(), b.end(),
                      [](char x, char y) { return to_lower(x) == to_lower(y); });
}

std::string fold(std::string_view text) {
    if (std::none_of(text.begin(), text.end(), [](char c) { return c & 0x80; })) {
        return to_lower(text);
    }
    constexpr auto options =
        static_cast<utf8proc_option_t>(UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT | UTF8PROC_CASEFOLD |
                                       UTF8PROC_STRIPMARK | UTF8PROC_LUMP | UTF8PROC_IGNORE);
    utf8proc_uint8_t* folded = nullptr;
    const auto length = utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                                     std::ssize(text), &folded, options);
    const std::unique_ptr<void, void (*)(void*)> owner(folded, std::free);
    return length < 0 ? to_lower(text) : std::string(folded, folded + length);
}

std::string_view trim(std::string_view text) {
    while (!text.empty() && is_space(text.front())) {
        text.remove_prefix(1);
    }
    while (!text.empty() && is_space(text.back())) {
        text.remove_suffix(1);
    }
    return text;
}

std::string_view take_word(std::string_view& text) {
    text = trim(text);
    std::size_t length = 0;
    while (length < text.size() && !is_space(text[length])) {
        ++length;
    }
    const std::string_view word = text.substr(0, length);
    text = trim(text.substr(length));
    return word;
}

std::vector<std::string_view> split_words(std::string_view text) {
    std::vector<std::string_view> words;
    for (auto word = take_word(text); !word.empty(); word = take_word(text)) {
        words.push_back(word);
    }
    return words;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
    std::vector<std::string_view> pieces;
    for (auto at = text.find(separator); at != std::string_view::npos; at = text.find(separator)) {
        pieces.push_back(text.substr(0, at));
        text.remove_prefix(at + 1);
    }
    pieces.push_back(text);
    return pieces;
}

std::string join(const std::vector<std::string>& pieces, std::string_view separator) {
    std::string text;
    for (const std::string& piece : pieces) {
        if (&piece != pieces.data()) {
            text += separator;
        }
        text += piece;
    }
    return text;
}

std::optional<std::int64_t> to_integer(std::string_view text) {
    return to_number<std::int64_t>(text);
}

std::optional<double> to_real(std::string_view text) {
    std::string dotted(text);
    std::replace(dotted.begin(), dotted.end(), ',', '.');
    const auto value = to_number<double>(dotted);
    return value && std::isfinite(*value) ? value : std::nullopt;
}

std::int64_t parse_integer(std::string_view text, std::string_view what, std::int64_t low,
                           std::int64_t high) {
    const auto value = to_integer(text);
    if (!value || *value < low || *value > high) {
        throw Error(fmt::format("{} must be a whole number from {} to {}, not {}", what, low, high,
                                excerpt(text)));
    }
    return *value;
}

bool parse_boolean(std::string_view text, std::string_view what) {
    if (!equals_ignoring_case(text, "true") && !equals_ignoring_case(text, "false")) {
        throw Error(fmt::format("{} must be true or false, not {}", what, excerpt(text)));
    }
    return equals_ignoring_case(text, "true");
}

std::string without_controls(std::string_view text) {
    std::string plain(text);
    std::replace_if(
        plain.begin(), plain.end(), [](unsigned char c) { return c < ' '; }, ' ');
    return plain;
}

bool sounds_like_warning(std::string_view text) {
    const std::string lower = to_lower(text);
    return has_word(lower, "warning") || has_word(lower, "error");
}

std::string excerpt(std::string_view text) {
    std::size_t length = std::min<std::size_t>(text.size(), 60);
    while (length > 0 && length < text.size() && (text[length] & 0xc0) == 0x80) {
        --length;  // Never cut through a UTF-8 character.
    }
    std::string shown(text.substr(0, length));
    std::replace_if(
        shown.begin(), shown.end(), [](unsigned char c) { return c < 0x20 || c == 0x7f; }, '?');
    return fmt::format("'{}{}'", shown, length < text.size() ? "..." : "");
}

std::string with_thousands(std::uint64_t number) {
    std::string text = std::to_string(number);
    for (std::size_t at = text.size(); at > 3; at -= 3) {
        text.insert(at - 3, 1, ',');
    }
    return text;
}

std::string counted(std::uint64_t count, std::string_view noun) {
    return fmt::format("{} {}{}", with_thousands(count), noun, count == 1 ? "" : "s");
}

}  // namespace crownhead
