#include <fmt/format.h>

#include <cstdio>
#include <memory>

#include "command.hpp"
#include "crownhead/base/error.hpp"
#include "crownhead/base/program/console.hpp"
#include "crownhead/base/program/interrupt.hpp"
#include "crownhead/base/program/progress.hpp"
#include "crownhead/endgame/advice.hpp"
#include "crownhead/endgame/folder.hpp"
#include "crownhead/match/report.hpp"
#include "crownhead/match/tournament.hpp"
#include "crownhead/notation/fen.hpp"
#include "flags.hpp"

namespace crownhead::cli {
namespace {

using Words = std::vector<std::string>;

constexpr int exit_interrupted = 130;
constexpr int usual_games = 100;
constexpr int demonstration_games = 20;
constexpr int games_under_sprt = 1'000'000;

/// A terminal that has gone must not end the match, so a failure is ignored.
void note(std::string_view text) { std::fputs(fmt::format("{}\n", text).c_str(), stderr); }

struct OpeningFlags {
    VariantFlags variant;
    match::OpeningChoice choice;
    std::string order;

    void add_to(Command& command) {
        variant.add_to(command);
        command
            .option("--openings", choice.source,
                    "three-move (usual in English), eleven-man, unbalanced, random (usual "
                    "elsewhere), start, or a FEN or PDN file")
            .value_name("SET|FILE");
        command.flag("--barred", choice.barred, "Add the 18 barred ballots to three-move");
        command
            .option("--opening-plies", choice.plies,
                    "Length of a random opening (6), or where to cut a PDN game")
            .range(0, 1000);
        command
            .option("--order", order,
                    "random (usual for a built-in set) or sequential (usual for a file)")
            .value_name("ORDER");
        command.option("--seed", choice.seed, "Decides the order, and the random openings");
        add_encoding_flag(command);
    }

    match::Openings openings() const {
        match::OpeningChoice chosen = choice;
        chosen.text = input_settings().text_options(choice.source);
        chosen.variant_of_fen = [this](std::string_view fen) {
            return input_settings(variant).variant_for(fen);
        };
        if (order == "random" || order == "sequential") {
            chosen.shuffle = order == "random";
        } else if (!order.empty()) {
            throw UsageError("--order must be random or sequential");
        }
        return {variant.variant(), chosen};
    }
};

struct OutputFlags {
    match::Outputs files;
    bool overwrite = false;
    bool json = false;

    void add_to(Command& command) {
        command.option("--pdn", files.pdn, "Save the games").value_name("FILE");
        command
            .option("--results", files.results,
                    "Keep what --resume and merge need (beside --pdn, as FILE.jsonl, unless told)")
            .value_name("FILE");
        command.option("--report", files.report, "Write a page with the tables and the Elo curve")
            .value_name("FILE.html");
        command.flag("--overwrite", overwrite, "Replace these files if they exist");
        command.flag("--json", json, "Print JSON, one object a line");
    }

