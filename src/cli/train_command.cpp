#include <fmt/format.h>

#include <exception>
#include <filesystem>
#include <mutex>

#include "command.hpp"
#include "crownhead/base/error.hpp"
#include "crownhead/base/parallel.hpp"
#include "crownhead/base/program/output_file.hpp"
#include "crownhead/base/program/progress.hpp"
#include "crownhead/base/text.hpp"
#include "crownhead/endgame/database.hpp"
#include "crownhead/engine/settings.hpp"
#include "crownhead/match/schedule.hpp"
#include "crownhead/train/fit.hpp"
#include "crownhead/train/game_folder.hpp"
#include "crownhead/train/self_play.hpp"
#include "flags.hpp"
#include "json.hpp"

namespace crownhead::cli {
namespace {

using train::games_per_file;

struct SelfPlayArguments {
    std::string folder;
    VariantFlags variant;
    int games = 10'000;
    std::uint64_t nodes = 2'000;
    std::uint64_t seed = 1;
    std::string evaluation = "auto";
    std::string endgame_path = "auto";
    std::string shard = "1/1";
    int threads = all_cores();
    bool endings = false;
};

struct FitArguments {
    std::vector<std::string> sources;
    OutputFile output;
    VariantFlags variant;
    train::FitSettings settings{.threads = all_cores()};
    std::string start;
    bool network = false;
    bool json = false;
};

Variant trained_variant(const VariantFlags& flags) {
    const Variant variant = flags.variant();
    if (variant.has_custom_board()) {
        throw UsageError("a variant can be trained only on its usual board");
    }
    return variant;
}

std::vector<int> files_of_shard(const SelfPlayArguments& arguments) {
    const auto shard = match::Shard::parse(arguments.shard);
    std::vector<int> files;
    for (std::int64_t file = shard.index - 1; file * games_per_file < arguments.games;
         file += shard.count) {
        files.push_back(static_cast<int>(file));
    }
    return files;
}

int run_self_play(const SelfPlayArguments& arguments) {
    const Variant variant = trained_variant(arguments.variant);
    const EvalChoice evaluation(arguments.evaluation);
    const endgame::Database endgames(variant, endgame::resolve_folder(arguments.endgame_path));
    const auto show_warnings = [&] {
        for (const std::string& warning : endgames.take_warnings()) {
            print_warning(warning);
        }
    };
    show_warnings();
    const train::GameFolder folder(
        {arguments.folder, variant, arguments.seed,
         train::play_settings(variant, evaluation, endgames, arguments.nodes),
         files_of_shard(arguments), arguments.endings},
        print_warning);
    const std::vector<int>& files = folder.files_to_play();

    Progress progress("Self-play", files.size() * games_per_file);
    std::mutex mutex;
    std::uint64_t played = 0;
    std::uint64_t positions = 0;
    const auto play_file = [&](int file) {
        train::SelfPlay player(variant, evaluation, endgames, arguments.nodes);
        std::vector<train::TrainingGame> games;
        for (int game = 0; game < games_per_file; ++game) {
            const std::uint64_t number = file * games_per_file + game;
            const std::uint64_t seed = scramble(arguments.seed) + number;
            games.push_back(arguments.endings ? player.play_ending(seed) : player.play(seed));
            const std::lock_guard lock(mutex);
            positions += games.back().plies.size();
            progress.update(++played);
        }
        return games;
    };
    for_each_index(files.size(), arguments.threads, [&](std::size_t i, int /*thread*/) {
        folder.fill(files[i], [&] { return play_file(files[i]); });
    });
    show_warnings();
    print_line(fmt::format("{} new games with {} positions in {}", with_thousands(played),
                           with_thousands(positions), arguments.folder));
    return exit_success;
}

void show_epoch(const FitArguments& arguments, const train::FitProgress& now) {
    if (arguments.json) {
        print_json({{"epoch", now.epoch},
                    {"positions", now.positions},
                    {"loss", now.loss},
                    {"held_out_loss", now.held_out_loss}});
    } else {
        print_line(fmt::format("epoch {} of {}: loss {:.5f} on {} positions, held out {:.5f}",
                               now.epoch, arguments.settings.epochs, now.loss,
                               with_thousands(now.positions), now.held_out_loss));
    }
}

int run_fit(FitArguments& arguments) {
    const Variant variant = trained_variant(arguments.variant);
    OutputFile& output = arguments.output;
    if (!output.is_given() || output.is_standard_output()) {
        throw UsageError("-o needs the name of a file, since the losses go to standard output");
    }
    if (!arguments.network && (arguments.settings.accumulator != 0 || !arguments.start.empty())) {
        throw UsageError("--accumulator and --from need --network");
    }
    const std::vector<std::string> files = train::game_files(arguments.sources);
    output.open(files);
    // A closed pipe must not cost the fit, so it is reported once the weights are saved.
    std::exception_ptr unprinted;
    const auto show = [&](const train::FitProgress& now) {
        try {
            show_epoch(arguments, now);
        } catch (const Error&) {
            unprinted = std::current_exception();
        }
    };
    train::FitSettings settings = arguments.settings;
    settings.model = arguments.network ? train::Model::network : train::Model::patterns;
    settings.checkpoint = output.path + ".checkpoint";
    if (!arguments.start.empty()) {
        settings.start = read_weights(arguments.start);
    }
    output.write(
        format_weights(train::fit_weights(variant, files, settings, {show, print_warning})));
    output.commit();
    std::filesystem::remove(settings.checkpoint);
    if (unprinted) {
        std::rethrow_exception(unprinted);
    }
    return exit_success;
}

void add_play(Command& train) {
    Command command = train.subcommand("play", "Play games against itself, to be fitted later");
    auto& arguments = command.run_with(run_self_play);
    command.option("folder", arguments.folder, "Where the games go; a second run carries on")
        .required();
    arguments.variant.add_to(command);
    command.option("--games", arguments.games, "Rounded up to whole files of 500").range(1, 1e9);
    command.flag("--endings", arguments.endings, "Start every game from a small ending");
    command.option("--nodes", arguments.nodes, "For each move").range(100, 1e9);
    command.option("--seed", arguments.seed, "Other games come from another seed");
    command.option("--eval FILE", arguments.evaluation, "A weights file, auto or hand");
    command.option("--endgame DIR", arguments.endgame_path, "A folder of databases, auto or none");
    command.option("--shard I/N", arguments.shard, "Play only this part");
    command.option("--threads", arguments.threads, "Threads").range(1, max_threads);
}

void add_fit(Command& train) {
    Command command = train.subcommand("fit", "Fit the evaluation's weights to games");
    auto& arguments = command.run_with(run_fit);
    train::FitSettings& settings = arguments.settings;
    command.option("games", arguments.sources, "Folders or files from `train play`").required();
    add_output_flags(command, arguments.output, "-o,--output", "The weights file").required();
    arguments.variant.add_to(command);
    command.flag("--network", arguments.network, "Fit an NNUE, and not pattern tables");
    command.option("--from FILE", arguments.start, "Start from this network, of any variant");
    command.option("--accumulator", settings.accumulator, "Its size; 0 for the usual one");
    command.option("--epochs", settings.epochs, "Passes over the positions").range(1, 1000);
    command
        .option("--foresight", settings.lambda,
                "The lambda of TD(lambda): 0 learns scores, and 1 results")
        .range(0, 1);
    command.option("--rate", settings.rate, "Multiplies the learning rate").range(0, 100);
    command.option("--decay", settings.decay, "Multiplies the weight decay").range(0, 100);
    command.option("--threads", settings.threads, "Threads").range(1, max_threads);
    command
        .option("--memory MB", settings.memory_mb, "For the positions that are shuffled together")
        .range(1, 1e6);
    command.flag("--json", arguments.json, "Print one JSON object for each epoch");
}

}  // namespace

void add_train_command(Command& program) {
    Command train = program.subcommand("train", "Learn an evaluation from self-play");
    add_play(train);
    add_fit(train);
    train.examples({"crownhead train play games --games 20000",
                    "crownhead train fit games --network -o new.weights",
                    "crownhead match --engine option.EvalFile=new.weights --engine name=old"});
}

}  // namespace crownhead::cli
