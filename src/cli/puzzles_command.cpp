#include <fmt/format.h>

#include "crownhead/base/program/interrupt.hpp"
#include "crownhead/base/program/progress.hpp"
#include "crownhead/base/text.hpp"
#include "crownhead/review/puzzles.hpp"
#include "review_flags.hpp"

namespace crownhead::cli {
namespace {

struct PuzzleArguments {
    ReviewFlags flags;
    VariantFlags variant;
    int count = 200;
    std::uint64_t seed = 1;
    OutputFile output;
    std::optional<std::string> file;
};

review::ReviewListener listener_for(Progress& progress) {
    const auto show = [&progress](int done, int total) {
        progress.update(done, fmt::format("{} of {}", done, total));
    };
    return {show, interrupted, print_warning};
}

int run_mine(PuzzleArguments& arguments) {
    arguments.output.open({});
    Progress progress("Mining", arguments.count);
    const InterruptCatcher interrupt;
    review::EnginePool pool(arguments.flags.settings, arguments.flags.nodes);
    const auto puzzles = review::mine_puzzles(pool, arguments.variant.variant(), arguments.count,
                                              arguments.seed, listener_for(progress));
    if (interrupted() && arguments.output.replaces_a_file()) {
        arguments.output.give_up("the mining was stopped");
    }
    if (!puzzles.empty()) {
        arguments.output.write(review::format_puzzles(puzzles));
        arguments.output.commit();
    }
    return interrupted() ? exit_bad_data : exit_success;
}

int run_puzzle_verify(const PuzzleArguments& arguments) {
    const auto puzzles = arguments.file ? review::read_puzzles(*arguments.file, input_settings())
                                        : review::built_in_puzzles(arguments.variant.variant());
    if (!arguments.file && puzzles.empty()) {
        throw UsageError("there are built-in puzzles only for english, international and russian");
    }
    Progress progress("Verifying", puzzles.size());
    review::EnginePool pool(arguments.flags.settings, arguments.flags.nodes);
    const auto [faults, proven] = review::verify_puzzles(pool, puzzles, listener_for(progress));
    std::for_each(faults.begin(), faults.end(), print_error);
    print_line(fmt::format("{} of {} sound", puzzles.size() - faults.size(),
                           counted(puzzles.size(), "puzzle")));
    print_note(fmt::format("{} by proof, and the rest by search", proven));
    return faults.empty() ? exit_success : exit_bad_data;
}

}  // namespace

void add_puzzles_command(Command& program) {
    Command parent =
        program.subcommand("puzzles", "Mine and verify positions with one winning move");
    auto& arguments = parent.arguments<PuzzleArguments>();

    Command mine = parent.subcommand("mine", "Find puzzles in the engine's games against itself");
    mine.option("--count", arguments.count, "Spread evenly over the five grades").range(1, 1e5);
    arguments.variant.add_without_board(mine, "The game to mine");
    mine.option("--seed", arguments.seed, "Chooses the games");
    arguments.flags.add_to(mine, review::default_puzzle_nodes);
    add_output_flags(mine, arguments.output, "-o,--output", "Write to this file");
    mine.examples({"crownhead puzzles mine --count 20 --seed 7 -o mine.fen"});
    mine.on_run([&arguments] { return run_mine(arguments); });

    Command verify = parent.subcommand("verify", "Check that each solution is the only win");
    verify.option("file FILE", arguments.file, "A file of puzzles; the built-in ones by default");
    arguments.variant.add_without_board(verify, "Which built-in puzzles; a file names its own");
    add_encoding_flag(verify);
    arguments.flags.add_to(verify, review::default_puzzle_nodes);
    verify.examples({"crownhead puzzles verify --nodes 1000000"});
    verify.on_run([&arguments] { return run_puzzle_verify(arguments); });
}

}  // namespace crownhead::cli