    match::Outputs outputs(bool resume) const {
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

    void print_report(const match::Standings& standings) const {
        try {
            print(json ? match::json_report(standings) + "\n" : match::text_report(standings));
        } catch (const Error&) {
            note(match::text_report(standings));
            throw;
        }
    }

    /// Prints the standings that `play` gives, and also those that it reached before it failed.
    template <class Play>
    match::Standings report_on(Play play) const {
        try {
            match::Standings standings = play();
            print_report(standings);
            return standings;
        } catch (const match::MatchFailure& failure) {
            report_after(failure);
            throw;
        }
    }

    void report_after(const match::MatchFailure& failure) const {
        if (failure.standings().games() == 0) {
            return;
        }
        if (failure.by_engine()) {
            note(match::text_report(failure.standings()));
            return;
        }
        try {
            print_report(failure.standings());
        } catch (const Error&) {
            return;  // They went to standard error instead, and the first failure is the news.
        }
    }
};

struct MatchArguments {
    std::vector<Words> engines;
    Words each;
    OpeningFlags openings;
    std::optional<int> games;
    std::string format = "round-robin";
    int concurrency = 1;
    Words sprt;
    Words resign;
    Words draw;
    std::optional<std::string> database;
    std::optional<int> database_pieces;
    std::optional<int> max_moves;
    std::optional<std::string> shard;
    OutputFlags output;
    bool resume = false;
};

std::vector<match::EngineSpec> engines_of(const MatchArguments& arguments) {
    if (!arguments.engines.empty()) {
        return match::parse_engines(arguments.engines, arguments.each);
    }
    note("A demonstration between two levels. Name your own engines with --engine; see --help.");
    return match::parse_engines(
        {{"name=Expert", "option.Level=expert"}, {"name=Club", "option.Level=club"}},
        arguments.each.empty() ? Words{"movetime=20"} : arguments.each);
}

std::shared_ptr<const endgame::Database> open_database(const MatchArguments& arguments,
                                                       const std::string& source) {
    const Variant variant = arguments.openings.variant.variant();
    const bool built_in = source == "built-in";
    const std::string folder = built_in ? "" : endgame::resolve_folder(source);
    auto database = std::make_shared<const endgame::Database>(
        variant, folder, arguments.database_pieces.value_or(endgame::max_pieces));
    // Checking every file now keeps that work, and any bad news, out of the games.
    database->slices();
    for (const std::string& warning : database->take_warnings()) {
        note("warning: " + warning);
    }
    const bool named = !built_in && source != "auto";
    if (database->pieces() == 0 ||
        (named && endgame::folder_reach(variant, folder).outcomes == 0)) {
        throw Error(
            fmt::format("there are no {} endgame databases {}", variant.name,
                        built_in ? "built in" : "in " + (folder.empty() ? source : folder)));
    }
    return database;
}

match::Adjudication adjudication_of(const MatchArguments& arguments) {
    using match::Adjudication;
    Adjudication rules;
    if (!arguments.resign.empty()) {
        rules.win =
            from_flag([&] { return Adjudication::Win::parse(arguments.resign); }, "--resign");
    }
    if (!arguments.draw.empty()) {
        rules.draw = from_flag([&] { return Adjudication::Draw::parse(arguments.draw); }, "--draw");
    }
    if (arguments.database) {
        const auto database = open_database(arguments, *arguments.database);
        rules.database = [database](const Game& game) {
            return endgame::outcome_under_rules(*database, game);
        };
        rules.database_pieces = database->pieces();
    } else if (arguments.database_pieces) {
        throw UsageError("--database-pieces needs --database");
    }
    rules.max_moves = arguments.max_moves;
    return rules;
}

void check_together(const match::Tournament& tournament) {
    from_flag([&] { return tournament.plan().schedule(); }, "--engine and --games");
    if (tournament.sprt && (tournament.engines.size() != 2 || tournament.shard.count > 1)) {
        throw UsageError("--sprt needs two engines and no --shard, since it must see every result");
    }
    if (tournament.shard.count > 1 && tournament.outputs.results.empty()) {
        throw UsageError("--shard needs --results or --pdn, or there would be nothing to merge");
    }
    for (const match::EngineSpec& engine : tournament.engines) {
        if ((engine.connect || engine.listen) && tournament.concurrency > 1) {
            throw UsageError(
                fmt::format("{} has a fixed port, so --concurrency must be 1", engine.name));
        }
    }
}

match::Tournament tournament_of(const MatchArguments& arguments) {
    match::Tournament tournament{
        .engines = from_flag([&] { return engines_of(arguments); }, "--engine"),
        .openings = arguments.openings.openings(),
        .format = from_flag([&] { return match::parse_format(arguments.format); }, "--format"),
        .games = arguments.engines.empty() ? demonstration_games : usual_games,
        .adjudication = adjudication_of(arguments),
        .shard = from_flag([&] { return match::Shard::parse(arguments.shard.value_or("1/1")); },
                           "--shard"),
        .concurrency = arguments.concurrency,
        .outputs = arguments.output.outputs(arguments.resume)};
    if (!arguments.sprt.empty()) {
        tournament.sprt = from_flag([&] { return match::Sprt::parse(arguments.sprt); }, "--sprt");
        tournament.games = games_under_sprt;
    }
    tournament.games = arguments.games.value_or(tournament.games);
    check_together(tournament);
    tournament.outputs.inputs = tournament.inputs();
    check_standard_output(tournament.outputs.inputs);
    return tournament;
}

/// A live line on a terminal, and elsewhere a line now and then, which suits a log.
class MatchProgress {
public:
    void update(const match::Standings& standings) {
        if (!live_) {
            begin(standings.games());
        }
        const auto played = static_cast<double>(standings.games() - games_before_);
        const double share = played > 0 ? played / (played + standings.games_left()) : 0;
        const std::string line = match::progress_line(standings);
        live_->update(static_cast<std::uint64_t>(share * steps), line);
        if (!is_terminal(stderr) && share > 0 && now() >= next_log_line_) {
            const Seconds left = (now() - start_) * (1 / share - 1);
            note(fmt::format("match: {:.1f} min left, {}", left.count() / 60, line));
            next_log_line_ = from_now(log_interval);
        }
    }

    void clear() {
        if (live_) {
            live_->clear();
        }
    }

private:
    static constexpr std::uint64_t steps = 1'000'000'000;
    static constexpr Seconds log_interval{10};

    void begin(std::int64_t games_before) {
        if (games_before > 0) {
            note(fmt::format("Resuming after {} games.", games_before));
        }
        games_before_ = games_before;
        start_ = now();
        next_log_line_ = from_now(log_interval);
        live_.emplace("match", steps);
    }

