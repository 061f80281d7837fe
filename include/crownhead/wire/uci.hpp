#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "crownhead/rules/thinking.hpp"

// The UCI-style protocol's messages, for both ends. A `format` function gives a whole line without
// its end. A `parse` function takes what follows the command's name, and throws an Error on bad
// text.
namespace crownhead::uci {

/// Hears what was amiss in a line that could be obeyed all the same. UCI asks that unknown words be
/// skipped, and a mistyped one should not go unseen.
using Warn = std::function<void(const std::string&)>;

struct Command {
    /// In lower case; empty for an empty line.
    std::string name;
    std::string arguments;
    /// The unknown words that stood before it.
    std::string skipped{};

    /// The line's first word if it is one of an engine's `own_commands`, or else the first that is
    /// a command of UCI. A line with neither gives its first word, for the engine to refuse.
    static Command parse(std::string_view line, std::span<const std::string_view> own_commands);
    void warn_of_skipped(const Warn& warn) const;
};

std::string format_position(const Game& game);
Game parse_position(const Variant& variant, std::string_view arguments, const Warn& warn = {});

std::string format_go(const Variant& variant, const Limits& limits);
Limits parse_go(const Game& game, std::string_view arguments, const Warn& warn = {});

struct OptionValue {
    std::string name;
    std::string value;
};
std::string format_setoption(const OptionValue& option);
OptionValue parse_setoption(std::string_view arguments);

/// The chances of a win, a draw and a loss, in thousandths.
using Wdl = std::array<int, 3>;

/// One `info` line for each line of the report.
std::vector<std::string> format_info(const Variant& variant, const Report& report,
                                     Wdl (*wdl_of)(const Line&) = nullptr);

/// What a host needs from an `info` line. Unknown or malformed fields are passed over.
struct Info {
    std::optional<int> depth;
    std::optional<Score> score;
    /// The score is a `lowerbound` or an `upperbound`, and so not yet the engine's opinion.
    bool is_bound = false;
    std::optional<std::uint64_t> nodes;
    int multipv = 1;
    /// The first move of its `pv`.
    std::string move;
    /// The text of an `info string`.
    std::string text;
};
Info parse_info(std::string_view arguments);

std::string format_bestmove(const Variant& variant, const Report& report);
/// The move's text, or nothing for `(none)`.
std::optional<std::string> parse_bestmove(std::string_view arguments);

std::string format_error(std::string_view message);
std::string format_warning(std::string_view message);

}  // namespace crownhead::uci
