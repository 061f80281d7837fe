#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// Small text helpers. None depends on the locale.
namespace crownhead {

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_space(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }
constexpr char to_lower(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c + 32) : c; }
constexpr bool is_letter(char c) { return to_lower(c) >= 'a' && to_lower(c) <= 'z'; }

std::string to_lower(std::string_view text);
bool equals_ignoring_case(std::string_view a, std::string_view b);
/// UTF-8 text without case or accents, in any alphabet, for comparing: "Müller" is "muller".
std::string fold(std::string_view text);
std::string_view trim(std::string_view text);

/// Removes the first word from `text` and returns it; empty when there is none.
std::string_view take_word(std::string_view& text);
std::vector<std::string_view> split_words(std::string_view text);
/// Splits at every `separator`, keeping empty pieces.
std::vector<std::string_view> split(std::string_view text, char separator);
std::string join(const std::vector<std::string>& pieces, std::string_view separator);

/// The whole of `text` as a number, or nothing.
std::optional<std::int64_t> to_integer(std::string_view text);
/// The whole of `text` as a finite number, or nothing. A decimal comma is accepted.
std::optional<double> to_real(std::string_view text);
/// A whole number from `low` to `high`. Otherwise throws an Error that names `what`.
std::int64_t parse_integer(std::string_view text, std::string_view what, std::int64_t low,
                           std::int64_t high);
/// "true" or "false" in any letter case. Otherwise throws an Error that names `what`.
bool parse_boolean(std::string_view text, std::string_view what);

/// Control characters become spaces, which makes text safe for a terminal and for one line.
std::string without_controls(std::string_view text);
/// Whether another program's free text has the word "warning" or "error".
bool sounds_like_warning(std::string_view text);

/// A user's text for an error message: in quotes, on one line, and cut short when long.
std::string excerpt(std::string_view text);
/// `1234567` as "1,234,567".
std::string with_thousands(std::uint64_t number);
/// "1 game" or "1,234 games".
std::string counted(std::uint64_t count, std::string_view noun);

}  // namespace crownhead
