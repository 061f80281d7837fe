#include <fmt/format.h>

#include "crownhead/base/program/interrupt.hpp"
#include "crownhead/base/program/progress.hpp"
#include "crownhead/base/text.hpp"
#include "crownhead/notation/fen.hpp"
#include "crownhead/notation/move_text.hpp"
#include "find_flags.hpp"
#include "json.hpp"
#include "known_play.hpp"

namespace crownhead::cli {
namespace {

struct CooksArguments {
    KnownPlay games;
    QueryFlags query;
    ReviewFlags flags;
    PreparedOutput output;
    int plies = 30;
    std::uint64_t positions = review::CookSettings{}.positions;
    std::uint64_t min_games = review::CookSettings{}.min_games;
    bool json = false;
};

/// The openings of the games that the flags choose, in the variant of the first.
review::PlayedOpenings read_openings(CooksArguments& arguments, bool& all_good) {
    PdnQuery& query = arguments.query.query;
    if (arguments.games.variant().any_given()) {
        query.variant = arguments.games.variant().variant();
    }
    PdnFinder finder = arguments.query.finder();
    std::optional<review::PlayedOpenings> played;
    std::uint64_t others = 0;
    all_good = arguments.games.read(finder, [&](const PdnGame& game) {
        if (!played) {
            played.emplace(game.variant, arguments.plies, query.player);
        }
        game.variant == played->variant() ? played->add(game) : static_cast<void>(++others);
    });
    if (!played) {
        throw Error("no game was found");
    }
    if (others != 0) {
        print_warning(fmt::format("{} left out, as not {}; choose with --variant",
                                  counted(others, "game"), played->variant().name));
    }
    if (played->is_full()) {
        print_warning(
            fmt::format("only the first {} positions are known; choose fewer games or plies",
                        with_thousands(review::PlayedOpenings::most_positions)));
    }
    return std::move(*played);
}

std::string cook_text(const review::Cook& cook, std::optional<review::Format> format) {
    const Game& game = cook.game;
    const Variant& variant = game.variant();
    if (!format) {
        const bool is_set_up = game.start() != variant.start_position() || game.plies() == 0;
        const std::string start = is_set_up ? format_fen(variant, game.start()) + ' ' : "";
        return fmt::format("{}\n  {}\n", trim(start + format_moves(variant, game.moves())),
                           describe(cook));
    }
    if (format == review::Format::json) {
        return json_line(cook_to_json(cook));
    }
    return format == review::Format::pdn ? format_pdn(annotated(cook))
                                         : review::sheet_section(annotated(cook), game.plies());
}

int run_cooks(CooksArguments& arguments) {
    if (arguments.games.paths().empty()) {
        throw UsageError("name PDN files, or a database with --database");
    }
    if (arguments.json && arguments.output.to.value_or("json") != "json") {
        throw UsageError("--json cannot go with --to " + arguments.output.to.value_or(""));
    }
    const auto format = arguments.json ? review::Format::json : arguments.output.format();
    OutputFile& output = arguments.output.file;
    output.open(arguments.games.paths());
    bool all_good = true;
    const review::PlayedOpenings played = read_openings(arguments, all_good);

    review::EnginePool pool(arguments.flags.settings, arguments.flags.nodes);
    std::optional<Progress> progress;
    const auto show = [&](int done, int total) {
        (progress ? *progress : progress.emplace("Examining", total)).update(done);
    };
    const InterruptCatcher interrupt;
    const review::CookReport report =
        find_cooks(pool, played, {arguments.positions, arguments.min_games},
                   {show, interrupted, print_warning});
    progress.reset();
    if (interrupted() && output.replaces_a_file()) {
        output.give_up("not every position was examined");
    }
    if (format == review::Format::html) {
        output.write(review::sheet_opening("Cooks"));
        output.set_closing(review::sheet_closing());
    }
    for (const review::Cook& cook : report.cooks) {
        output.write(cook_text(cook, format));
    }
    output.commit();
    print_note(fmt::format(
        "{} in {}{}", counted(report.cooks.size(), "cook"), counted(report.examined, "position"),
        report.unexamined == 0 ? ""
                               : fmt::format("; {} less played ones were not examined",
                                             with_thousands(report.unexamined))));
    return all_good && !interrupted() ? exit_success : exit_bad_data;
}

}  // namespace

void add_cooks_command(Command& program) {
    Command command =
        program.subcommand("cooks", "Find where the engine disagrees with known openings");
    auto& arguments = command.run_with(run_cooks);
    arguments.games.add_to(command);
    arguments.query.add_to(command);
    command.option("--plies", arguments.plies, "How far into each game to look").range(1, 200);
    command.option("--positions", arguments.positions, "Examine only so many, the most played")
        .range(1, review::PlayedOpenings::most_positions);
    command
        .option("--min-games", arguments.min_games,
                "Call a move new only where so many games passed it over")
        .range(1, 1e18);
    arguments.flags.add_to(command, review::default_nodes);
    arguments.output.add_to(command, "pdn, json or html");
    command.flag("--json", arguments.json, "The same as --to json");
    command.examples({"crownhead cooks published.pdn --ballot 68",
                      "crownhead cooks --database games.db --player rex -o rex.html"});
}

}  // namespace crownhead::cli
