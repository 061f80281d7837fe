#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "crownhead/rules/game.hpp"
#include "crownhead/rules/score.hpp"
#include "crownhead/wire/numbering.hpp"

// The lines of Hub version 2, for hosts and for engines. Readers throw an Error for a bad value
// and skip the fields that they do not know.
namespace crownhead::hub {

/// A command word, then `name=value` pairs and bare flags.
struct Line {
    struct Field {
        std::string name;
        /// Nothing for a flag.
        std::optional<std::string> value;
    };

    std::string command;
    std::vector<Field> fields{};

    /// Never fails: a quote left open runs to the end of the line.
    static Line parse(std::string_view text);
    /// Hub has no escapes, so a quote inside a value is written as an apostrophe.
    std::string text() const;

    Line& add(std::string_view name, std::string_view value);
    bool has(std::string_view name) const;
    /// Empty for a flag or a missing field.
    std::string value(std::string_view name) const;
    /// The value and the bare words after it, for hosts that do not quote a value with spaces.
    std::string value_with_spaces(std::string_view name) const;
};

/// "W" or "B" for the mover, then a letter a square.
std::string write_position(const Position& position, const SquareMap& map);
Position read_position(std::string_view text, const SquareMap& map);

std::string write_move(const Move& move, const SquareMap& map);
/// Also takes a capture without its victims, `28x19`, when only one fits.
Move read_move(std::string_view text, const Game& game, const SquareMap& map);

/// `pos`: the game's first position and all its moves.
Line write_pos(const Game& game, const SquareMap& map);
Game read_pos(const Line& line, const Variant& variant, const SquareMap& map);

/// The limits of the next search. Times are in seconds.
struct Level {
    std::optional<int> depth{};
    std::optional<std::uint64_t> nodes{};
    std::optional<double> move_time{};
    /// The increment is credited before the move, so `time + increment` may be spent, and `time`
    /// may be negative. A host that credits it afterwards sends its clock less the increment.
    std::optional<double> time{};
    double increment = 0;
    /// Moves to the next time control; 0 for none.
    int moves = 0;
    bool infinite = false;

    bool operator==(const Level&) const = default;
};

/// One `level` line for each kind of limit that is set.
std::vector<Line> write_level(const Level& level);
/// `level` with the limits of one more `level` line.
Level read_level(const Line& line, Level level = {});

struct Info {
    std::optional<int> depth{};
    /// Sent in men, with a win in n plies as 100 - n / 100 and a win of unknown length as 90.
    std::optional<Score> score{};
    std::optional<std::uint64_t> nodes{};
    std::optional<double> seconds{};
    std::vector<std::string> pv{};

    bool operator==(const Info&) const = default;
};

Line write_info(const Info& info);
/// Leaves out a field that is malformed, since progress is never worth a game.
Info read_info(const Line& line);

Line write_set_param(std::string_view name, std::string_view value);
Line write_error(std::string_view message);

}  // namespace crownhead::hub
