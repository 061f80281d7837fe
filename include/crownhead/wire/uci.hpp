#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "crownhead/rules/thinking.hpp"

// The UCI-style protocol's messages, for both ends. A `format` function gives a whole line without
// its end. A `parse` function takes what follows the command word, and throws an Error on bad text.
namespace crownhead::uci {

std::string format_position(const Game& game);
Game parse_position(const Variant& variant, std::string_view arguments);

std::string format_go(const Variant& variant, const Limits& limits);
Limits parse_go(const Game& game, std::string_view arguments);

struct OptionValue {
    std::string name;
    std::string value;
};
std::string format_setoption(const OptionValue& option);
OptionValue parse_setoption(std::string_view arguments);

/// One `info` line for each line of the report.
std::vector<std::string> format_info(const Variant& variant, const Report& report);

/// What a host needs from an `info` line. Unknown or malformed fields are passed over.
struct Info {
    std::optional<int> depth;
    std::optional<Score> score;
    std::optional<std::uint64_t> nodes;
    int multipv = 1;
    /// The text of an `info string`.
    std::string text;
};
Info parse_info(std::string_view arguments);

std::string format_bestmove(const Variant& variant, const Report& report);
/// The move's text, or nothing for `(none)`.
std::optional<std::string> parse_bestmove(std::string_view arguments);

std::string format_error(std::string_view message);

}  // namespace crownhead::uci
