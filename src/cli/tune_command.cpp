#include <fmt/format.h>

#include <cmath>

#include "crownhead/base/program/interrupt.hpp"
#include "crownhead/base/program/progress.hpp"
#include "crownhead/match/tuning.hpp"
#include "crownhead/search/parameters.hpp"
#include "json.hpp"
#include "match_flags.hpp"

namespace crownhead::cli {
namespace {

struct TuneArguments {
    std::string parameters;
    bool list = false;
    Settings engine;
    int games = 20'000;
    double rate = 0.005;
    int concurrency = 1;
    OpeningFlags openings;
    AdjudicationFlags adjudication;
    std::string state;
    bool json = false;
};

std::vector<match::Tunable> own_tunables(const Variant& variant) {
    std::vector<match::Tunable> tunables;
    const SearchParameters parameters(variant);
    for (const auto& [name, value, min, max] : parameters.declared()) {
        tunables.push_back(
            {std::string(name), static_cast<double>(value), min, max, match::usual_step(min, max)});
    }
    return tunables;
}

match::Tuning tuning_of(const TuneArguments& arguments) {
    const std::string& file = arguments.parameters;
    const Variant variant = arguments.openings.variant.variant();
    match::Tournament games{
        .engines =
            from_flag([&] { return match::parse_engines({arguments.engine}, {}); }, "--engine"),
        .openings = arguments.openings.openings(),
        .games = arguments.games,
        .adjudication = arguments.adjudication.adjudication(variant),
        .concurrency = arguments.concurrency};
    // Nested in one initialiser, GCC 12 would destroy `games` twice when the file is refused.
    return {.match = std::move(games),
            .tunables = match::read_tunables(input_settings().open(file), file_name(file)),
            .rate = arguments.rate,
            .seed = arguments.openings.choice.seed,
            .state = arguments.state};
}

void print_tunables(const match::TuningProgress& progress, bool json) {
    Json values = Json::object();
    for (const match::Tunable& tunable : progress.tunables) {
        values[tunable.name] = tunable.value;
        if (!json) {
            print_line(tunable.text());
        }
    }
    if (json) {
        print_json({{"games", progress.games}, {"values", values}});
    }
}

int run_tune(const TuneArguments& arguments) {
    if (arguments.list == !arguments.parameters.empty()) {
        throw UsageError("give either a file of parameters or --list");
    }
    if (arguments.list) {
        print_tunables({0, own_tunables(arguments.openings.variant.variant())}, arguments.json);
        return exit_success;
    }
    const match::Tuning tuning = tuning_of(arguments);
    check_standard_output({arguments.parameters, arguments.state});
    const InterruptCatcher interrupt;
    std::optional<Progress> live;
    std::int64_t games_before = 0;
    const auto on_progress = [&](const match::TuningProgress& now) {
        if (!live) {
            games_before = now.games;
            live.emplace("tune", arguments.games - games_before);
        } else if (arguments.json && now.games % 100 == 0 && now.games < arguments.games) {
            print_tunables(now, true);
        }
        live->update(now.games - games_before, fmt::format("{} games", now.games));
    };
    const auto reached = match::run_tuning(tuning, {interrupted, on_progress, print_warning});
    live.reset();
    print_tunables(reached, arguments.json);
    if (reached.games < arguments.games) {
        print_note(arguments.state.empty() ? "Interrupted. With --state, a run can be resumed."
                                           : "Interrupted. To carry on, run the same command.");
        return exit_interrupted;
    }
    return exit_success;
}

}  // namespace

void add_tune_command(Command& program) {
    Command command = program.subcommand("tune", "Tune any engine's options by SPSA");
    auto& arguments = command.run_with(run_tune);
    command.option("parameters FILE", arguments.parameters,
                   "A line for each option: NAME VALUE MIN MAX [STEP]");
    command.flag("--list", arguments.list, "Print such a file for Crownhead's own search");
    command.option("--engine KEY=VALUE", arguments.engine,
                   "The engine and its limits, as in match");
    command.option("--games", arguments.games, "In the whole run").range(2, match::max_games);
    command.option("--rate", arguments.rate, "The share of its step that a last win moves a value")
        .range(0, 1);
    command.option("--concurrency", arguments.concurrency, "Games at once")
        .range(1, match::max_concurrency);
    arguments.openings.add_to(command);
    arguments.adjudication.add_to(command);
    command.option("--state FILE", arguments.state, "Save the run here; a second run carries on");
    command.flag("--json", arguments.json, "Print JSON: the values after every 100 games");
    command.examples({"crownhead tune --list --variant russian > russian.txt",
                      "crownhead tune russian.txt --variant russian --engine cmd=./tuning-build "
                      "movetime=10 --games 30000 --concurrency 2 --state russian.state"});
}

}  // namespace crownhead::cli
