#include <fmt/format.h>

#include "crownhead/base/program/progress.hpp"
#include "crownhead/base/text.hpp"
#include "crownhead/collection/database.hpp"
#include "crownhead/protocol/serve.hpp"
#include "find_flags.hpp"
#include "json.hpp"
#include "pdn_input.hpp"

namespace crownhead::cli {
namespace {

void add_database_argument(Command& command, std::string& path) {
    command.option("database DB", path, "The game database").required();
}

struct ImportArguments {
    std::string database;
    PdnInput input;
    bool keep_duplicates = false;
    bool json = false;
};

struct ImportCounts {
    std::uint64_t added = 0;
    std::uint64_t duplicates = 0;
    std::uint64_t bad = 0;
};

/// Nothing when the file could not be read to its end, and so was left out.
std::optional<ImportCounts> import_file(collection::Importer& importer, PdnInput& input,
                                        const std::string& path) {
    ImportCounts counts;
    importer.begin_file(file_name(path));
    const PdnTotals totals = input.for_each_of({path}, [&](const auto&, const PdnRecord& record) {
        ++(record.error ? counts.bad : importer.add(record) ? counts.added : counts.duplicates);
    });
    if (totals.bad_files != 0) {
        return std::nullopt;
    }
    constexpr int whole = 1000;
    Progress progress("Indexing", whole);
    importer.commit_file(
        [&](double share) { progress.update(static_cast<std::uint64_t>(share * whole)); });
    return counts;
}

int run_import(ImportArguments& arguments) {
    // Or else a forgotten argument could make a database of the name of a game file.
    if (to_lower(arguments.database).ends_with(".pdn") || arguments.database == "-") {
        throw UsageError("name the database first, as in: crownhead db import games.db games.pdn");
    }
    check_standard_output(arguments.input.paths());
    check_standard_output({arguments.database});
    collection::Importer importer(arguments.database, arguments.keep_duplicates);
    ImportCounts all;
    bool all_read = true;
    for (const std::string& path : arguments.input.paths()) {
        const auto counts = import_file(importer, arguments.input, path);
        all_read = all_read && counts;
        const auto [added, duplicates, bad] = counts.value_or(ImportCounts{});
        all = {all.added + added, all.duplicates + duplicates, all.bad + bad};
    }
    if (arguments.json) {
        print_json({{"added", all.added}, {"duplicates", all.duplicates}, {"bad", all.bad}});
    } else {
        print_line(fmt::format("Added {}; left out {} and {}.", counted(all.added, "game"),
                               counted(all.duplicates, "duplicate"), counted(all.bad, "bad game")));
    }
    return all_read && all.bad == 0 ? exit_success : exit_bad_data;
}

void add_import(Command command) {
    auto& arguments = command.run_with(run_import);
    add_database_argument(command, arguments.database);
    arguments.input.add_to(command);
    command.flag("--keep-duplicates", arguments.keep_duplicates,
                 "Add games that are there already");
    command.flag("--json", arguments.json, "Print the counts as a JSON object");
    command.examples({"crownhead db import games.db *.pdn"});
}

struct SearchArguments {
    std::string database;
    VariantFlags variant;
    QueryFlags flags;
    FindOutput output;
};

int run_search(SearchArguments& arguments) {
    if (arguments.variant.any_given()) {
        arguments.flags.query.variant = arguments.variant.variant();
    }
    PdnFinder finder = arguments.flags.finder();
    FindOutput& output = arguments.output;
    collection::Database database(arguments.database);
    output.open({arguments.database});
    const auto list = [&](const collection::FoundGame& found) {
        output.add(
            found.file, found.record, found.match, [&] { return database.pdn_of(found.id); },
            found.id);
    };
    const std::uint64_t searched = database.find(finder, output.games_wanted(), list);
    output.flush();
    require_query_fits(finder);
    output.file.commit();
    output.print_summary(finder, searched);
    return exit_success;
}

void add_search(Command command) {
    auto& arguments = command.run_with(run_search);
    add_database_argument(command, arguments.database);
    arguments.variant.add_to(command);
    arguments.flags.add_to(command);
    arguments.output.add_to(command);
    command.examples(
        {"crownhead db find games.db --moves \"11-15 23-19\" --any-order --limit 0",
         "crownhead db find games.db --ballot \"White Doctor\" --since 1950",
         "crownhead db find games.db --pattern W30,32:B1,3:E2 --material 4-4 --mirror"});
}

struct ExportArguments {
    std::string database;
    OutputFile output;
};

int run_export(ExportArguments& arguments) {
    collection::Database database(arguments.database);
    OutputFile& output = arguments.output;
    output.open({arguments.database});
    PrintBuffer printed;
    database.for_each_pdn(
        [&](std::string_view pdn) { output.is_open() ? output.write(pdn) : printed.add(pdn); });
    printed.flush();
    output.commit();
    return exit_success;
}

void add_export(Command command) {
    auto& arguments = command.run_with(run_export);
    add_database_argument(command, arguments.database);
    add_output_flags(command, arguments.output, "-o,--output", "Write to this file");
    command.examples({"crownhead db export games.db -o all.pdn"});
}

int run_serve(const std::string& path) {
    serve_uci_with(std::make_shared<collection::Database>(path));
    return exit_success;
}

}  // namespace

void add_db_command(Command& program) {
    Command db = program.subcommand("db", "Keep games in a database, and search it");
    add_import(db.subcommand("import", "Add the games of PDN files"));
    add_search(db.subcommand("find", "List games and count the moves played next"));
    add_export(db.subcommand("export", "Write every game as PDN"));
    Command serve = db.subcommand("serve", "Speak the UCI-style protocol, with this to explore");
    add_database_argument(serve, serve.run_with(run_serve));
}

}  // namespace crownhead::cli
