#include "fen_counters.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "crownhead/base/error.hpp"
#include "crownhead/base/text.hpp"
#include "crownhead/rules/draw_clock.hpp"
#include "crownhead/rules/game.hpp"

namespace crownhead {
namespace {

/// lidraughts writes Black's run first.
constexpr std::array sides_of_runs = {Side::black, Side::white};

bool has_men(const Position& position) {
    return position.count(Piece::white_man) + position.count(Piece::black_man) != 0;
}

std::uint8_t ending_count(int plies) { return static_cast<std::uint8_t>(std::min(plies + 1, 255)); }

/// `clock`, with just those endings running that the position is in.
DrawClock clock_in(const Variant& variant, Position position, const DrawClock& clock) {
    position.counters.clock = clock;
    return Game(variant, position).position().counters.clock;
}

/// The one count that lidraughts keeps: that of the smallest counted ending, or else of the kings'
/// moves.
int halfmove_clock(const DrawRules& draws, const DrawClock& clock) {
    for (int i = max_ending_rules - 1; i >= 0; --i) {
        if (clock.endings[i] != 0 && draws.endings[i].goes_by_material()) {
            return clock.endings[i] - 1;
        }
    }
    return clock.king_plies;
}

DrawClock clock_from_halfmoves(const Variant& variant, const Position& position, int plies) {
    DrawClock clock = clock_in(variant, position, {});
    bool in_ending = false;
    for (int i = 0; i < max_ending_rules; ++i) {
        if (clock.endings[i] != 0 && variant.rules.draws.endings[i].goes_by_material()) {
            clock.endings[i] = ending_count(plies);
            in_ending = true;
        }
    }
    // An ending's count takes in men's moves, and so says nothing of the kings'.
    clock.king_plies = static_cast<std::uint16_t>(in_ending && has_men(position) ? 0 : plies);
    return clock;
}

int parse_count(std::string_view text, std::string_view field) {
    return static_cast<int>(
        parse_integer(trim(text), "the count in " + excerpt(field), 0, max_game_plies));
}

int ending_rule_count(const DrawRules& draws) {
    return static_cast<int>(
        std::count_if(draws.endings.begin(), draws.endings.end(),
                      [](const EndingRule& rule) { return rule.kind != EndingRule::Kind::none; }));
}

DrawClock parse_every_count(const Variant& variant, std::string_view field) {
    const auto counts = split(field.substr(1), ',');
    const int rules = ending_rule_count(variant.rules.draws);
    if (std::ssize(counts) != 1 + rules) {
        throw Error(fmt::format("{} is from another variant, since {} has {} of these counts",
                                excerpt(field), variant.title, 1 + rules));
    }
    DrawClock clock{static_cast<std::uint16_t>(parse_count(counts[0], field))};
    for (int i = 0; i < rules; ++i) {
        const bool runs = trim(counts[i + 1]) != "-";
        clock.endings[i] = runs ? ending_count(parse_count(counts[i + 1], field)) : 0;
    }
    return clock;
}

std::string format_every_count(const DrawRules& draws, const DrawClock& clock) {
    std::string text = fmt::format(":C{}", clock.king_plies);
    for (int i = 0; i < ending_rule_count(draws); ++i) {
        text += clock.endings[i] != 0 ? fmt::format(",{}", clock.endings[i] - 1) : ",-";
    }
    return text;
}

/// One digit for the length, and then the king's square. It may be left out for an only king.
Counters::Run parse_run(const Variant& variant, const Position& position, Side side,
                        std::string_view text, std::string_view field) {
    const auto length = to_integer(text.substr(0, 1));
    if (!length || *length > variant.rules.king_run_limit) {
        throw Error(fmt::format("{} is not two runs of 0 to {} king's moves, as in +0+246",
                                excerpt(field), variant.rules.king_run_limit));
    }
    // The limit is lifted with the last man, though lidraughts may go on counting.
    if (*length == 0 || position.count(man_of(side)) == 0) {
        return {};
    }
    std::optional<std::int64_t> square = to_integer(text.substr(1));
    if (text.size() == 1 && position.count(king_of(side)) == 1) {
        square = std::find(position.pieces.begin(), position.pieces.end(), king_of(side)) -
                 position.pieces.begin();
    }
    if (!square || *square < 1 || *square > max_squares) {
        throw Error(fmt::format("{} does not say which of {}'s kings has been moving",
                                excerpt(field), side_name(side)));
    }
    // lidraughts keeps the run of a king that has just been taken.
    if (position[static_cast<Square>(*square)] != king_of(side)) {
        return {};
    }
    return {static_cast<std::uint8_t>(*square), static_cast<std::uint8_t>(*length)};
}

std::array<Counters::Run, 2> parse_runs(const Variant& variant, const Position& position,
                                        std::string_view field) {
    if (variant.rules.king_run_limit == 0) {
        throw Error(fmt::format("{} counts kings' runs, which Frisian draughts has and {} has not",
                                excerpt(field), variant.title));
    }
    const auto texts = split(field.substr(1), '+');
    std::array<Counters::Run, 2> runs;
    for (std::size_t i = 0; i < runs.size(); ++i) {
        const Side side = sides_of_runs[i];
        runs[index(side)] =
            parse_run(variant, position, side, texts.size() == 2 ? trim(texts[i]) : "", field);
    }
    return runs;
}

std::string format_runs(const Counters& counters) {
    std::string text = ":";
    for (const Side side : sides_of_runs) {
        const auto [square, length] = counters.runs[index(side)];
        text += length != 0 ? fmt::format("+{}{:02}", length, square) : "+0";
    }
    return text;
}

}  // namespace

bool is_counter_field(std::string_view field) {
    return !field.empty() &&
           std::string_view("hfc+").find(to_lower(field[0])) != std::string_view::npos;
}

Counters parse_counters(const Variant& variant, const Position& position,
                        std::span<const std::string_view> fields) {
    std::map<char, std::string_view> by_mark;
    for (const std::string_view field : fields) {
        if (!by_mark.emplace(to_lower(field[0]), field).second) {
            throw Error(fmt::format("the counter {} is given twice", field[0]));
        }
    }
    Counters counters;
    for (const auto& [mark, field] : by_mark) {
        if (mark == '+') {
            counters.runs = parse_runs(variant, position, field);
        } else if (mark == 'c') {
            counters.clock = clock_in(variant, position, parse_every_count(variant, field));
        } else if (const int count = parse_count(field.substr(1), field); mark == 'f') {
            counters.move_number = static_cast<std::uint16_t>(std::max(count, 1));
        } else if (count != 0 && !by_mark.contains('c')) {
            counters.clock = clock_from_halfmoves(variant, position, count);
        }
    }
    return counters;
}

std::string format_counters(const Variant& variant, const Position& position) {
    const DrawRules& draws = variant.rules.draws;
    const Counters& counters = position.counters;
    if (counters.clock.is_fresh() && counters.runs == Counters{}.runs) {
        return "";
    }
    const DrawClock clock = clock_in(variant, position, counters.clock);
    const int halfmoves = halfmove_clock(draws, clock);
    std::string text = fmt::format(":H{}:F{}", halfmoves, counters.move_number);
    if (essential_clock(draws, clock) !=
        essential_clock(draws, clock_from_halfmoves(variant, position, halfmoves))) {
        text += format_every_count(draws, clock);
    }
    // lidraughts looks for the runs in the last field.
    return variant.rules.king_run_limit != 0 ? text + format_runs(counters) : text;
}

}  // namespace crownhead
