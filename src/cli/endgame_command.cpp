#include <fmt/format.h>

#include "crownhead/base/program/progress.hpp"
#include "crownhead/base/text.hpp"
#include "crownhead/base/time.hpp"
#include "crownhead/endgame/advice.hpp"
#include "crownhead/endgame/benchmark.hpp"
#include "crownhead/endgame/build.hpp"
#include "crownhead/engine/engine.hpp"
#include "crownhead/notation/fen.hpp"
#include "crownhead/notation/move_text.hpp"
#include "crownhead/notation/pdn_json.hpp"
#include "crownhead/rules/house_rules.hpp"
#include "endgame_hint.hpp"
#include "flags.hpp"
#include "json.hpp"

namespace crownhead::cli {
namespace {

using endgame::Database;

/// The flags of all the subcommands.
struct EndgameFlags {
    VariantFlags variant_flags;
    std::string dir = "auto";
    std::optional<int> pieces;
    int threads = 0;
    bool json = false;

    std::optional<int> distances;
    std::uint64_t memory_mb = 0;
    bool lopsided = false;
    std::string slice;
    bool plan = false;
    std::uint64_t sample = 0;
    std::string fen;
    int games = 0;
    int move_time = 20;
    std::uint64_t seed = 1;

    Variant variant() const {
        endgame::require_supported(variant_flags.variant());
        return variant_flags.variant();
    }

    std::string folder() const { return endgame::resolve_folder(dir); }
    int most_pieces() const { return pieces.value_or(endgame::max_pieces); }

    std::string required_folder() const {
        if (folder().empty()) {
            throw UsageError("there is no folder for the databases; name one with --dir");
        }
        return folder();
    }

