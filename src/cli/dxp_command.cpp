#include <fmt/format.h>

#include "crownhead/base/program/console.hpp"
#include "crownhead/base/text.hpp"
#include "crownhead/base/time.hpp"
#include "crownhead/notation/fen.hpp"
#include "crownhead/protocol/serve.hpp"
#include "flags.hpp"

namespace crownhead::cli {
namespace {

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

    EngineFlags engine;
    std::optional<double> seconds;
};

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
    settings.numbering = from_flag([&] { return parse_numbering(arguments.numbering); });
    if (arguments.initiate) {
        settings.proposal = proposal_from(arguments, settings.variant);
    } else if (arguments.side || arguments.minutes || arguments.moves || arguments.fen) {
        throw UsageError("--side, --minutes, --moves and --fen need --initiate");
    }
    settings.games = arguments.games.value_or(arguments.initiate ? 1 : 0);
    settings.claims_draws = !arguments.play_on;
    settings.limits = arguments.engine.limits;
    if (arguments.seconds) {
        settings.limits.move_time = std::chrono::round<Milliseconds>(Seconds(*arguments.seconds));
    }
    settings.engine = arguments.engine.chosen();
    return settings;
}

int run_dxp(const DxpArguments& arguments) {
    if (arguments.listen && arguments.connect) {
        throw UsageError("give either --listen or --connect");
    }
    const std::string address =
        arguments.connect.value_or(arguments.listen.value_or(std::to_string(dxp::default_port)));
    const Endpoint endpoint = from_flag([&] { return parse_endpoint(address); });
    const bool clean =
        serve_dxp(settings_from(arguments), endpoint, arguments.connect.has_value(), arguments.pdn);
    return clean ? exit_success : exit_bad_data;
}

}  // namespace

void add_dxp_command(Command& program) {
    Command command = program.subcommand(
        "dxp", "Play another program over DamExchange; the variant is international by default");
    auto& arguments = command.run_with(run_dxp);
    command.option("--listen [HOST:]PORT", arguments.listen,
                   "Wait for callers; 127.0.0.1:27531 by default");
    command.option("--connect HOST:PORT", arguments.connect, "Call a program that is listening");
    arguments.variant.add_to(command);
    command.option("--numbering", arguments.numbering,
                   "On 8x8: " + join({numbering_names.begin(), numbering_names.end()}, ", "));
    command.option("--games", arguments.games, "Stop after this many; 1 by default with --initiate")
        .range(0, 1e9);
    command.option("--pdn FILE", arguments.pdn, "Add the games to this file, not standard output");
    command.flag("--play-on", arguments.play_on, "Leave it to the other side to claim draws");
    command.flag("--initiate", arguments.initiate, "Propose the games, instead of following");
    command.option("--side white|black", arguments.side,
                   "Ours in the first game; they swap after each");
    command
        .option("--minutes", arguments.minutes,
                "Whole ones for each player; 1 by default, 0 for no clock")
        .range(0, dxp::max_minutes);
    command.option("--moves", arguments.moves, "End each game after this many moves").range(0, 999);
    command.option("--fen FEN", arguments.fen, "Start each game here");
    command.option("--time SECONDS", arguments.seconds, "Think no longer on a move")
        .range(0.001, 1e6);
    arguments.engine.add_to(command);
    command.examples({"crownhead dxp --listen 27531 --pdn games.pdn",
                      "crownhead dxp --connect 127.0.0.1:27531 --initiate --games 2 --minutes 2"});
}

}  // namespace crownhead::cli
