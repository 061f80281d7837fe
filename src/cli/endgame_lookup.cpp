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

/// Some tens of seconds at the very most.
constexpr std::uint64_t probe_effort = 10 * endgame::usual_proof_effort;

struct Answer {
    Outcome theory = Outcome::draw;
    std::optional<Outcome> outcome;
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
        const Outcome outcome = result->outcome_for(game.turn());
        return {outcome, outcome, 0, {}, {}};
    }
    if (database.pieces() == 0) {
        refuse(flags, database, game);
    }
    endgame::Prover prover(database, game);
    prover.allow(probe_effort);
    const std::vector<MoveValue> moves = endgame::rank_moves(prover, game);
    if (moves.empty()) {
        refuse(flags, database, game);
    }
    const MoveValue& best = moves.front();
    prover.allow(probe_effort / 100);
    return {best.outcome, best.outcome_in_game(), best.distance, moves,
            endgame::extend_line(prover, game, {best.move})};
}

Json or_null(std::optional<Outcome> outcome) {
    return outcome ? Json(outcome_name(*outcome)) : Json();
}
Json or_null(std::optional<int> number) { return number ? Json(*number) : Json(); }

void print_as_json(const Game& game, const Answer& answer) {
    Json moves = Json::array();
    for (const MoveValue& value : answer.moves) {
        const bool draws = value.outcome == Outcome::draw;
        moves.push_back({{"move", format_move(game.variant(), value.move)},
                         {"outcome", or_null(value.outcome_in_game())},
                         {"theory", outcome_name(value.outcome)},
                         {"distance", or_null(value.distance)},
                         {"drawn_by_rule", value.drawn_by_rule},
                         {"losing_replies", draws ? Json(value.losing_replies) : Json()}});
    }
    Json line = Json::array();
    for (const Move& move : answer.line) {
        line.push_back(format_move(game.variant(), move));
    }
    print_json({{"fen", format_fen(game.variant(), game.position())},
                {"outcome", or_null(answer.outcome)},
                {"theory", outcome_name(answer.theory)},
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
    std::vector<std::string> parts;
    if (value.distance) {
        parts.push_back(fmt::format("{} {} to conversion", *value.distance,
                                    *value.distance == 1 ? "ply" : "plies"));
    }
    if (value.drawn_by_rule) {
        parts.push_back(fmt::format("a {} but for the draw rules", outcome_name(value.outcome)));
    } else if (value.unproven) {
        parts.emplace_back("the draw rules may come first");
    }
    return join(parts, "; ");
}

std::string verdict_sentence(const Game& game, const Answer& answer) {
    constexpr std::array verbs = {"loses", "draws", "wins"};
    const char* verb = verbs[static_cast<std::size_t>(answer.theory)];
    if (answer.outcome == answer.theory) {
        return fmt::format("{} to move {}.", side_name(game.turn()), verb);
    }
    return answer.outcome
               ? fmt::format("{} to move draws, under the draw rules.", side_name(game.turn()))
               : fmt::format("Not proven: {} to move {} unless the draw rules come first.",
                             side_name(game.turn()), verb);
}

void print_as_text(const Game& game, const Answer& answer) {
    print_line(verdict_sentence(game, answer));
    for (const MoveValue& value : answer.moves) {
        const std::string outcome = outcome_name(value.outcome_in_game().value_or(value.outcome));
        print_line(trim(fmt::format("{:<12} {:<5} {}", format_move(game.variant(), value.move),
                                    value.unproven ? outcome + '?' : outcome, remark(value))));
    }
    if (!answer.line.empty()) {
        print_line("Line: " + format_moves(game.variant(), answer.line));
    }
}

int run_probe(const ProbeArguments& arguments) {
    const EndgameFlags& flags = arguments.flags;
    const Game game = flags.variant_flags.game_from(arguments.fen);
    const Variant& variant = game.variant();
    require_support(variant);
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
