#include <cmath>
#include <exception>
#include <utility>

#include "crownhead/base/program/console.hpp"
#include "crownhead/base/program/interrupt.hpp"
#include "crownhead/base/text.hpp"
#include "crownhead/engine/engine.hpp"
#include "crownhead/notation/analysis_report.hpp"
#include "crownhead/notation/position_input.hpp"
#include "crownhead/rules/family.hpp"
#include "endgame_hint.hpp"
#include "flags.hpp"

namespace crownhead::cli {
namespace {

constexpr double default_seconds = 3;

struct AnalyseArguments {
    PositionInput input;
    VariantFlags variant;
    EngineFlags engine;
    std::optional<double> seconds;
    bool infinite = false;
    bool json = false;
    OutputFile svg;

    Limits limits() const {
        Limits chosen = engine.limits;
        if (infinite && (chosen.depth || chosen.nodes || seconds)) {
            throw UsageError("--infinite cannot go with --depth, --nodes or --time");
        }
        if (seconds || !(chosen.depth || chosen.nodes || infinite)) {
            chosen.move_time = Milliseconds(std::llround(1000 * seconds.value_or(default_seconds)));
        }
        chosen.analysis = true;
        return chosen;
    }
};

/// Prints the rows of `table`, if there is one, as the search goes.
Report search_position(Engine& engine, const Game& game, const Limits& limits,
                       std::optional<AnalysisTable>& table) {
    // A listener must not throw, so a failure to print stops the search and is thrown afterwards.
    std::exception_ptr failure;
    const auto show = [&](const Report& report) {
        try {
            print(table ? table->progress(report) : "");
        } catch (const Error&) {
            failure = std::current_exception();
        }
    };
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

void analyse(AnalyseArguments& arguments, Engine& engine, EndgameHints& hints,
             const InputPosition& position, bool first) {
    const Game& game = position.game.value();
    OutputFile& svg = arguments.svg;
    engine.check_fits(game.variant());
    std::optional<AnalysisTable> table;
    if (!arguments.json && !svg.is_standard_output()) {
        print(first ? "" : "\n");
        if (!position.place.empty()) {
            print_line(trim(position.place + "  " + position.title));
        }
        print(table.emplace(game).heading());
    }
    const Report report = search_position(engine, game, arguments.limits(), table);
    // The picture goes first, so that a closed pipe does not lose it.
    if (svg.is_given()) {
        svg.write(analysis_svg(game, report));
        svg.commit();
    }
    if (!svg.is_standard_output()) {
        print(table ? table->conclusion(report) : analysis_json(game, report, position.title));
    }
    if (!report.lines.front().outcome && engine.settings().level == Level::master) {
        hints.consider(game.variant(), game.position());
        hints.print();
    }
}

int run_analyse(AnalyseArguments& arguments) {
    EngineSettings settings = arguments.engine.chosen();
    settings.level_depth = arguments.limits().depth.value_or(0);
    Engine engine(settings);
    EndgameHints hints(settings, engine.resources());
    int status = exit_success;
    bool first = true;
    const auto visit = [&](const InputPosition& position) {
        if (position.game) {
            analyse(arguments, engine, hints, position, std::exchange(first, false));
        } else {
            print_error(position.place + ": " + position.error);
            status = exit_bad_data;
        }
        return !interrupted();
    };
    arguments.svg.open({arguments.input.file().value_or(""), settings.eval_file});
    if (arguments.svg.is_given()) {
        visit(arguments.input.only(input_settings(arguments.variant), "--svg draws one position"));
    } else {
        arguments.input.for_each(input_settings(arguments.variant), visit);
    }
    return status;
}

}  // namespace

void add_analyse_command(Command& program) {
    Command command = program.subcommand("analyse", "Find the best move and line in positions");
    command.alias("analyze");
    auto& arguments = command.run_with(run_analyse);
    EngineSettings& settings = arguments.engine.settings;
    add_position_flags(command, arguments.input,
                       "Of a PDN game, the position after this many plies, not the last");
    arguments.variant.add_to(command);
    command
        .option("--time SECONDS", arguments.seconds,
                "Stop after this long; 3 when no limit is given")
        .range(0, 1e9);
    command.flag("--infinite", arguments.infinite, "Go on until Ctrl-C");
    command.option("--lines", settings.lines, "Show this many of the best moves")
        .range(1, max_legal_moves);
    arguments.engine.add_to(command);
    command.option("--seed", settings.seed, "Makes the choices of the lower levels repeatable");
    command.option("--eval FILE", settings.eval_file,
                   "A weights file; hand for the hand-written terms");
    command.flag("--json", arguments.json, "Print one JSON object for each position");
    add_output_flags(command, arguments.svg, "--svg",
                     "Draw the position, with the best moves as arrows");
    command.examples({"crownhead analyse \"W:W19,27,31:B5,12,17\"",
                      "crownhead analyse --moves \"11-15 23-19\" --lines 3 --time 5",
                      "crownhead analyse positions/endings.fen --depth 30 --json",
                      "crownhead analyse games.pdn --game 3 --ply 20",
                      "crownhead analyse \"W:Wh6:Bg7,c5,d2\" --variant russian"});
}

}  // namespace crownhead::cli
