#pragma once

#include <cstddef>
#include <span>
#include <string_view>
#include <vector>

#include "crownhead/notation/pdn.hpp"
#include "written_move.hpp"

// What a stretch of untidy PDN looks like. Each function looks at the front of its text.
namespace crownhead {

/// Without its line end.
inline std::string_view first_line(std::string_view text) {
    return text.substr(0, text.find('\n'));
}

/// `[`, a name and a quote.
bool starts_with_tag(std::string_view text);
/// Reads such a tag, whatever is wrong with the rest of it, and returns its length.
std::size_t scan_tag(std::string_view text, PdnTag& tag);
/// Reads the whole of `text` as `[Round 1]`.
bool scan_unquoted_tag(std::string_view text, PdnTag& tag);

/// As `scan_move`, but not for the start of a longer word, such as the date `12-05-1998`.
std::size_t scan_move_word(std::string_view text, std::vector<WrittenSquare>& squares);

/// Whether the first line starts with a numbered move or with two moves, or holds more moves than
/// other words.
bool reads_as_moves(std::string_view text);

/// `Game 12` or `Partie No. 3`, as books number their games.
bool starts_with_game_heading(std::string_view text);
bool starts_with_first_move(std::string_view text);
/// Whether the last word can close a book's game, as in `Drawn.` and `Black wins.`
bool ends_in_verdict(std::string_view text);
/// The small letter or the digit of `A.`, `(a)`, `Note A` or `(1)`; otherwise a zero.
char footnote_label(std::string_view text);
/// Whether the tags that stand together here include a name from `tags`.
bool repeats_a_tag(std::string_view text, const std::vector<PdnTag>& tags);

/// Whether the line is many, joined by `\n` spelled out as in a string of JSON or SQL.
bool has_escaped_line_ends(std::string_view line);
/// Undoes that, padding with spaces so that every offset stays as it was.
void unescape(std::span<char> line);

}  // namespace crownhead
