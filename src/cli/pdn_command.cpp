#include <fmt/format.h>

#include <map>
#include <set>

#include "crownhead/base/program/console.hpp"
#include "crownhead/base/text.hpp"
#include "crownhead/notation/pdn_report.hpp"
#include "find_flags.hpp"
#include "pdn_input.hpp"

namespace crownhead::cli {
namespace {

void finish_output(OutputFile& output, const PdnTotals& totals) {
    require_nothing_lost(output, totals);
    if (totals.games != 0) {
        output.commit();
    }
}

struct CheckArguments {
    PdnInput input;
    bool strict = false;
    bool json = false;
};

int run_check(CheckArguments& arguments) {
    check_standard_output(arguments.input.paths());
    std::map<std::string_view, std::uint64_t> by_variant;
    PrintBuffer printed;
    const PdnTotals totals =
        arguments.input.for_each([&](const auto& file, const PdnRecord& record) {
            if (!record.error) {
                ++by_variant[record.game.variant.name];
            }
            if (arguments.json) {
                printed.add(check_json(file, record));
            }
        });
    printed.flush();
    if (!arguments.json && totals.games != 0) {
        print(check_summary(totals, by_variant));
    }
    return arguments.strict && totals.warnings != 0 ? exit_bad_data : exit_status(totals);
}

void add_check(Command command) {
    auto& arguments = command.run_with(run_check);
    arguments.input.add_to(command);
    command.flag("--strict", arguments.strict, "Fail on warnings too");
    command.flag("--json", arguments.json, "Print one JSON object for each game");
    command.examples({"crownhead pdn check games.pdn", "crownhead pdn check *.pdn --json"});
}

struct ConvertArguments {
    PdnInput input;
    OutputFile output;
    std::optional<std::string> to;
    std::optional<std::uint64_t> game;
    std::optional<int> ply;
    bool every_ply = false;
    bool json = false;

    std::string format() const {
        std::string chosen = to_lower(to.value_or(json ? "json" : "pdn"));
        if (chosen != "pdn" && chosen != "fen" && chosen != "json") {
            throw UsageError("--to takes pdn, fen or json, not " + excerpt(chosen));
        }
        if (json && chosen != "json") {
            throw UsageError("--json cannot go with --to " + chosen);
        }
        if ((ply || every_ply) && (chosen != "fen" || (ply && every_ply))) {
            throw UsageError("--ply and --every-ply need --to fen, and cannot go together");
        }
        return chosen;
    }
};

/// Throws an Error when the game is too short for `--ply`.
std::string converted(const ConvertArguments& arguments, const std::string& format,
                      const std::string& file, const PdnRecord& record) {
    if (format == "fen") {
        return arguments.every_ply ? every_fen(record.game) : fen_at(record, arguments.ply);
    }
    return format == "pdn" ? format_pdn(record.game) : game_json(file, record);
}

int run_convert(ConvertArguments& arguments) {
    const std::string format = arguments.format();
    const bool holds_all = format == "pdn" && !arguments.game;
    arguments.output.open(arguments.input.paths(),
                          holds_all ? OutputFile::Holds::all : OutputFile::Holds::less);
    arguments.input.keep_prose_in_place(
        arguments.output, [&](std::string_view prose) { arguments.output.write(prose); });
    std::set<std::string> variant_flags;
    PrintBuffer printed;
    std::uint64_t too_short = 0;
    const auto convert = [&](const std::string& file, const PdnRecord& record) {
        const bool needs_flags = format == "fen" && !record.error;
        if (const auto flags = needs_flags ? flags_for(record.game.variant) : ""; !flags.empty()) {
            variant_flags.insert(flags.substr(1));
        }
        std::string text;
        try {
            text = record.error ? "" : converted(arguments, format, file, record);
        } catch (const Error& error) {
            print_error(place_of(file, record) + ": " + error.what());
            ++too_short;
        }
        arguments.output.is_open() ? arguments.output.write(text) : printed.add(text);
    };
    PdnTotals totals = arguments.input.for_each(convert, arguments.game);
    printed.flush();
    totals.bad_games += too_short;
    finish_output(arguments.output, totals);
    if (!variant_flags.empty()) {
        print_warning("a FEN does not name its game; read these with " +
                      join({variant_flags.begin(), variant_flags.end()}, " or "));
    }
    if (totals.bad_games != 0) {
        print_error(fmt::format("{} of {} left out", with_thousands(totals.bad_games),
                                counted(totals.games, "game")));
    }
    return exit_status(totals);
}

void add_convert(Command command) {
    auto& arguments = command.run_with(run_convert);
    arguments.input.add_to(command);
    command.option("--to FORMAT", arguments.to, "pdn (the default), fen or json");
    command.flag("--json", arguments.json, "The same as --to json");
    command.option("--game", arguments.game, "Only this game of each file, from 1").range(1, 1e18);
    command.option("--ply", arguments.ply, "The FEN after this many plies, not the last")
        .range(0, 1e9);
    command.flag("--every-ply", arguments.every_ply, "Every FEN of the main line");
    add_output_flags(command, arguments.output, "-o,--output", "Write to this file");
    command.examples({"crownhead pdn convert old.pdn -o clean.pdn",
                      "crownhead pdn convert games.pdn --to fen --ply 10",
                      "crownhead pdn convert games.pdn --to json"});
}

struct FindArguments {
    PdnInput input;
    QueryFlags flags;
    FindOutput output;
};

int run_find(FindArguments& arguments) {
    PdnFinder finder = arguments.flags.finder();
    FindOutput& output = arguments.output;
    output.open(arguments.input.paths());
    const PdnTotals totals =
        arguments.input.for_each([&](const auto& file, const PdnRecord& record) {
            if (const auto match = record.error ? std::nullopt : finder.add(record.game)) {
                output.add(file, record, *match, [&] { return format_pdn(record.game); });
            }
        });
    output.flush();
    require_query_fits(finder);
    finish_output(output.file, totals);
    output.print_summary(finder, totals.games - totals.bad_games);
    return exit_status(totals);
}

void add_find(Command command) {
    auto& arguments = command.run_with(run_find);
    arguments.input.add_to(command);
    arguments.flags.add_to(command);
    arguments.output.add_to(command);
    command.examples({"crownhead pdn find games.pdn --player tinsley --result draw",
                      "crownhead pdn find games.pdn --moves \"11-15 23-19\" --limit 0",
                      "crownhead pdn find games.pdn --fen \"B:W21-32:B1-12\" --pdn found.pdn"});
}

}  // namespace

void add_pdn_command(Command& program) {
    Command pdn = program.subcommand("pdn", "Check, convert and search files of games");
    add_check(pdn.subcommand("check", "Replay every game and report what is wrong"));
    add_convert(pdn.subcommand("convert", "Write games as clean PDN, as FENs or as JSON"));
    add_find(pdn.subcommand("find", "List games and count the moves played next"));
}

}  // namespace crownhead::cli
