#include "crownhead/base/program/console.hpp"
#include "crownhead/match/console.hpp"
#include "crownhead/notation/fen.hpp"
#include "match_flags.hpp"

namespace crownhead::cli {
namespace {

constexpr int usual_games = 100;
constexpr int demonstration_games = 20;
constexpr int games_under_sprt = 1'000'000;

struct OutputFlags {
    match::Outputs files;
    bool overwrite = false;
    bool resume = false;
    bool json = false;

    void add_to(Command& command) {
        command.option("--pdn FILE", files.pdn, "Save the games");
        command.option(
            "--results FILE", files.results,
            "Keep what --resume and merge need (beside --pdn, as FILE.jsonl, unless told)");
        command.option("--report FILE.html", files.report,
                       "Write a page with the tables and the Elo curve");
        command.flag("--overwrite", overwrite, "Replace these files if they exist");
        command.flag("--json", json, "Print JSON, one object a line");
    }

    match::Outputs outputs() const {
        match::Outputs chosen = files;
        if (chosen.results.empty() && !chosen.pdn.empty()) {
            chosen.results = chosen.pdn + ".jsonl";
        }
        if (resume && (overwrite || chosen.results.empty())) {
            throw UsageError("--resume needs --pdn or --results, and excludes --overwrite");
        }
        if (resume || overwrite) {
            chosen.if_present = resume ? IfPresent::extend : IfPresent::replace;
        }
        return chosen;
    }
};

struct MatchArguments {
    std::vector<Settings> engines;
    Settings each;
    OpeningFlags openings;
    std::optional<int> games;
    std::string format = "round-robin";
    int concurrency = 1;
    Settings sprt;
    AdjudicationFlags adjudication;
    std::optional<std::string> shard;
    OutputFlags output;
};

std::vector<match::EngineSpec> engines_of(const MatchArguments& arguments) {
    if (!arguments.engines.empty()) {
        return match::parse_engines(arguments.engines, arguments.each);
    }
    print_note(
        "A demonstration between two levels. Name your own engines with --engine; see --help.");
    return match::parse_engines(
        {{"name=Expert", "option.Level=expert"}, {"name=Club", "option.Level=club"}},
        arguments.each.empty() ? Settings{"movetime=20"} : arguments.each);
}

match::Tournament tournament_of(const MatchArguments& arguments) {
    match::Tournament tournament{
        .engines = from_flag([&] { return engines_of(arguments); }, "--engine"),
        .openings = arguments.openings.openings(),
        .format = from_flag([&] { return match::parse_format(arguments.format); }, "--format"),
        .games = arguments.engines.empty() ? demonstration_games : usual_games,
        .adjudication = arguments.adjudication.adjudication(arguments.openings.variant.variant()),
        .shard = from_flag([&] { return match::Shard::parse(arguments.shard.value_or("1/1")); },
                           "--shard"),
        .concurrency = arguments.concurrency,
        .outputs = arguments.output.outputs()};
    if (!arguments.sprt.empty()) {
        tournament.sprt = from_flag([&] { return match::Sprt::parse(arguments.sprt); }, "--sprt");
        tournament.games = games_under_sprt;
    }
    tournament.games = arguments.games.value_or(tournament.games);
    from_flag([&] { return tournament.plan().schedule(); }, "--engine and --games");
    return tournament;
}

int run_match(const MatchArguments& arguments) {
    const bool complete = match::run_on_console(tournament_of(arguments), arguments.output.json);
    return complete ? exit_success : exit_interrupted;
}

void add_merge(Command& match_command) {
    struct Arguments {
        std::vector<std::string> files;
        OutputFlags output;
    };
    Command command =
        match_command.subcommand("merge", "Join the results files of a match's shards");
    auto& arguments = command.arguments<Arguments>();
    command.option("files FILE", arguments.files, "One results file for each shard").required();
    arguments.output.add_to(command);
    command.examples({"crownhead match merge shard-*.jsonl --pdn all.pdn --report all.html"});
    command.on_run([&arguments] {
        match::merge_on_console(arguments.files, arguments.output.outputs(), arguments.output.json);
        return exit_success;
    });
}

void add_openings(Command& match_command) {
    struct Arguments {
        OpeningFlags openings;
        std::optional<int> count;
    };
    Command command =
        match_command.subcommand("openings", "List openings as FEN, in the order of play");
    auto& arguments = command.arguments<Arguments>();
    arguments.openings.add_to(command);
    command.option("--count", arguments.count, "How many (the whole set, or 100 random ones)")
        .range(1, match::max_games);
    command.examples({"crownhead match openings --openings eleven-man --order sequential"});
    command.on_run([&arguments] {
        const match::Openings openings = arguments.openings.openings();
        check_standard_output({openings.file()});
        const Variant& variant = openings.variant();
        const std::int64_t count = arguments.count.value_or(openings.size().value_or(usual_games));
        for (std::int64_t round = 0; round < count; ++round) {
            const match::Opening opening = openings.for_round(round);
            print_line(format_fen(variant, opening.game(variant).position()) + " # " +
                       opening.label(variant));
        }
        return exit_success;
    });
}

}  // namespace

void add_match_command(Command& program) {
    Command command = program.subcommand("match", "Play engines against each other, and rate them");
    auto& arguments = command.run_with(run_match);
    command.option(
        "--engine KEY=VALUE", arguments.engines,
        "One engine: cmd=PROGRAM (Crownhead itself when left out) name=NAME "
        "proto=uci|hub|dxp|checkerboard option.NAME=VALUE, and limits: tc=10+0.1 (usual), "
        "tc=40/60, movetime=MS, st=SECONDS, depth=N, nodes=N. Also args dir margin timeout "
        "startup restart variant numbering connect listen; see docs/matches.md");
    command.option("--each KEY=VALUE", arguments.each, "The same, for every engine");
    command
        .option("--games", arguments.games,
                "Games for each pairing (100; with --sprt, until it decides)")
        .range(1, match::max_games);
    command.option(
        "--format FORMAT", arguments.format,
        "round-robin, gauntlet (the first against the rest) or ladder (each against the next)");
    command.option("--concurrency", arguments.concurrency, "Games at once")
        .range(1, match::max_concurrency);
    arguments.openings.add_to(command);
    command.option(
        "--sprt KEY=VALUE", arguments.sprt,
        "Stop when decided: elo0=0 elo1=5 alpha=0.05 beta=0.05 model=normalized|logistic");
    arguments.adjudication.add_to(command);
    command.option("--shard I/N", arguments.shard, "Play only part I of N, to be merged later");
    arguments.output.add_to(command);
    command.option("--log FILE", arguments.output.files.log,
                   "Save every line to and from the engines");
    command.flag("--resume", arguments.output.resume,
                 "Carry on from the results file, if there is one");
    add_merge(command);
    add_openings(command);
    command.examples({
        "crownhead match",
        "crownhead match --engine cmd=./new --engine cmd=./old --each tc=1+0.01 --openings "
        "unbalanced --sprt elo0=0 elo1=5 --concurrency 2",
        "crownhead match --engine name=Crownhead --engine cmd=cake.dll proto=checkerboard --each "
        "movetime=100 --games 312 --pdn games.pdn --report games.html",
    });
}

}  // namespace crownhead::cli
