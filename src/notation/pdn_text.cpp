#include "pdn_text.hpp"

#include <algorithm>

#include "crownhead/base/text.hpp"
#include "pdn_tags.hpp"
#include "typed_text.hpp"

namespace crownhead {
namespace {

bool is_name_character(char c) { return is_letter(c) || is_digit(c) || c == '_'; }
/// Letters of any alphabet count, but not a curly quote or a hard space.
bool starts_with_letter(std::string_view text) {
    const char first = first_character(text).plain;
    return is_letter(first) || (first & 0x80) != 0;
}
bool is_quote(char c) { return c == '"' || c == '\''; }

void skip_spaces(std::string_view& text) {
    for (auto next = first_character(text); is_space(next.plain); next = first_character(text)) {
        text.remove_prefix(next.length);
    }
}

/// Takes `[`, the name and the spaces after it. Empty when they are not there.
std::string_view take_tag_name(std::string_view& text) {
    if (!text.starts_with('[')) {
        return {};
    }
    text.remove_prefix(1);
    skip_spaces(text);
    std::size_t length = 0;
    while (length < text.size() &&
           (is_name_character(text[length]) || starts_with_letter(text.substr(length)))) {
        ++length;
    }
    const std::string_view name = text.substr(0, length);
    text.remove_prefix(length);
    const bool possessive = first_character(text).plain == '\'';  // As in `[Editor's note]`.
    skip_spaces(text);
    return starts_with_letter(name) && !possessive ? name : std::string_view();
}

void set_tag_name(PdnTag& tag, std::string_view name) {
    tag.name = name;
    if (is_letter(name[0])) {
        tag.name[0] = static_cast<char>(to_lower(name[0]) - 'a' + 'A');
    }
}

/// Reads a value up to its `"]` and returns the length with that, or 0 if there is none. Inner
/// quotes need no escape, and a backslash that escapes nothing, as in a Windows path, is kept.
std::size_t scan_closed_value(std::string_view text, std::string& value) {
    value.clear();
    bool line_looks_whole = false;
    for (std::size_t i = 0; i < text.size(); ++i) {
        std::string_view after = text.substr(i + 1);
        if (text[i] == '\\' && !after.empty() &&
            (is_quote(after[0]) || after[0] == '\\' || after[0] == '/')) {
            value += text[++i];
            continue;
        }
        if (text[i] == '"' && (skip_spaces(after), after.starts_with(']'))) {
            return text.size() - after.size() + 1;
        }
        // A value may be wrapped, but one that only lacks its end must not swallow what follows.
        if (text[i] == '\n' && (line_looks_whole || after.starts_with('\n') ||
                                trim(first_line(after)).starts_with('['))) {
            break;
        }
        line_looks_whole = line_looks_whole || text[i] == ']';
        value += is_space(text[i]) ? ' ' : text[i];
    }
    return 0;
}

std::string_view without_last_quote(std::string_view value) {
    value = trim(value);
    for (const std::string_view quote : {"\"", "'", "\u201d", "\u201c", "\u2019"}) {
        if (value.ends_with(quote)) {
            return value.substr(0, value.size() - quote.size());
        }
    }
    return value;
}

void set_plain_value(PdnTag& tag, std::string_view value) {
    tag.value = value;
    std::replace_if(tag.value.begin(), tag.value.end(), is_space, ' ');
}

/// The length of a move number with its dots, or 0.
std::size_t move_number_length(std::string_view text) {
    const std::size_t digits = text.find_first_not_of("0123456789");
    if (digits == 0 || digits == std::string_view::npos || text[digits] != '.') {
        return 0;
    }
    return std::min(text.find_first_not_of(". \t\n", digits), text.size());
}

/// Two moves without their signs, as in `3228 1823`. One alone is as likely a year.
bool starts_with_compact_moves(std::string_view text) {
    const auto take_move = [&] {
        const std::string_view word = take_word(text);
        return word.size() == 4 && std::all_of(word.begin(), word.end(), is_digit);
    };
    const bool first = take_move();
    return first && take_move();
}

/// `word` may end in punctuation.
bool is_one_of(std::string_view word, std::initializer_list<std::string_view> known) {
    word = word.substr(0, word.find_last_not_of(".,!") + 1);
    return std::any_of(known.begin(), known.end(),
                       [&](std::string_view one) { return equals_ignoring_case(one, word); });
}

}  // namespace

bool starts_with_tag(std::string_view text) {
    text = text.substr(0, 100);
    return !take_tag_name(text).empty() && is_quote(first_character(text).plain);
}

std::size_t scan_tag(std::string_view text, PdnTag& tag) {
    std::string_view rest = text;
    set_tag_name(tag, take_tag_name(rest));
    const bool straight = rest.starts_with('"');
    rest.remove_prefix(first_character(rest).length);
    const std::size_t before = text.size() - rest.size();
    if (const std::size_t length = straight ? scan_closed_value(rest, tag.value) : 0; length != 0) {
        return before + length;
    }
    const std::size_t end = std::min(rest.find_first_of("]\n"), rest.size());
    set_plain_value(tag, without_last_quote(rest.substr(0, end)));
    return before + end + (rest.substr(end, 1) == "]" ? 1 : 0);
}

bool scan_unquoted_tag(std::string_view text, PdnTag& tag) {
    const std::string_view name = take_tag_name(text);
    if (name.empty()) {
        return false;
    }
    set_tag_name(tag, name);
    set_plain_value(tag, without_last_quote(text.substr(0, text.size() - 1)));
    return true;
}

std::size_t scan_move_word(std::string_view text, std::vector<WrittenSquare>& squares) {
    const std::size_t length = scan_move(text, squares);
    const auto at = [&](std::size_t i) {
        return length + i < text.size() ? text[length + i] : ' ';
    };
    // A single letter is a book's footnote, as in `11-15A`, or the x that closes a Russian game.
    const bool footnote = !is_name_character(at(1));
    const bool goes_on = is_letter(at(0)) ? !footnote : at(0) == '-' && is_digit(at(1));
    return goes_on ? 0 : length;
}

bool reads_as_moves(std::string_view text) {
    // The first words tell, and many games may share one line.
    text = text.substr(0, 400);
    std::vector<WrittenSquare> squares;
    if (const std::size_t number = move_number_length(text);
        number != 0 && (scan_move_word(text.substr(number), squares) != 0 ||
                        starts_with_compact_moves(text.substr(number)))) {
        return true;
    }
    int moves = 0;
    int words = 0;
    int depth = 0;
    bool in_word = false;
    for (std::string_view line = first_line(text); !line.empty();) {
        const TypedCharacter next = first_character(line);
        const std::size_t move = in_word || depth > 0 ? 0 : scan_move_word(line, squares);
        const bool letter = move == 0 && (is_letter(next.plain) || (next.plain & 0x80) != 0);
        moves += move != 0 ? 1 : 0;
        words += letter && !in_word && depth == 0 ? 1 : 0;
        if (moves == 2 && words == 0) {
            return true;
        }
        depth += next.plain == '{' || next.plain == '(' ? 1 : 0;
        depth -= depth > 0 && (next.plain == '}' || next.plain == ')') ? 1 : 0;
        in_word = letter || (move == 0 && (is_digit(next.plain) || (in_word && next.plain == '-')));
        line.remove_prefix(std::max(move, next.length));
    }
    return moves > words;
}

bool starts_with_game_heading(std::string_view text) {
    text = first_line(text.substr(0, 40));
    if (!is_one_of(take_word(text), {"game", "partie", "partij", "partita", "partida"})) {
        return false;
    }
    std::string_view number = take_word(text);
    number = is_one_of(number, {"no", "nr", "#"}) ? take_word(text) : number;
    number.remove_prefix(number.starts_with('#') ? 1 : 0);
    return !number.empty() && is_digit(number[0]);
}

bool starts_with_first_move(std::string_view text) {
    return text.starts_with("1.") && !text.starts_with("1..");
}

bool ends_in_verdict(std::string_view text) {
    return is_one_of(text.substr(text.rfind(' ') + 1),
                     {"drawn", "draw", "wins", "won", "resigns", "resigned"});
}

char footnote_label(std::string_view text) {
    const std::size_t whole = text.size();
    for (const std::string_view before : {"note ", "var. ", "(", "-", "\u2014"}) {
        if (equals_ignoring_case(text.substr(0, before.size()), before)) {
            text.remove_prefix(before.size());
        }
    }
    if (text.empty() || (text.size() > 1 && is_name_character(text[1]))) {
        return '\0';
    }
    // A digit by itself numbers a move or a square.
    const bool numbered = is_digit(text[0]) && text.size() < whole && text.substr(1, 1) == ")";
    return is_letter(text[0]) || numbered ? to_lower(text[0]) : '\0';
}

bool repeats_a_tag(std::string_view text, const std::vector<PdnTag>& tags) {
    for (PdnTag tag; !tags.empty() && starts_with_tag(text);) {
        text.remove_prefix(scan_tag(text, tag));
        if (find_tag(tags, tag.name) != nullptr) {
            return true;
        }
        text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
        text.remove_prefix(text.starts_with('\n') ? 1 : 0);
    }
    return false;
}

bool has_escaped_line_ends(std::string_view line) {
    bool quoted = false;
    bool braced = false;
    for (std::size_t i = 0; i + 1 < line.size(); ++i) {
        if (line[i] == '\\') {
            const bool after_tag = i > 0 && line[i - 1] == ']';
            const std::string_view rest = line.substr(++i);
            const bool line_end =
                rest.starts_with("r\\n") ||
                (rest[0] == 'n' && (rest.size() == 1 || after_tag || !is_letter(rest[1])));
            if (line_end && !braced && (!quoted || after_tag)) {
                return true;
            }
        } else if (line[i] == '"') {
            quoted = !quoted;
        } else if (line[i] == '{' || line[i] == '}') {
            braced = line[i] == '{';
        }
    }
    return false;
}

void unescape(std::span<char> line) {
    for (std::size_t i = 0; i + 1 < line.size(); ++i) {
        const std::size_t kind = std::string_view("nrt\"").find(line[i + 1]);
        if (line[i] != '\\' || kind == std::string_view::npos) {
            i += line[i] == '\\' ? 1 : 0;
            continue;
        }
        line[i] = ' ';
        line[i + 1] = "\n  \""[kind];
        // The spare space must stay outside a tag's value.
        if (line[i + 1] == '"' && i + 2 < line.size() && line[i + 2] == ']') {
            std::swap(line[i], line[i + 1]);
        }
    }
}

}  // namespace crownhead
