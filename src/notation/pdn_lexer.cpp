#include "pdn_lexer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cassert>
#include <utility>

#include "crownhead/base/text.hpp"
#include "crownhead/notation/pdn_reader.hpp"
#include "pdn_tags.hpp"
#include "pdn_text.hpp"
#include "typed_text.hpp"

namespace crownhead {
namespace {

constexpr std::size_t look_ahead = max_pdn_tag_bytes;
/// How far to look for the real end of a comment that may be over already.
constexpr std::size_t comment_look_ahead = 4096;
constexpr int max_comment_nesting = 8;
constexpr std::size_t npos = std::string_view::npos;

/// Control characters count, since old files end in Ctrl-Z or in zeros.
bool is_blank(char c) { return static_cast<unsigned char>(c) <= ' '; }

template <class Predicate>
std::size_t end_of_run(std::string_view text, std::size_t from, Predicate belongs) {
    while (from < text.size() && belongs(text[from])) {
        ++from;
    }
    return from;
}

bool is_mark(char c) { return c == '!' || c == '?'; }

}  // namespace

bool PdnLexer::fill(std::size_t wanted) {
    while (buffer_.size() - at_ < wanted && !ended_) {
        // A pipe may give a few bytes at a time, which must not cost a copy of the buffer each.
        if (at_ >= look_ahead) {
            dropped_ += at_;
            buffer_.erase(0, std::exchange(at_, 0));
        }
        const std::string_view chunk = source_.next_chunk();
        buffer_ += chunk;
        ended_ = chunk.empty();
    }
    return buffer_.size() - at_ >= wanted;
}

void PdnLexer::consume(std::size_t length) {
    assert(at_ + length <= buffer_.size());
    for (const std::size_t end = at_ + length; at_ < end; ++at_) {
        line_ += buffer_[at_] == '\n' ? 1 : 0;
    }
}

Gap PdnLexer::skip_spaces() {
    Gap gap = std::exchange(started_, true) ? Gap::none : Gap::blank_line;
    for (;;) {
        if (buffer_.size() - at_ < look_ahead) {
            fill(look_ahead);
        }
        const TypedCharacter next = first_character(ahead());
        if (next.length == 0 || !is_blank(next.plain)) {
            return gap;
        }
        if (next.plain == '\n') {
            gap = gap >= Gap::line_end ? Gap::blank_line : Gap::line_end;
            ++line_;
        }
        gap = std::max(gap, Gap::space);
        at_ += next.length;
    }
}

void PdnLexer::advance() {
    consume(token_.kind == TokenKind::broken ? 1 : token_.text.size());
    token_.gap = skip_spaces();
    token_.line = line_;
    if (token_.gap >= Gap::line_end) {
        unescape_line();
    }
    read_token(token_.kind);
}

void PdnLexer::unescape_line() {
    const std::string_view line = first_line(ahead());
    // A remark may name a path.
    if (line.find('\\') != npos && line[0] != '%' && line[0] != ';' &&
        has_escaped_line_ends(line)) {
        unescape({buffer_.data() + at_, line.size()});
        token_.gap = std::max(token_.gap, skip_spaces());
    }
}

void PdnLexer::set_broken(std::string why) {
    problem_ = std::move(why);
    token_.kind = TokenKind::broken;
    token_.text = problem_;
}

void PdnLexer::read_token(TokenKind previous) {
    const std::string_view text = ahead();
    if (text.empty()) {
        return set(TokenKind::end, 0);
    }
    if (is_digit(text[0])) {
        return read_number_or_move(previous);
    }
    switch (text[0]) {
    case '[':
        return read_square_bracket(previous == TokenKind::tag);
    case '{':
        return read_comment();
    case ';':
        // PGN's comment to the end of the line, but books also put one between moves.
        if (line_holds_moves() && token_.gap < Gap::line_end) {
            return set(TokenKind::punctuation, 1);
        }
        [[fallthrough]];
    case '%':
        return set(TokenKind::comment, first_line(text).size());
    case '(':
        if (const auto end = end_of_run(text, 1, is_mark); end > 1 && text.substr(end, 1) == ")") {
            return set(TokenKind::mark, end + 1);
        }
        return set(TokenKind::open, 1);
    case ')':
        return set(TokenKind::close, 1);
    case '!':
    case '?':
        return set(TokenKind::mark, end_of_run(text, 1, is_mark));
    case '*':
        return set(TokenKind::result, 1);
    case '$':
        if (const auto end = end_of_run(text, 1, is_digit); end > 1 && end < 8) {
            return set(TokenKind::nag, end);
        }
        return read_word();
    case '/':
        if (equals_ignoring_case(trim(text.substr(1, 8)).substr(0, 3), "FEN")) {
            const std::size_t end = text.find('/', 1);
            return end == npos ? set_broken("a /FEN set-up is not closed")
                               : set(TokenKind::setup, end + 1);
        }
        return read_word();
    default:
        if (const WrittenResult result = scan_result(text); result.length != 0) {
            return set(TokenKind::result, result.length);
        }
        return read_move() || read_lone_sign(previous) ? void() : read_word();
    }
}

/// By the grammar a comment ends at the first `}`. People also nest them, and forget to close them.
void PdnLexer::read_comment() {
    std::size_t first_close = npos;
    std::size_t give_up_at = max_pdn_game_bytes;
    int depth = 0;
    std::size_t i = 0;
    for (; i < give_up_at && depth <= max_comment_nesting && fill(i + 1); ++i) {
        const char c = buffer_[at_ + i];
        depth += c == '{' ? 1 : 0;
        if (c == '}' && --depth == 0) {
            fill(i + look_ahead);
            return set(TokenKind::comment, i + 1);
        }
        if (c == '}' && first_close == npos) {
            first_close = i;
            give_up_at = std::min(give_up_at, i + comment_look_ahead);
        }
        if (c == '\n' && (fill(i + 100), starts_with_tag(ahead().substr(i + 1)))) {
            // Only a comment that quotes a tag, with no other comment opening first, goes on.
            fill(i + comment_look_ahead);
            const std::string_view rest = ahead().substr(i, comment_look_ahead);
            const std::size_t brace = rest.find_first_of("{}");
            if (first_close != npos || brace == npos || rest[brace] == '{') {
                break;
            }
        }
    }
    if (first_close != npos) {
        fill(first_close + look_ahead);
        return set(TokenKind::comment, first_close + 1);
    }
    set_broken(i == max_pdn_game_bytes
                   ? fmt::format("a game may hold at most {} MB", max_pdn_game_bytes >> 20)
                   : "a comment opens with { and is not closed");
}

void PdnLexer::read_square_bracket(bool after_tag) {
    const std::string_view text = ahead().substr(0, look_ahead);
    if (starts_with_tag(text)) {
        const std::size_t length = scan_tag(text, tag_);
        return length == look_ahead
                   ? set_broken(fmt::format("a tag may hold at most {} KB", look_ahead >> 10))
                   : set(TokenKind::tag, length);
    }
    const std::string_view line = first_line(text.substr(0, 200));
    const std::size_t close = line.find(']');
    if (close == npos) {
        return read_word();
    }
    // `[Round 1]` is a tag among tags, but `[see note]` is not one among moves.
    const bool among_tags = after_tag || starts_with_tag(trim(text.substr(close + 1, 100)));
    const bool is_tag = among_tags && token_.gap >= Gap::line_end &&
                        scan_unquoted_tag(line.substr(0, close + 1), tag_);
    set(is_tag ? TokenKind::tag : TokenKind::word, close + 1);
}

void PdnLexer::read_number_or_move(TokenKind previous) {
    const std::string_view text = ahead();
    const std::size_t digits = end_of_run(text, 0, is_digit);
    const bool after_compact_move = std::exchange(compact_moves_, false);
    const bool dotted = text.substr(digits, 1) == ".";
    if (digits == 1 && text[0] <= '2' && (!dotted || text[0] == '0')) {
        if (const WrittenResult result = scan_result(text); result.length != 0) {
            return set(TokenKind::result, result.length);
        }
    }
    if (dotted) {
        return set(TokenKind::move_number,
                   end_of_run(text, digits, [](char c) { return c == '.'; }));
    }
    if (read_move()) {
        return;
    }
    const bool alone = digits == text.size() || is_blank(text[digits]) || text[digits] == ')' ||
                       text.substr(digits).starts_with("\u2026");
    if (!alone) {
        return read_word();
    }
    // `1. 3228 1823`. Anywhere else four digits are more likely a year.
    compact_moves_ = digits == 4 && (previous == TokenKind::move_number || after_compact_move);
    if (compact_moves_) {
        const auto half = [&](std::size_t at) {
            return WrittenSquare{
                .number = static_cast<std::int8_t>(10 * (text[at] - '0') + text[at + 1] - '0')};
        };
        squares_ = {half(0), half(2)};
    }
    set(compact_moves_ ? TokenKind::move : TokenKind::bare_number, digits);
}

bool PdnLexer::read_move() {
    squares_.clear();
    const std::size_t length = scan_move_word(ahead(), squares_);
    if (length != 0) {
        set(TokenKind::move, length);
    }
    return length != 0;
}

/// Italian print writes a capture as x alone when there is no other.
bool PdnLexer::read_lone_sign(TokenKind previous) {
    const TypedCharacter sign = first_character(ahead());
    const char next = first_character(ahead().substr(sign.length)).plain;
    const bool among_moves = previous == TokenKind::move || previous == TokenKind::move_number ||
                             previous == TokenKind::mark || previous == TokenKind::comment ||
                             previous == TokenKind::punctuation || previous == TokenKind::close;
    if (to_lower(sign.plain) != 'x' || !among_moves ||
        (!is_blank(next) && std::string_view("!?.,;)").find(next) == npos)) {
        return false;
    }
    squares_.assign(1, {});
    const bool closes_move = token_.gap == Gap::none && previous != TokenKind::move_number;
    set(closes_move ? TokenKind::punctuation : TokenKind::move, sign.length);
    return true;
}

void PdnLexer::read_word() {
    const std::string_view text = ahead().substr(0, look_ahead);
    const TypedCharacter first = first_character(text);
    if (std::string_view(".,:\"").find(first.plain) != npos) {
        return set(TokenKind::punctuation, first.length);
    }
    std::size_t end = first.length;
    bool only_dashes = first.plain == '-';
    while (end < text.size()) {
        const TypedCharacter next = first_character(text.substr(end));
        if (is_blank(next.plain) || std::string_view("(){[").find(next.plain) != npos) {
            break;
        }
        only_dashes = only_dashes && next.plain == '-';
        end += next.length;
    }
    if (text.starts_with("\u2026")) {
        return set(TokenKind::punctuation, std::string_view("\u2026").size());
    }
    set(only_dashes ? TokenKind::punctuation : TokenKind::word, end);
}

void PdnLexer::widen_to_line() {
    const std::string_view text = ahead().substr(0, look_ahead);
    std::size_t end = 1;
    while (end < text.size() && text[end] != '\n' &&
           (text[end] != '[' || !starts_with_tag(text.substr(end)))) {
        ++end;
    }
    set(TokenKind::word, end);
}

void PdnLexer::accept_as_result(std::string_view text) {
    if (ahead().starts_with(text)) {
        const std::string_view rest = trim(ahead().substr(text.size(), comment_look_ahead));
        if (rest.empty() || rest[0] == '[') {
            set(TokenKind::result, text.size());
        }
    }
}

void PdnLexer::accept_as_fen(std::size_t length, std::string fen) {
    tag_ = {"FEN", std::move(fen)};
    set(TokenKind::tag, length);
}

void PdnLexer::skip_to_next_game() {
    // The rest of a refused header is no new game.
    bool in_header = starts_with_tag(ahead());
    for (;;) {
        std::size_t end = npos;
        while ((end = ahead().find('\n')) == npos && (at_ = buffer_.size(), fill(1))) {
        }
        at_ += end == npos ? 0 : end;
        token_.gap = skip_spaces();
        const bool at_tag = starts_with_tag(ahead());
        const bool at_moves = token_.gap == Gap::blank_line && starts_with_first_move(ahead());
        in_header = in_header && at_tag && token_.gap != Gap::blank_line;
        if (ahead().empty() || (!in_header && (at_tag || at_moves))) {
            break;
        }
    }
    token_.line = line_;
    read_token(TokenKind::end);
}

bool PdnLexer::line_holds_moves() const { return reads_as_moves(ahead()); }

bool PdnLexer::at_game_heading() const { return starts_with_game_heading(ahead()); }

bool PdnLexer::game_ends_at(std::size_t offset) const {
    const std::string_view text = ahead().substr(offset, comment_look_ahead);
    const std::size_t next = end_of_run(text, 0, is_blank);
    return next == text.size() || starts_with_tag(text.substr(next)) ||
           starts_with_first_move(text.substr(next)) ||
           std::count(text.begin(), text.begin() + next, '\n') > 1;
}

}  // namespace crownhead
