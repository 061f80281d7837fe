#include <fmt/format.h>

#include <chrono>
#include <cstdio>

#include "command.hpp"
#include "crownhead/base/append_file.hpp"
#include "crownhead/base/program/console.hpp"
#include "crownhead/base/program/interrupt.hpp"
#include "crownhead/base/text.hpp"
#include "crownhead/base/version.hpp"
#include "crownhead/notation/fen.hpp"
#include "crownhead/notation/pdn.hpp"
#include "crownhead/notation/pdn_date.hpp"
#include "crownhead/protocol/dxp_player.hpp"
#include "flags.hpp"

namespace crownhead::cli {
namespace {

constexpr Milliseconds connect_patience{10'000};

struct DxpArguments {
    std::optional<std::string> listen;
    std::optional<std::string> connect;
    VariantFlags variant;
    std::string numbering{numbering_names.front()};
    std::optional<std::string> pdn;
    std::optional<int> games;
    bool play_on = false;

    bool initiate = false;
    std::optional<std::string> side;
    std::optional<double> minutes;
    std::optional<int> moves;
    std::optional<std::string> fen;

    Limits limits;
    std::optional<double> seconds;
    std::string level{level_name(EngineSettings{}.level)};
    EngineSettings engine;
};

/// Runs `read`, and counts its Error as bad usage.
template <class Read>
auto from_flags(Read read) {
    try {
        return read();
    } catch (const Error& error) {
        throw UsageError(error.what());
    }
}

void log_event(std::string_view text) {
    std::fputs(fmt::format("{}\n", text).c_str(), stderr);
    std::fflush(stderr);
}

DxpProposal proposal_from(const DxpArguments& arguments, const Variant& variant) {
    DxpProposal proposal{.side = variant.first_mover};
    if (arguments.side) {
        const std::string side = to_lower(*arguments.side);
        if (side != "white" && side != "black") {
            throw UsageError(fmt::format("--side is white or black, not {}", excerpt(side)));
        }
        proposal.side = side == "white" ? Side::white : Side::black;
    }
    proposal.minutes = dxp::sendable_minutes(arguments.minutes.value_or(proposal.minutes));
    if (arguments.minutes && arguments.minutes != proposal.minutes) {
        print_warning(
            fmt::format("DXP carries only whole minutes, so each side gets {:g}, not {:g}",
                        proposal.minutes, *arguments.minutes));
    }
    proposal.moves = arguments.moves.value_or(proposal.moves);
    if (arguments.fen) {
        proposal.start = parse_fen(variant, *arguments.fen);
        if (needs_counters(variant, *proposal.start)) {
            throw UsageError("--fen has counts of kings' moves, which DXP cannot carry");
        }
    }
    return proposal;
}

DxpSettings settings_from(const DxpArguments& arguments) {
    VariantFlags flags = arguments.variant;
    DxpSettings settings;
    if (flags.name.empty()) {
        // DXP's usual game is International, in which neither of these could stand.
        if (const FenClues clues = clues_in_fen(arguments.fen.value_or(""));
            clues.has_letters || clues.has_king_runs) {
            throw UsageError(
                "--fen is not written as International is; name its game with --variant");
        }
        flags.name = settings.variant.name;
    }
    settings.variant = flags.variant();
    settings.numbering = from_flags([&] { return parse_numbering(arguments.numbering); });
    if (arguments.initiate) {
        settings.proposal = proposal_from(arguments, settings.variant);
    } else if (arguments.side || arguments.minutes || arguments.moves || arguments.fen) {
        throw UsageError("--side, --minutes, --moves and --fen need --initiate");
    }
    settings.games = arguments.games.value_or(arguments.initiate ? 1 : 0);
    settings.claims_draws = !arguments.play_on;
    settings.limits = arguments.limits;
    if (arguments.seconds) {
        settings.limits.move_time =
            std::chrono::round<Milliseconds>(std::chrono::duration<double>(*arguments.seconds));
    }
    settings.engine = arguments.engine;
    settings.engine.level = from_flags([&] { return parse_level(arguments.level); });
    return settings;
}

Endpoint endpoint_from(const DxpArguments& arguments) {
    if (arguments.listen && arguments.connect) {
        throw UsageError("give either --listen or --connect");
    }
    const std::string text =
        arguments.connect.value_or(arguments.listen.value_or(std::to_string(dxp::default_port)));
    return from_flags([&] { return parse_endpoint(text); });
}

PdnGame to_pdn(const DxpGame& played, int round) {
    PdnGame pdn(played.game);
    pdn.set_tag("Event", "DXP game");
    pdn.set_tag("Date", pdn_date_today());
    pdn.set_tag("Round", std::to_string(round));
    const std::string our_name = fmt::format("{} {}", program_name, program_version());
    for (const Side side : {Side::white, Side::black}) {
        pdn.set_tag(side_name(side), side == played.our_side ? our_name : played.opponent);
    }
    if (played.minutes > 0) {
        const std::string moves =
            played.move_limit == 0 ? "" : fmt::format("{}/", played.move_limit);
        pdn.set_tag("TimeControl", fmt::format("{}{:g}", moves, played.minutes * 60));
    }
    pdn.set_tag("Termination", played.ending);
    pdn.result = "*";
    if (played.outcome == Outcome::draw) {
        pdn.set_winner(std::nullopt);
    } else if (played.outcome) {
        pdn.set_winner(played.outcome == Outcome::win ? played.our_side
                                                      : opponent(played.our_side));
    }
    return pdn;
}

/// Saves each game as soon as it ends, and reports it.
class GameLog {
public:
    explicit GameLog(const std::optional<std::string>& path) {
        if (path && path != "-") {
            file_.emplace(*path, OutputPolicy{.if_present = IfPresent::extend});
        }
    }

    void add(const DxpGame& played) {
        const PdnGame pdn = to_pdn(played, ++games_);
        log_event(fmt::format("game {}: {} after {} plies: {}", games_, pdn.result,
                              played.game.plies(), played.ending));
        const std::string text = format_pdn(pdn);
        try {
            file_ ? file_->append_on_new_line(text) : print(text);
        } catch (const Error&) {
            // So that a full disk or a closed pipe does not lose the game.
            std::FILE* other = file_ ? stdout : stderr;
            std::fputs(text.c_str(), other);
            std::fflush(other);
            throw;
        }
    }

private:
    std::optional<AppendFile> file_;
    int games_ = 0;
};

int run_dxp(const DxpArguments& arguments) {
    const Endpoint endpoint = endpoint_from(arguments);
    const DxpSettings settings = settings_from(arguments);
    GameLog log(arguments.pdn);
    DxpPlayer player(settings,
                     {log_event, [&](const DxpGame& game) { log.add(game); }, interrupted});
    const InterruptCatcher interrupt;
    const bool clean = arguments.connect ? player.play(Connection::open(endpoint, connect_patience))
                                         : player.serve(PortListener(endpoint));
    return clean ? exit_success : exit_bad_data;
}

void add_proposal_flags(Command& command, DxpArguments& arguments) {
    command.flag("--initiate", arguments.initiate, "Propose the games, instead of following");
    command.option("--side", arguments.side, "Ours in the first game; they swap after each")
        .value_name("white|black");
    command
        .option("--minutes", arguments.minutes,
                "Whole ones for each player; 1 by default, 0 for no clock")
        .range(0, dxp::max_minutes);
    command.option("--moves", arguments.moves, "End each game after this many moves").range(0, 999);
    command.option("--fen", arguments.fen, "Start each game here").value_name("FEN");
}

void add_engine_flags(Command& command, DxpArguments& arguments) {
    command.option("--depth", arguments.limits.depth, "Search no deeper")
        .range(1, max_search_depth);
    command.option("--nodes", arguments.limits.nodes, "Search no more nodes").range(1, 1e18);
    command.option("--time", arguments.seconds, "Think no longer on a move")
        .range(0.001, 1e6)
        .value_name("SECONDS");
    command.option("--level", arguments.level, join(level_names(), ", "));
    command.option("--skill", arguments.engine.skill, "Of master").range(1, max_skill);
    command.option("--threads", arguments.engine.threads, "Threads").range(1, max_threads);
    command.option("--hash", arguments.engine.hash_mb, "Hash table size")
        .range(1, max_hash_mb)
        .value_name("MB");
    command
        .option("--endgame", arguments.engine.endgame_path,
                "The folder of endgame databases; none for only the built-in ones")
        .value_name("DIR");
}

}  // namespace

void add_dxp_command(Command& program) {
    Command command = program.subcommand(
        "dxp", "Play another program over DamExchange; the variant is international by default");
    auto& arguments = command.arguments<DxpArguments>();
    command.option("--listen", arguments.listen, "Wait for callers; 127.0.0.1:27531 by default")
        .value_name("[HOST:]PORT");
    command.option("--connect", arguments.connect, "Call a program that is listening")
        .value_name("HOST:PORT");
    arguments.variant.add_to(command);
    command.option("--numbering", arguments.numbering,
                   "On 8x8: " + join({numbering_names.begin(), numbering_names.end()}, ", "));
    command.option("--games", arguments.games, "Stop after this many; 1 by default with --initiate")
        .range(0, 1e9);
    command.option("--pdn", arguments.pdn, "Add the games to this file, not standard output")
        .value_name("FILE");
    command.flag("--play-on", arguments.play_on, "Leave it to the other side to claim draws");
    add_proposal_flags(command, arguments);
    add_engine_flags(command, arguments);
    command.examples({"crownhead dxp --listen 27531 --pdn games.pdn",
                      "crownhead dxp --connect 127.0.0.1:27531 --initiate --games 2 --minutes 2"});
    command.on_run([&arguments] { return run_dxp(arguments); });
}

}  // namespace crownhead::cli
