#include "crownhead/wire/uci.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <limits>

#include "crownhead/base/error.hpp"
#include "crownhead/base/text.hpp"
#include "crownhead/notation/fen.hpp"
#include "crownhead/notation/move_text.hpp"
#include "crownhead/notation/score_text.hpp"

namespace crownhead::uci {
namespace {

/// About thirty years, which leaves room to add and multiply times.
constexpr std::int64_t max_milliseconds = 1'000'000'000'000;
constexpr std::int64_t max_count = std::numeric_limits<std::int64_t>::max();

/// Cuts `text` at its first word that is `keyword`, and returns what follows that word.
std::optional<std::string_view> cut_at(std::string_view& text, std::string_view keyword) {
    std::string_view rest = text;
    for (auto word = take_word(rest); !word.empty(); word = take_word(rest)) {
        if (word == keyword) {
            text = trim(text.substr(0, word.data() - text.data()));
            return rest;
        }
    }
    return std::nullopt;
}

bool is_go_parameter(std::string_view word) {
    constexpr std::array words = {"depth",  "nodes",     "movetime",    "wtime",
                                  "btime",  "winc",      "binc",        "infinite",
                                  "ponder", "movestogo", "searchmoves", "mate"};
    return std::find(words.begin(), words.end(), word) != words.end();
}

bool is_uci_command(std::string_view word) {
    constexpr std::array words = {"uci",      "debug",      "isready",  "setoption",
                                  "register", "ucinewgame", "position", "go",
                                  "stop",     "ponderhit",  "quit"};
    return std::find(words.begin(), words.end(), word) != words.end();
}

/// Every move has a digit. A word that has one is never skipped where a move could stand.
bool could_be_move(std::string_view word) {
    return std::any_of(word.begin(), word.end(), is_digit);
}

void note_skipped(std::string_view words, const Warn& warn) {
    if (warn && !words.empty()) {
        warn("skipped the unknown " + excerpt(words));
    }
}

/// A host that sends only the waiting side's clock is playing on time, and most likely has the
/// colours crossed. Obeying it literally would mean searching for ever.
void borrow_clock(Limits& limits, Side mover, const Warn& warn) {
    const PlayerClock& other = limits.clocks[index(opponent(mover))];
    PlayerClock& own = limits.clocks[index(mover)];
    if (own.time || !other.time || limits.infinite || limits.depth || limits.nodes ||
        limits.move_time) {
        return;
    }
    own = {other.time, own.increment.count() > 0 ? own.increment : other.increment};
    if (warn) {
        warn(fmt::format("{} is to move but has no clock, so {}'s is used", side_name(mover),
                         side_name(opponent(mover))));
    }
}

/// A host whose clock has run out sends a negative time; that means "move now".
Milliseconds parse_time(std::string_view word, std::string_view value) {
    const auto time = parse_integer(value, word, -max_milliseconds, max_milliseconds);
    return Milliseconds(std::max<std::int64_t>(time, 0));
}

void set_limit(Limits& limits, std::string_view word, std::string_view value) {
    PlayerClock& clock = limits.clocks[index(word[0] == 'w' ? Side::white : Side::black)];
    if (word == "depth") {
        const auto depth = parse_integer(value, word, 1, max_count);
        limits.depth = static_cast<int>(std::min<std::int64_t>(depth, max_search_depth));
    } else if (word == "mate") {
        const auto moves = parse_integer(value, word, 1, max_game_plies);
        limits.depth = static_cast<int>(std::min<std::int64_t>(2 * moves, max_search_depth));
    } else if (word == "nodes") {
        limits.nodes = parse_integer(value, word, 1, max_count);
    } else if (word == "movetime") {
        limits.move_time = parse_time(word, value);
    } else if (word == "movestogo") {
        limits.moves_to_go = static_cast<int>(parse_integer(value, word, 0, max_game_plies));
    } else if (word.ends_with("time")) {
        clock.time = parse_time(word, value);
    } else {
        clock.increment = parse_time(word, value);
    }
}

std::vector<Move> take_search_moves(const Game& game, std::string_view& arguments) {
    std::vector<Move> moves;
    std::string_view rest = arguments;
    for (auto word = take_word(rest); could_be_move(word); word = take_word(rest)) {
        moves.push_back(parse_move(game, word));
        arguments = rest;
    }
    return moves;
}

/// UCI counts a win in moves of the side that wins it.
std::string format_score(Score score) {
    if (!has_distance(score)) {
        return fmt::format("cp {}", score);
    }
    const int moves = moves_to_end(score);
    return fmt::format("mate {}", score > 0 ? moves : -moves);
}

std::optional<Score> parse_score(std::string_view unit, std::string_view text) {
    const auto value = to_integer(text);
    if (!value || (unit != "cp" && unit != "mate")) {
        return std::nullopt;
    }
    const int limit = unit == "cp" ? win_in(max_win_plies) - 1 : max_win_plies / 2;
    const auto number = static_cast<int>(std::clamp<std::int64_t>(*value, -limit, limit));
    if (unit == "cp") {
        return number;
    }
    return number > 0 ? win_in(2 * number - 1) : loss_in(-2 * number);
}

}  // namespace

Command Command::parse(std::string_view line, std::span<const std::string_view> own_commands) {
    std::string_view rest = line;
    Command first{.name = to_lower(take_word(rest)), .arguments = std::string(rest)};
    if (std::find(own_commands.begin(), own_commands.end(), first.name) != own_commands.end()) {
        return first;
    }
    rest = line;
    for (auto word = take_word(rest); !word.empty(); word = take_word(rest)) {
        if (is_uci_command(to_lower(word))) {
            return {to_lower(word), std::string(rest),
                    std::string(trim(line.substr(0, word.data() - line.data())))};
        }
    }
    return first;
}

void Command::warn_of_skipped(const Warn& warn) const { note_skipped(skipped, warn); }

std::string format_position(const Game& game) {
    const Variant& variant = game.variant();
    std::string line =
        game.start() == variant.start_position() && !needs_counters(variant, game.start())
            ? "position startpos"
            : "position fen " + format_fen(variant, game.start());
    if (game.plies() > 0) {
        line += " moves " + format_moves(variant, game.moves());
    }
    return line;
}

Game parse_position(const Variant& variant, std::string_view arguments, const Warn& warn) {
    const auto moves = cut_at(arguments, "moves");
    const std::string_view kind = take_word(arguments);
    if (kind != "fen" && (kind != "startpos" || could_be_move(arguments))) {
        throw Error("write 'position startpos' or 'position fen FEN', then any 'moves ...'");
    }
    note_skipped(kind == "fen" ? "" : trim(arguments), warn);
    Game game(variant, kind == "fen" ? parse_fen(variant, arguments) : variant.start_position());
    play_moves(game, moves.value_or(""));
    return game;
}

std::string format_go(const Variant& variant, const Limits& limits) {
    std::string line = "go";
    line += limits.ponder ? " ponder" : "";
    line += limits.infinite ? " infinite" : "";
    for (const Side side : {Side::white, Side::black}) {
        const PlayerClock& clock = limits.clocks[index(side)];
        if (clock.time) {
            line += fmt::format(" {0}time {1} {0}inc {2}", to_lower(side_name(side)[0]),
                                clock.time->count(), clock.increment.count());
        }
    }
    line += limits.moves_to_go > 0 ? fmt::format(" movestogo {}", limits.moves_to_go) : "";
    line += limits.depth ? fmt::format(" depth {}", *limits.depth) : "";
    line += limits.nodes ? fmt::format(" nodes {}", *limits.nodes) : "";
    if (const auto time = limits.move_time ? limits.move_time : limits.average_time) {
        line += fmt::format(" movetime {}", time->count());
    }
    if (!limits.only_moves.empty()) {
        line += " searchmoves " + format_moves(variant, limits.only_moves);
    }
    return line;
}

Limits parse_go(const Game& game, std::string_view arguments, const Warn& warn) {
    Limits limits;
    std::vector<std::string> skipped;
    for (auto word = take_word(arguments); !word.empty(); word = take_word(arguments)) {
        if (!is_go_parameter(word)) {
            skipped.emplace_back(word);
        } else if (word == "infinite") {
            limits.infinite = true;
        } else if (word == "ponder") {
            limits.ponder = true;
        } else if (word == "searchmoves") {
            limits.only_moves = take_search_moves(game, arguments);
        } else {
            set_limit(limits, word, take_word(arguments));
        }
    }
    note_skipped(join(skipped, " "), warn);
    borrow_clock(limits, game.turn(), warn);
    return limits;
}

std::string format_setoption(const OptionValue& option) {
    return fmt::format("setoption name {} value {}", option.name, option.value);
}

OptionValue parse_setoption(std::string_view arguments) {
    const auto value = cut_at(arguments, "value");
    if (take_word(arguments) != "name" || arguments.empty()) {
        throw Error("write 'setoption name NAME value VALUE'");
    }
    return {std::string(arguments), std::string(value.value_or(""))};
}

std::vector<std::string> format_info(const Variant& variant, const Report& report,
                                     Wdl (*wdl_of)(const Line&)) {
    const auto time = std::chrono::duration_cast<Milliseconds>(report.elapsed);
    std::vector<std::string> lines;
    for (const Line& line : report.lines) {
        std::string score = format_score(line.score);
        if (wdl_of != nullptr) {
            score += fmt::format(" wdl {}", fmt::join(wdl_of(line), " "));
        }
        std::string text = fmt::format(
            "info depth {} seldepth {} multipv {} score {} nodes {} nps {} hashfull {} tbhits {} "
            "time {}",
            report.depth, report.selective_depth, lines.size() + 1, score, report.nodes,
            report.nodes_per_second(), report.hash_fill, report.database_hits, time.count());
        if (!line.moves.empty()) {
            text += " pv " + format_moves(variant, line.moves);
        }
        lines.push_back(std::move(text));
    }
    return lines;
}

Info parse_info(std::string_view arguments) {
    Info info;
    const auto take_count = [&](std::int64_t most) {
        return std::clamp<std::int64_t>(to_integer(take_word(arguments)).value_or(0), 0, most);
    };
    for (auto word = take_word(arguments); !word.empty(); word = take_word(arguments)) {
        if (word == "string") {
            info.text = arguments;
            break;
        }
        if (word == "depth") {
            info.depth = static_cast<int>(take_count(max_game_plies));
        } else if (word == "multipv") {
            info.multipv = static_cast<int>(take_count(max_game_plies));
        } else if (word == "pv") {
            info.move = take_word(arguments);
        } else if (word == "nodes") {
            info.nodes = take_count(max_count);
        } else if (word == "score") {
            const std::string_view unit = take_word(arguments);
            info.score = parse_score(unit, take_word(arguments));
        } else if (word == "lowerbound" || word == "upperbound") {
            info.is_bound = true;
        }
    }
    return info;
}

std::string format_bestmove(const Variant& variant, const Report& report) {
    const auto best = report.best_move();
    const auto ponder = report.ponder_move();
    return "bestmove " + (best ? format_move(variant, *best) : "(none)") +
           (ponder ? " ponder " + format_move(variant, *ponder) : "");
}

std::optional<std::string> parse_bestmove(std::string_view arguments) {
    const std::string_view move = take_word(arguments);
    return move.empty() || move == "(none)" ? std::nullopt : std::optional(std::string(move));
}

std::string format_error(std::string_view message) {
    return fmt::format("info string error: {}", message);
}

std::string format_warning(std::string_view message) {
    return fmt::format("info string warning: {}", message);
}

}  // namespace crownhead::uci
