#include <fmt/format.h>

#include "crownhead/base/time.hpp"
#include "crownhead/engine/settings.hpp"
#include "crownhead/notation/move_text.hpp"
#include "crownhead/rules/perft.hpp"
#include "flags.hpp"
#include "json.hpp"

namespace crownhead::cli {
namespace {

struct PerftArguments {
    int depth = 0;
    std::optional<std::string> fen;
    VariantFlags variant;
    PerftSettings settings;
    bool divide = false;
    bool json = false;
};

int run_perft(const PerftArguments& arguments) {
    const Game game = arguments.variant.game_from(arguments.fen);
    const Instant start = now();
    const PerftResult result = perft(game, arguments.depth, arguments.settings);
    const double seconds = seconds_since(start);

    if (arguments.divide) {
        for (const auto& [move, leaves] : result.branches) {
            const std::string text = format_move(game.variant(), move);
            print(arguments.json ? json_line({{"move", text}, {"leaves", leaves}})
                                 : fmt::format("{} {}\n", text, leaves));
        }
    }
    if (arguments.json) {
        print_json({{"depth", arguments.depth}, {"leaves", result.leaves}, {"seconds", seconds}});
    } else {
        print_line(fmt::format("depth {}: {} leaves in {:.3f} s ({:.0f} million a second)",
                               arguments.depth, result.leaves, seconds,
                               static_cast<double>(result.leaves) / std::max(seconds, 1e-9) / 1e6));
    }
    return exit_success;
}

}  // namespace

void add_perft_command(Command& program) {
    Command command = program.subcommand("perft", "Count the move sequences of a given length");
    auto& arguments = command.run_with(run_perft);
    command.option("depth", arguments.depth, "Plies").required().range(0, max_perft_depth);
    command.option("--fen FEN", arguments.fen, "Start here");
    arguments.variant.add_to(command);
    command.flag("--divide", arguments.divide, "Give the count after each first move too");
    command.flag("--merge-captures", arguments.settings.merge_captures,
                 "Count captures with the same ends and victims once");
    command.option("--threads", arguments.settings.threads, "Threads").range(1, max_threads);
    command.option("--hash MB", arguments.settings.hash_mb, "Use a hash table of this size")
        .range(0, max_hash_mb);
    command.flag("--json", arguments.json, "Print JSON, one object a line");
    command.examples({"crownhead perft 12", "crownhead perft 9 --variant international --divide"});
}

}  // namespace crownhead::cli
