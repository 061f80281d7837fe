// `endgame probe` and `endgame stats`.

#include <fmt/format.h>

#include "crownhead/base/error.hpp"
#include "crownhead/base/text.hpp"
#include "crownhead/endgame/advice.hpp"
#include "crownhead/notation/fen.hpp"
#include "crownhead/notation/move_text.hpp"
#include "endgame_flags.hpp"
#include "json.hpp"

namespace crownhead::cli {
namespace {

using endgame::Database;
using endgame::MoveValue;

struct ProbeArguments {
    EndgameFlags flags;
    std::string fen;
};

struct Answer {
    Outcome outcome = Outcome::draw;
    std::optional<int> distance;
    std::vector<MoveValue> moves;
    std::vector<Move> line;
};

[[noreturn]] void refuse(const EndgameFlags& flags, const Database& database, const Game& game) {
    print_warnings(database);
    const int pieces = game.position().count(Side::white) + game.position().count(Side::black);
    if (pieces > endgame::max_pieces) {
        throw Error(fmt::format("the position has {} pieces, and no database has more than {}",
                                pieces, endgame::max_pieces));
    }
    throw Error(fmt::format("this position of {} pieces is not in the databases; add it with: {}",
                            pieces, flags.build_command(std::max(pieces, 2))));
}

Answer look_up(const EndgameFlags& flags, const Database& database, const Game& game) {
    if (const auto result = game.result(); result && result->winner) {
        return {result->outcome_for(game.turn()), 0, {}, {}};
    }
    Answer answer;
    answer.moves = endgame::rank_moves(database, game);
    if (answer.moves.empty()) {
        refuse(flags, database, game);
    }
    const MoveValue& best = answer.moves.front();
    answer.outcome = best.outcome;
    answer.distance = best.distance;
    Game next = game;
    next.play(best.move);
    answer.line = endgame::best_line(database, next.position());
    answer.line.insert(answer.line.begin(), best.move);
    return answer;
}

Json or_null(std::optional<int> number) { return number ? Json(*number) : Json(); }

void print_as_json(const Game& game, const Answer& answer) {
    Json moves = Json::array();
    for (const MoveValue& value : answer.moves) {
        const bool draws = value.outcome == Outcome::draw;
        moves.push_back({{"move", format_move(game.variant(), value.move)},
                         {"outcome", outcome_name(value.outcome)},
                         {"distance", or_null(value.distance)},
                         {"drawn_by_rule", value.drawn_by_rule},
                         {"losing_replies", draws ? Json(value.losing_replies) : Json()}});
    }
    Json line = Json::array();
    for (const Move& move : answer.line) {
        line.push_back(format_move(game.variant(), move));
    }
    print_json({{"fen", format_fen(game.variant(), game.position())},
                {"outcome", outcome_name(answer.outcome)},
                {"distance", or_null(answer.distance)},
                {"moves", moves},
                {"line", line}});
}

std::string remark(const MoveValue& value) {
    if (value.outcome == Outcome::draw) {
        return value.losing_replies == 0
                   ? ""
                   : fmt::format("losing replies: {} of {}", value.losing_replies, value.replies);
    }
    std::string text;
    if (value.distance) {
        text = fmt::format("{} {} to conversion", *value.distance,
                           *value.distance == 1 ? "ply" : "plies");
    }
    return value.drawn_by_rule ? text + " (drawn by the rules first)" : text;
}

void print_as_text(const Game& game, const Answer& answer) {
    constexpr std::array verbs = {"loses", "draws", "wins"};
    print_line(fmt::format("{} to move {}.", side_name(game.turn()),
                           verbs[static_cast<std::size_t>(answer.outcome)]));
    for (const MoveValue& value : answer.moves) {
        print_line(trim(fmt::format("{:<12} {:<5} {}", format_move(game.variant(), value.move),
                                    outcome_name(value.outcome), remark(value))));
    }
    if (!answer.line.empty()) {
        print_line("Line: " + format_moves(game.variant(), answer.line));
    }
}

int run_probe(const ProbeArguments& arguments) {
    const EndgameFlags& flags = arguments.flags;
    const Variant variant = flags.variant();
    const Game game(variant, parse_fen(variant, arguments.fen));
    const Database database(variant, flags.folder(), flags.pieces.value_or(endgame::max_pieces));
    const Answer answer = look_up(flags, database, game);
    print_warnings(database);
    (flags.json ? print_as_json : print_as_text)(game, answer);
    return exit_success;
}

constexpr std::string_view stats_row = "{:>2} {:>2} {:>2} {:>2} {:>15} {:>15} {:>15} {:>7}";

/// Published tables have Black to move.
void print_counts(const endgame::SliceSummary& summary, int turn, bool json) {
    const endgame::Material black = summary.slice.sides[turn];
    const endgame::Material white = summary.slice.sides[1 - turn];
    const auto [losses, draws, wins] = summary.tallies[turn];
    if (json) {
        print_json({{"bm", black.men},
                    {"bk", black.kings},
                    {"wm", white.men},
                    {"wk", white.kings},
                    {"wins", wins},
                    {"losses", losses},
                    {"draws", draws},
                    {"longest", summary.longest}});
    } else {
        print_line(fmt::format(stats_row, black.men, black.kings, white.men, white.kings, wins,
                               losses, draws, summary.longest));
    }
}

int run_stats(const EndgameFlags& flags) {
    const Database database(flags.variant(), flags.folder(),
                            flags.pieces.value_or(endgame::max_pieces));
    const std::vector<endgame::SliceSummary> slices = database.slices();
    flags.require_any(database);
    if (flags.pieces > database.pieces()) {
        throw Error(fmt::format("the databases stop at {} pieces; add more with: {}",
                                database.pieces(), flags.build_command(flags.pieces.value_or(0))));
    }
    if (!flags.json) {
        print_line("Men and kings of Black, who is to move, and of White; plies to conversion.");
        print_line(
            fmt::format(stats_row, "bm", "bk", "wm", "wk", "wins", "losses", "draws", "longest"));
    }
    for (const endgame::SliceSummary& summary : slices) {
        for (int turn = 0; turn < summary.slice.turns(); ++turn) {
            print_counts(summary, turn, flags.json);
        }
    }
    return exit_success;
}

}  // namespace

void add_endgame_probe(Command& endgame) {
    Command command = endgame.subcommand("probe", "List each move's result and distance");
    auto& arguments = command.arguments<ProbeArguments>();
    command.option("fen", arguments.fen, "The position").required().value_name("FEN");
    arguments.flags.add_to(command, "Use databases of up to this many pieces");
    command.examples({"crownhead endgame probe \"W:WK15,20:B12,K28\""});
    command.on_run([&arguments] { return run_probe(arguments); });
}

void add_endgame_stats(Command& endgame) {
    Command command =
        endgame.subcommand("stats", "Count the wins, losses and draws of each ending");
    auto& flags = command.arguments<EndgameFlags>();
    flags.add_to(command, "List endings of up to this many pieces");
    command.on_run([&flags] { return run_stats(flags); });
}

}  // namespace crownhead::cli
