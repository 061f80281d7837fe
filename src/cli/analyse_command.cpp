#include <cmath>
#include <exception>

#include "analyse_input.hpp"
#include "analyse_output.hpp"
#include "crownhead/base/error.hpp"
#include "crownhead/base/program/console.hpp"
#include "crownhead/base/program/interrupt.hpp"
#include "crownhead/base/program/output_file.hpp"
#include "crownhead/base/text.hpp"
#include "crownhead/engine/engine.hpp"
#include "crownhead/rules/family.hpp"

namespace crownhead::cli {
namespace {

constexpr double default_seconds = 3;

struct AnalyseArguments {
    AnalyseInput input;
    EngineSettings settings;
    std::string level{level_name(settings.level)};
    std::optional<int> depth;
    std::optional<std::uint64_t> nodes;
    std::optional<double> seconds;
    bool infinite = false;
    bool json = false;
    OutputFile svg;

    EngineSettings engine_settings() const {
        EngineSettings chosen = settings;
        chosen.level_depth = depth.value_or(0);
        try {
            chosen.level = parse_level(level);
        } catch (const Error& error) {
            throw UsageError(error.what());
        }
        return chosen;
    }

    Limits limits() const {
        if (infinite && (depth || nodes || seconds)) {
            throw UsageError("--infinite cannot go with --depth, --nodes or --time");
        }
        Limits chosen{.depth = depth, .nodes = nodes, .analysis = true};
        if (seconds || !(depth || nodes || infinite)) {
            chosen.move_time = Milliseconds(std::llround(1000 * seconds.value_or(default_seconds)));
        }
        return chosen;
    }
};

Report analyse(Engine& engine, const Subject& subject, const Game& game, const Limits& limits,
               AnalysisView& view) {
    // A listener must not throw, so a failure to print stops the search and is thrown afterwards.
    std::exception_ptr failure;
    const auto show = [&](const Report& report) {
        try {
            view.progress(game, report);
        } catch (const Error&) {
            failure = std::current_exception();
        }
    };
    engine.check_fits(game.variant());
    view.begin(subject, game);
    // Each position starts afresh, so its result does not depend on its place in a file.
    engine.new_game();
    const InterruptCatcher interrupt;
    Report report =
        engine.think(game, limits, {show, [&] { return failure || interrupted(); }, print_warning});
    if (failure) {
        std::rethrow_exception(failure);
    }
    return report;
}

/// The one position that a picture can show.
Subject only_subject(const AnalyseInput& input) {
    std::optional<Subject> only;
    input.for_each([&](const Subject& subject) {
        if (only) {
            throw UsageError("--svg draws one position; give a FEN, or choose a game with --game");
        }
        only = subject;
        return true;
    });
    return only.value();
}

int run_analyse(AnalyseArguments& arguments) {
    const Limits limits = arguments.limits();
    Engine engine(arguments.engine_settings());
    const auto view = make_analysis_view(arguments.json);
    AnalysisView silence;
    int status = exit_success;
    OutputFile& svg = arguments.svg;
    const auto visit = [&](const Subject& subject) {
        if (!subject.game) {
            print_error(subject.place + ": " + subject.error);
            status = exit_bad_data;
        } else {
            AnalysisView& shown = svg.is_standard_output() ? silence : *view;
            const Report report = analyse(engine, subject, *subject.game, limits, shown);
            // The picture goes first, so that a closed pipe does not lose it.
            if (svg.is_given()) {
                svg.write(draw_analysis(*subject.game, report));
                svg.commit();
            }
            shown.end(subject, *subject.game, report);
        }
        return !interrupted();
    };
    svg.open({arguments.input.file().value_or(""), arguments.settings.eval_file});
    if (svg.is_given()) {
        visit(only_subject(arguments.input));
    } else {
        arguments.input.for_each(visit);
    }
    return status;
}

}  // namespace

void add_analyse_command(Command& program) {
    Command command = program.subcommand("analyse", "Find the best move and line in positions");
    command.alias("analyze");
    auto& arguments = command.arguments<AnalyseArguments>();
    EngineSettings& settings = arguments.settings;
    arguments.input.add_to(command);
    command.option("--depth", arguments.depth, "Stop at this depth").range(1, max_search_depth);
    command.option("--nodes", arguments.nodes, "Stop after this many nodes").range(1, 1e18);
    command.option("--time", arguments.seconds, "Stop after this long; 3 when no limit is given")
        .range(0, 1e9)
        .value_name("SECONDS");
    command.flag("--infinite", arguments.infinite, "Go on until Ctrl-C");
    command.option("--lines", settings.lines, "Show this many of the best moves")
        .range(1, max_legal_moves);
    command.option("--level", arguments.level, join(level_names(), ", ")).value_name("NAME");
    command.option("--skill", settings.skill, "Of master; below 20 it errs as people do")
        .range(1, max_skill);
    command.option("--seed", settings.seed, "Makes the choices of the lower levels repeatable");
    command.option("--threads", settings.threads, "Threads").range(1, max_threads);
    command.option("--hash", settings.hash_mb, "Size of the hash table")
        .range(1, max_hash_mb)
        .value_name("MB");
    command
        .option("--endgame", settings.endgame_path,
                "The folder of endgame databases; none for only the built-in ones")
        .value_name("DIR");
    command.option("--eval", settings.eval_file, "A weights file; hand for the hand-written terms")
        .value_name("FILE");
    command.flag("--json", arguments.json, "Print one JSON object for each position");
    add_output_flags(command, arguments.svg, "--svg",
                     "Draw the position, with the best moves as arrows");
    command.examples({"crownhead analyse \"W:W19,27,31:B5,12,17\"",
                      "crownhead analyse --moves \"11-15 23-19\" --lines 3 --time 5",
                      "crownhead analyse positions/endings.fen --depth 30 --json",
                      "crownhead analyse games.pdn --game 3 --ply 20",
                      "crownhead analyse \"W:Wh6:Bg7,c5,d2\" --variant russian"});
    command.on_run([&arguments] { return run_analyse(arguments); });
}

}  // namespace crownhead::cli
