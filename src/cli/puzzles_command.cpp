#include <fmt/format.h>

#include "crownhead/base/program/output_file.hpp"
#include "crownhead/base/text.hpp"
#include "crownhead/notation/fen.hpp"
#include "crownhead/review/puzzles.hpp"
#include "flags.hpp"
#include "pdn_input.hpp"
#include "review_flags.hpp"

namespace crownhead::cli {
namespace {

review::PuzzleSearch puzzle_search(const ReviewFlags& flags, Progress& progress) {
    const auto show = [&progress](int done, int total) {
        progress.update(done, fmt::format("{} of {}", done, total));
    };
    return {flags.settings, flags.nodes, terminal_listener(progress, show)};
}

struct MineArguments {
    int count = 200;
    std::uint64_t seed = 1;
    ReviewFlags flags;
    OutputFile output;
};

int run_mine(MineArguments& arguments) {
    arguments.output.open({});
    Progress progress("Mining", arguments.count);
    const InterruptCatcher interrupt;
    const auto puzzles = review::mine_puzzles(arguments.count, arguments.seed,
                                              puzzle_search(arguments.flags, progress));
    progress.clear();
    if (interrupted() && arguments.output.replaces_a_file()) {
        arguments.output.give_up("the mining was stopped");
    }
    if (!puzzles.empty()) {
        arguments.output.write(review::format_puzzles(puzzles));
        arguments.output.commit();
    }
    return interrupted() ? exit_bad_data : exit_success;
}

void add_mine(Command command) {
    auto& arguments = command.arguments<MineArguments>();
    command.option("--count", arguments.count, "Spread evenly over the five grades").range(1, 1e5);
    command.option("--seed", arguments.seed, "Chooses the games");
    arguments.flags.add_to(command, review::default_puzzle_nodes);
    add_output_flags(command, arguments.output, "-o,--output", "Write to this file");
    command.examples({"crownhead puzzles mine --count 20 --seed 7 -o mine.fen"});
    command.on_run([&arguments] { return run_mine(arguments); });
}

struct VerifyArguments {
    std::optional<std::string> file;
    ReviewFlags flags;
};

std::vector<review::Puzzle> read_puzzles(const std::string& path) {
    TextSource source = input_settings().open(path);
    try {
        return review::parse_puzzles(std::move(source));
    } catch (const Error& error) {
        throw Error(fmt::format("{}: {}", file_name(path), error.what()));
    }
}

int verify_puzzle_file(const VerifyArguments& arguments) {
    const auto puzzles =
        arguments.file ? read_puzzles(*arguments.file) : review::built_in_puzzles();
    Progress progress("Verifying", puzzles.size());
    const auto faults = review::verify_puzzles(puzzles, puzzle_search(arguments.flags, progress));
    progress.clear();
    std::size_t sound = 0;
    for (std::size_t i = 0; i < puzzles.size(); ++i) {
        if (faults[i].empty()) {
            ++sound;
        } else {
            print_error(fmt::format("{}: {}", format_fen(english_variant(), puzzles[i].position),
                                    faults[i]));
        }
    }
    print_line(fmt::format("{} of {} sound", sound, counted(puzzles.size(), "puzzle")));
    return sound == puzzles.size() ? exit_success : exit_bad_data;
}

void add_puzzle_verify(Command command) {
    auto& arguments = command.arguments<VerifyArguments>();
    command.option("file", arguments.file, "A file of puzzles; the built-in ones by default")
        .value_name("FILE");
    add_encoding_flag(command);
    arguments.flags.add_to(command, review::default_puzzle_nodes);
    command.examples({"crownhead puzzles verify --nodes 1000000"});
    command.on_run([&arguments] { return verify_puzzle_file(arguments); });
}

}  // namespace

void add_puzzles_command(Command& program) {
    Command puzzles =
        program.subcommand("puzzles", "Mine and verify positions with one winning move");
    add_mine(puzzles.subcommand("mine", "Find puzzles in the engine's games against itself"));
    add_puzzle_verify(puzzles.subcommand("verify", "Check that each solution is the only win"));
}

}  // namespace crownhead::cli