    std::optional<Progress> live_;
    std::int64_t games_before_ = 0;
    Instant start_;
    Instant next_log_line_;
};

void warn_of_bias(const match::Tournament& tournament, const match::Standings& standings) {
    const std::int64_t rounds =
        standings.frontier() / 2 / std::ssize(standings.schedule().pairings());
    if (const auto size = tournament.openings.size(); size && rounds > *size) {
        note(
            fmt::format("warning: {} openings served {} rounds. Engines that repeat their games "
                        "make the interval too narrow.",
                        *size, rounds));
    }
    if (tournament.games % 2 == 1) {
        note("warning: --games is odd, so the last opening has only one colour.");
    }
}

int run_match(const MatchArguments& arguments) {
    const match::Tournament tournament = tournament_of(arguments);
    const InterruptCatcher interrupt;
    MatchProgress progress;
    const match::Observer observer{
        .should_stop = interrupted,
        .on_game =
            [&](const match::Standings& standings, const match::GameRecord& game) {
                if (match::is_forfeit(game.ending)) {
                    progress.clear();
                    note(match::text_game(standings, game));
                }
                if (arguments.output.json) {
                    progress.clear();
                    print_line(match::json_game(standings, game));
                }
            },
        .on_replay =
            [&](const match::Fixture& fixture) {
                progress.clear();
                note(fmt::format("Game {} starts again, since the match was suspended.",
                                 fixture.number + 1));
            },
        .on_warning =
            [&](const std::string& warning) {
                progress.clear();
                print_warning(warning);
            },
        .on_tick = [&](const match::Standings& standings) { progress.update(standings); }};
    const match::Standings standings = arguments.output.report_on([&] {
        try {
            match::Standings reached = match::run_tournament(tournament, observer);
            progress.clear();
            return reached;
        } catch (const Error&) {
            progress.clear();
            throw;
        }
    });
    warn_of_bias(tournament, standings);
    if (standings.complete()) {
        return exit_success;
    }
    note(tournament.outputs.results.empty()
             ? "Interrupted. With --pdn or --results, a match can be resumed."
             : "Interrupted. To carry on, run the same command with --resume.");
    return exit_interrupted;
}

void add_merge(Command& match_command) {
    struct Arguments {
        Words files;
        OutputFlags output;
    };
    Command command =
        match_command.subcommand("merge", "Join the results files of a match's shards");
    auto& arguments = command.arguments<Arguments>();
    command.option("files", arguments.files, "One results file for each shard")
        .required()
        .value_name("FILE");
    arguments.output.add_to(command);
    command.examples({"crownhead match merge shard-*.jsonl --pdn all.pdn --report all.html"});
    command.on_run([&arguments] {
        check_standard_output(arguments.files);
        arguments.output.report_on(
            [&] { return match::merge_shards(arguments.files, arguments.output.outputs(false)); });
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
    auto& arguments = command.arguments<MatchArguments>();
    command
        .option("--engine", arguments.engines,
                "One engine: cmd=PROGRAM (Crownhead itself when left out) name=NAME "
                "proto=uci|hub|dxp|checkerboard option.NAME=VALUE, and limits: tc=10+0.1 (usual), "
                "tc=40/60, movetime=MS, st=SECONDS, depth=N, nodes=N. Also args dir margin timeout "
                "startup "
                "restart variant numbering connect listen; see docs/matches.md")
        .value_name("KEY=VALUE");
    command.option("--each", arguments.each, "The same, for every engine").value_name("KEY=VALUE");
    command
        .option("--games", arguments.games,
                "Games for each pairing (100; with --sprt, until it decides)")
        .range(1, match::max_games);
    command
        .option(
            "--format", arguments.format,
            "round-robin, gauntlet (the first against the rest) or ladder (each against the next)")
        .value_name("FORMAT");
    command.option("--concurrency", arguments.concurrency, "Games at once")
        .range(1, match::max_concurrency);
    arguments.openings.add_to(command);
    command
        .option("--sprt", arguments.sprt,
                "Stop when decided: elo0=0 elo1=5 alpha=0.05 beta=0.05 model=normalized|logistic")
        .value_name("KEY=VALUE");
    command
        .option("--resign", arguments.resign,
                "Award a game that both engines see as won: movecount=4 score=400 twosided=true")
        .value_name("KEY=VALUE");
    command
        .option("--draw", arguments.draw,
                "Draw a game that both see as level: movenumber=40 movecount=10 score=10")
        .value_name("KEY=VALUE");
    command
        .option(
            "--database", arguments.database,
            "End a game that endgame databases decide: a folder, auto for your own, or built-in")
        .value_name("DIR");
    command.option("--database-pieces", arguments.database_pieces, "Use none that are larger")
        .range(2, endgame::max_pieces);
    command.option("--max-moves", arguments.max_moves, "Draw a game after this many moves a side")
        .range(1, max_game_plies);
    command.option("--shard", arguments.shard, "Play only part I of N, to be merged later")
        .value_name("I/N");
    arguments.output.add_to(command);
    command.flag("--resume", arguments.resume, "Carry on from the results file, if there is one");
    add_merge(command);
    add_openings(command);
    command.examples({
        "crownhead match",
        "crownhead match --engine cmd=./new --engine cmd=./old --each tc=1+0.01 --openings "
        "unbalanced --sprt elo0=0 elo1=5 --concurrency 2",
        "crownhead match --engine name=Crownhead --engine cmd=cake.dll proto=checkerboard --each "
        "movetime=100 --games 312 --pdn games.pdn --report games.html",
    });
    command.on_run([&arguments] { return run_match(arguments); });
}

}  // namespace crownhead::cli