    endgame::BuildSettings build_settings(int usual_pieces, int distance_pieces) const {
        return {.folder = required_folder(),
                .pieces = pieces.value_or(usual_pieces),
                .distance_pieces = distance_pieces,
                .threads = threads,
                .memory_mb = memory_mb,
                .lopsided = lopsided,
                .slice = slice,
                .sample = sample};
    }
};

void print_warnings(const Database& database) {
    for (const std::string& warning : database.take_warnings()) {
        print_warning(warning);
    }
}

/// Runs a build or a verification. Off a terminal, its progress is a line now and then, for a log.
endgame::BuildTotals run_with_progress(decltype(endgame::build) job, const char* label,
                                       const Variant& variant,
                                       const endgame::BuildSettings& settings,
                                       void (*print_problem)(std::string_view)) {
    constexpr std::uint64_t steps = 1'000'000;
    Progress progress(label, steps);
    const Instant start = now();
    const bool logging = !is_terminal(stderr);
    double next_log = 1;
    const auto show = [&](double share, const endgame::Slice& slice) {
        if (progress.due()) {
            progress.update(static_cast<std::uint64_t>(share * steps), slice.name());
        } else if (const double seconds = seconds_since(start); logging && seconds >= next_log) {
            next_log = seconds + std::max(2.0, seconds / 10);
            print_note(fmt::format("{}: {:.0f}%, {:.0f} s left, {}", label, 100 * share,
                                   seconds * (1 - share) / share, slice.name()));
        }
    };
    return job(variant, settings, {show, print_problem});
}

std::string describe_extent(const endgame::BuildSettings& settings) {
    return settings.slice.empty() ? fmt::format("2 to {} pieces", settings.pieces) : settings.slice;
}

Json totals_json(const endgame::BuildSettings& settings, const endgame::BuildTotals& totals) {
    return {{"dir", settings.folder},
            {"pieces", settings.pieces},
            {"slices", totals.slices},
            {"kept", totals.kept},
            {"positions", totals.positions},
            {"outcome_bytes", totals.outcome_bytes},
            {"distance_bytes", totals.distance_bytes},
            {"problems", totals.problems},
            {"seconds", totals.seconds}};
}

void print_plan(const EndgameFlags& flags, std::vector<endgame::PlannedSlice> plan) {
    std::stable_sort(plan.begin(), plan.end(),
                     [](const auto& a, const auto& b) { return a.stage < b.stage; });
    for (const auto& [slice, stage, positions, memory_mb] : plan) {
        const Json object{{"stage", stage},
                          {"slice", slice.name()},
                          {"positions", positions},
                          {"memory_mb", memory_mb}};
        print(flags.json ? json_line(object)
                         : fmt::format("{:>2} {} {:>15} positions {:>6} MB\n", stage, slice.name(),
                                       with_thousands(positions), memory_mb));
    }
}

int run_endgame_build(const EndgameFlags& flags) {
    const Variant variant = flags.variant();
    const endgame::BuildSettings settings = flags.build_settings(
        variant == english_variant() ? 6 : 4, flags.distances.value_or(endgame::max_pieces));
    if (flags.plan) {
        print_plan(flags, endgame::plan(variant, settings));
        return exit_success;
    }
    const auto totals =
        run_with_progress(endgame::build, "Building", variant, settings, print_warning);
    if (flags.json) {
        print_json(totals_json(settings, totals));
        return exit_success;
    }
    print(fmt::format(
        "Solved {} slices ({} positions) in {:.1f} s; {} were there already.\n"
        "{} has {}: {:.1f} MB of outcomes, {:.1f} MB of distances.\n",
        totals.slices - totals.kept, with_thousands(totals.positions), totals.seconds, totals.kept,
        settings.folder, describe_extent(settings), static_cast<double>(totals.outcome_bytes) / 1e6,
        static_cast<double>(totals.distance_bytes) / 1e6));
    return exit_success;
}

int run_endgame_verify(const EndgameFlags& flags) {
    const Variant variant = flags.variant();
    const std::string folder = flags.required_folder();
    const endgame::FolderReach reach = endgame::folder_reach(variant, folder);
    if (reach.outcomes == 0) {
        throw Error(fmt::format("there are no {} endgame databases in {}", name_with_rules(variant),
                                folder));
    }
    endgame::BuildSettings settings = flags.build_settings(reach.outcomes, reach.distances);
    settings.lopsided = reach.lopsided;
    const auto totals =
        run_with_progress(endgame::verify, "Verifying", variant, settings, print_error);
    if (flags.json) {
        Json object = totals_json(settings, totals);
        object.erase("kept");
        object["ok"] = totals.problems == 0;
        print_json(object);
    } else if (totals.problems == 0) {
        print_line(fmt::format("All {} slices of {} are sound: {} {}positions in {:.1f} s.",
                               totals.slices, describe_extent(settings),
                               with_thousands(totals.positions),
                               settings.sample != 0 ? "random " : "", totals.seconds));
    } else {
        print_line(fmt::format("Unsound files: {}. Delete them, and run: {}", totals.problems,
                               build_command(variant, settings.pieces, flags.dir) +
                                   (settings.lopsided ? " --lopsided" : "")));
    }
    return totals.problems == 0 ? exit_success : exit_bad_data;
}

Json probe_json(const Game& game, const endgame::ProbeResult& result) {
    const auto name_of = [](auto outcome) {
        return outcome ? Json(outcome_name(*outcome)) : Json();
    };
    Json moves = Json::array();
    for (const endgame::MoveValue& value : result.moves) {
        const bool draws = value.outcome == Outcome::draw;
        moves.push_back({{"move", format_move(game.variant(), value.move)},
                         {"outcome", name_of(value.outcome_in_game())},
                         {"theory", outcome_name(value.outcome)},
                         {"distance", or_null(value.distance)},
                         {"drawn_by_rule", value.drawn_by_rule},
                         {"losing_replies", draws ? Json(value.losing_replies) : Json()}});
    }
    return {{"fen", format_fen(game.variant(), game.position())},
            {"outcome", name_of(result.outcome)},
            {"theory", outcome_name(result.theory)},
            {"distance", or_null(result.distance)},
            {"length", or_null(result.length)},
            {"moves", moves},
            {"line", moves_to_json(game.variant(), result.line)}};
}

int run_endgame_probe(const EndgameFlags& flags) {
    const Game game = flags.variant_flags.game_from(flags.fen);
    endgame::require_supported(game.variant());
    const Database database(game.variant(), flags.folder(), flags.most_pieces());
    // This effort takes some tens of seconds at the very most.
    const auto result = endgame::probe(database, game, 10 * endgame::usual_proof_effort,
                                       endgame::usual_proof_effort);
    print_warnings(database);
    const int pieces = game.position().piece_count();
    if (!result && pieces > endgame::max_pieces) {
        throw Error(fmt::format("the position has {} pieces, and no database has more than {}",
                                pieces, endgame::max_pieces));
    }
    if (!result) {
        throw Error(
            fmt::format("this position of {} pieces is not in the databases; add it with: {}{}",
                        pieces, build_command(game.variant(), std::max(pieces, 2), flags.dir),
                        endgame::Slice::of(game.position()).is_lopsided() ? " --lopsided" : ""));
    }
    if (flags.json) {
        print_json(probe_json(game, *result));
        return exit_success;
    }
    print_line(describe(*result, game.turn()));
    for (const endgame::MoveValue& value : result->moves) {
        print_line(
            fmt::format("{:<12} {}", format_move(game.variant(), value.move), describe(value)));
    }
    if (!result->line.empty()) {
        print_line("Line: " + format_moves(game.variant(), result->line));
    }
    return exit_success;
}

int run_endgame_stats(const EndgameFlags& flags) {
    const Database database(flags.variant(), flags.folder(), flags.most_pieces());
    const std::vector<endgame::SliceSummary> slices = database.slices();
    print_warnings(database);
    if (flags.pieces > database.pieces()) {
        throw Error(fmt::format("the databases stop at {} pieces; add more with: {}",
                                database.pieces(),
                                build_command(database.variant(), flags.most_pieces(), flags.dir)));
    }
    constexpr std::string_view row = "{:>2} {:>2} {:>2} {:>2} {:>15} {:>15} {:>15} {:>7}\n";
    if (!flags.json) {
        print_line("Men and kings of Black, who is to move, and of White; plies to conversion.");
        print(fmt::format(row, "bm", "bk", "wm", "wk", "wins", "losses", "draws", "longest"));
    }
    for (const auto& [slice, tallies, longest] : slices) {
        // Each ending is given with Black to move, as in published tables.
        for (int turn = 0; turn < slice.turns(); ++turn) {
            const auto [bm, bk] = slice.sides[turn];
            const auto [wm, wk] = slice.sides[1 - turn];
            const auto [losses, draws, wins] = tallies[turn];
            const Json counts{{"bm", bm},       {"bk", bk},          {"wm", wm},
                              {"wk", wk},       {"wins", wins},      {"losses", losses},
                              {"draws", draws}, {"longest", longest}};
            print(flags.json ? json_line(counts)
                             : fmt::format(row, bm, bk, wm, wk, wins, losses, draws, longest));
        }
    }
    return exit_success;
}

/// Returns how many of the games ended with `outcome`.
int play_endings(const EndgameFlags& flags, endgame::Benchmark& benchmark,
                 std::array<Engine, 2>& engines, Outcome outcome) {
    const Limits limits{.move_time = Milliseconds(flags.move_time)};
    Progress progress(fmt::format("Playing for a {}", outcome_name(outcome)), flags.games);
    int kept = 0;
    for (int played = 0; played < flags.games; progress.update(++played)) {
        const Game ended = benchmark.play_out(outcome, [&](const Game& game) {
            return engines[game.plies() % 2].think(game, limits).best_move().value();
        });
        if (ended.result().value().outcome_for(ended.start().turn) == outcome) {
            ++kept;
        } else {
            print_warning(fmt::format("{} did not end as a {}",
                                      format_fen(ended.variant(), ended.start()),
                                      outcome_name(outcome)));
        }
    }
    return kept;
}

int run_endgame_bench(const EndgameFlags& flags) {
    const EngineSettings settings{.hash_mb = 4,
                                  .move_overhead = Milliseconds(0),
                                  .endgame_path = flags.dir,
                                  .endgame_pieces = flags.most_pieces()};
    const auto resources = std::make_shared<Resources>();
    const auto database = resources->database(flags.variant(), settings);
    endgame::Benchmark benchmark(*database, flags.seed);
    print_warnings(*database);
    const double scattered = benchmark.probes_per_second(0);
    const double in_trees = benchmark.probes_per_second(2);
    std::array<Engine, 2> engines{Engine(settings, resources), Engine(settings, resources)};
    const int won = play_endings(flags, benchmark, engines, Outcome::win);
    const int drawn = play_endings(flags, benchmark, engines, Outcome::draw);
    if (flags.json) {
        print_json({{"pieces", database->pieces()},
                    {"probes_per_second", static_cast<std::uint64_t>(in_trees)},
                    {"scattered_probes_per_second", static_cast<std::uint64_t>(scattered)},
                    {"games", flags.games},
                    {"won", won},
                    {"drawn", drawn}});
        return exit_success;
    }
    print_line(fmt::format(
        "Probes a second, 2 to {} pieces: {:.1f} million in trees, {:.1f} million scattered.",
        database->pieces(), in_trees / 1e6, scattered / 1e6));
    if (flags.games > 0) {
        print_line(fmt::format("Won {0} of {2} won positions; drew {1} of {2} drawn ones.", won,
                               drawn, flags.games));
    }
    return exit_success;
}

}  // namespace

void add_endgame_command(Command& program) {
    Command parent = program.subcommand("endgame", "Build, check and look up endgame databases");
    auto& flags = parent.arguments<EndgameFlags>();
    const auto add = [&](const char* name, const char* help, const char* pieces_help,
                         int (*run)(const EndgameFlags&)) {
        Command command = parent.subcommand(name, help);
        flags.variant_flags.add_to(command);
        command.option("--dir DIR", flags.dir,
                       "The folder of the databases; auto for your data folder");
        command.option("--pieces", flags.pieces, pieces_help).range(2, endgame::max_pieces);
        command
            .option("--threads", flags.threads, "Threads to build or verify with; 0 for one a core")
            .range(0, max_threads);
        command.flag("--json", flags.json, "Print one JSON object a line");
        command.on_run([&flags, run] { return run(flags); });
        return command;
    };

    Command build =
        add("build", "Solve every ending of up to so many pieces",
            "The most pieces on the board; 6 in English, otherwise 4", run_endgame_build);
    build
        .option("--distances PIECES", flags.distances,
                "Keep distances only up to this many pieces, to save disk")
        .range(0, endgame::max_pieces);
    build.flag("--lopsided", flags.lopsided, "Also solve 6 pieces against 2, and 7 against 1");
    build.flag("--plan", flags.plan, "Only list the slices to solve, by stage, with their memory");
    build.examples({"crownhead endgame build --pieces 6",
                    "crownhead endgame build --pieces 8 --memory 12000",
                    "crownhead endgame build --variant russian --pieces 5 --dir databases"});

    Command verify =
        add("verify", "Check the files' checksums, and that each value follows from its successors",
            "Check up to this many pieces; all when not given", run_endgame_verify);
    verify
        .option("--sample POSITIONS", flags.sample,
                "Check this many random positions of each slice; 0 for all")
        .range(0, 1e12);
    for (Command* command : {&build, &verify}) {
        command
            ->option("--memory MB", flags.memory_mb,
                     "The most memory to use; 0 for half of the machine's")
            .range(0, 1e9);
        command->option("--slice NAME", flags.slice, "Only this slice, such as 2m1k-0m2k");
    }

    Command probe = add("probe", "List each move's result and distance",
                        "Use databases of up to this many pieces", run_endgame_probe);
    probe.option("fen FEN", flags.fen, "The position").required();
    probe.examples({"crownhead endgame probe \"W:WK15,20:B12,K28\""});

    add("stats", "Count the wins, losses and draws of each ending",
        "List endings of up to this many pieces", run_endgame_stats);

    Command bench = add("bench", "Time random probes, and play random endings to the end",
                        "Use databases of up to this many pieces", run_endgame_bench);
    bench.option("--games", flags.games, "Play this many won positions, and as many drawn")
        .range(0, 1e9);
    bench.option("--movetime MS", flags.move_time, "The time for each move").range(1, 1e6);
    bench.option("--seed", flags.seed, "Chooses the positions");
}

}  // namespace crownhead::cli
