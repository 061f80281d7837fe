#include <fmt/format.h>

#include "crownhead/base/program/progress.hpp"
#include "crownhead/notation/ballots.hpp"
#include "crownhead/notation/fen.hpp"
#include "crownhead/notation/move_text.hpp"
#include "crownhead/notation/pdn_json.hpp"
#include "json.hpp"
#include "known_play.hpp"

namespace crownhead::cli {
namespace {

struct SheetArguments {
    std::optional<std::string> ballot;
    std::optional<std::string> fen;
    std::string moves;
    KnownPlay games;
    review::SheetSettings settings;
    ReviewFlags flags;
    PreparedOutput output;
};

struct TitledOpening {
    Game game;
    std::string title;
};

TitledOpening chosen_opening(const SheetArguments& arguments) {
    const VariantFlags& variant = arguments.games.variant();
    if (arguments.ballot && (arguments.fen || variant.variant() != english_variant())) {
        throw UsageError("a ballot is English, and starts from the usual position");
    }
    TitledOpening opening{variant.game_from(arguments.fen), "Main lines and traps"};
    if (arguments.ballot) {
        const auto [game, name, barred, number] =
            from_flag([&] { return find_ballot(*arguments.ballot); }, "--ballot");
        opening = {game, fmt::format("Ballot {}{}{}", number, name.empty() ? "" : ", ", name)};
    }
    play_moves(opening.game, arguments.moves);
    if (const auto result = opening.game.result()) {
        throw Error("the game is already over: " + describe(*result, opening.game.variant()));
    }
    if (opening.game.plies() >= arguments.settings.plies) {
        throw UsageError("--plies must be more than the opening's own moves");
    }
    return opening;
}

int run_sheet(SheetArguments& arguments) {
    const review::Format format = arguments.output.format().value_or(review::Format::pdn);
    const TitledOpening opening = chosen_opening(arguments);
    const Game& game = opening.game;
    const Variant& variant = game.variant();
    OutputFile& output = arguments.output.file;
    output.open(arguments.games.paths());

    // A game from the usual start may reach a FEN's position at any ply.
    constexpr int plies_to_a_fen = 60;
    review::PlayedOpenings played(variant,
                                  arguments.settings.plies + (arguments.fen ? plies_to_a_fen : 0));
    PdnFinder finder({.fen = format_fen(variant, game.position()), .variant = variant});
    const bool all_good =
        arguments.games.read(finder, [&](const PdnGame& pdn) { played.add(pdn); });

    review::EnginePool pool(arguments.flags.settings, arguments.flags.nodes);
    std::optional<Progress> progress;
    const auto show = [&](int done, int total) {
        (progress ? *progress : progress.emplace("Analysing", total)).update(done);
    };
    PdnGame sheet = make_sheet(pool, game, Book::open("auto", variant), played, arguments.settings,
                               {.on_progress = show, .on_warning = print_warning})
                        .value();
    progress.reset();
    const bool is_html = format == review::Format::html;
    sheet.set_tag("Event", is_html ? format_moves(variant, game.moves()) : opening.title);
    if (is_html) {
        output.write(review::sheet_opening(opening.title) +
                     review::sheet_section(sheet, game.plies()) + review::sheet_closing());
    } else {
        output.write(format == review::Format::pdn ? format_pdn(sheet)
                                                   : json_line(pdn_to_json(sheet)));
    }
    output.commit();
    return all_good ? exit_success : exit_bad_data;
}

}  // namespace

void add_sheet_command(Command& program) {
    Command command = program.subcommand("sheet", "Write the main lines and traps of one opening");
    auto& arguments = command.run_with(run_sheet);
    review::SheetSettings& settings = arguments.settings;
    command.option("--ballot BALLOT", arguments.ballot, "A three-move ballot's number or name");
    command.option("--fen FEN", arguments.fen, "Or another position to start from");
    command.option("--moves MOVES", arguments.moves, "Play these first");
    arguments.games.add_to(command);
    command.option("--plies", settings.plies, "How long each line is").range(1, 200);
    command.option("--lines", settings.lines, "The main line and its sound variations")
        .range(1, 150);
    command.option("--traps", settings.traps, "At most this many").range(0, 1000);
    arguments.flags.add_to(command, review::default_nodes);
    arguments.output.add_to(command, "pdn, json or html");
    command.examples({"crownhead sheet --ballot \"White Doctor\" -o doctor.html",
                      "crownhead sheet --variant international --moves \"32-28 18-23\" games.pdn"});
}

}  // namespace crownhead::cli
