#include "crownhead/train/game_folder.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "crownhead/base/atomic_file.hpp"
#include "crownhead/base/stored_file.hpp"
#include "crownhead/base/text.hpp"

namespace crownhead::train {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view games_extension = ".games";

std::string describe_search(const PlaySettings& settings) {
    return fmt::format("{} nodes and {}", with_thousands(settings.nodes),
                       settings.endgame_pieces == 0
                           ? "no databases"
                           : fmt::format("{}-piece databases", settings.endgame_pieces));
}

}  // namespace

std::vector<std::string> game_files(const std::vector<std::string>& sources) {
    std::vector<std::string> files;
    for (const std::string& source : sources) {
        if (!fs::is_directory(source)) {
            files.push_back(source);
            continue;
        }
        for (const auto& entry : fs::directory_iterator(source)) {
            if (entry.path().extension() == games_extension) {
                files.push_back(entry.path().string());
            }
        }
    }
    std::sort(files.begin(), files.end());
    files.erase(std::unique(files.begin(), files.end()), files.end());
    return files;
}

GameFolder::GameFolder(SelfPlayRun run, const Warn& warn) : run_(std::move(run)) {
    make_folder(run_.folder);
    require_one_variant();
    compare(survey(warn), warn);
    if (!to_play_.empty()) {
        claim();
    }
}

void GameFolder::fill(int file, const std::function<std::vector<TrainingGame>()>& play) const {
    const bool is_damaged = std::find(damaged_.begin(), damaged_.end(), file) != damaged_.end();
    AtomicFile output(path_of(file),
                      {.if_present = is_damaged ? IfPresent::replace : IfPresent::refuse,
                       .advice = "another run has just played it"});
    output.write(format_games(run_.variant, play(), run_.settings));
    output.commit();
}

std::string GameFolder::path_of(int file) const {
    const std::string name = fmt::format("{}{}-{:05}{}", run_.endings ? "endings-" : "", run_.seed,
                                         file, games_extension);
    return (fs::path(run_.folder) / name).string();
}

/// A folder is fitted as a whole, so other seeds count too. Every run checks this, so one sound
/// file speaks for all.
void GameFolder::require_one_variant() const {
    for (const std::string& path : game_files({run_.folder})) {
        try {
            read_game_file(path, run_.variant);
            return;
        } catch (const OtherVariant& error) {
            throw Error(fmt::format("{}; give that --variant, or another folder", error.what()));
        } catch (const Error&) {
            continue;  // `survey` deals with it, if it is this run's.
        }
    }
}

/// Returns the settings of the files that need no playing.
std::vector<std::optional<PlaySettings>> GameFolder::survey(const Warn& warn) {
    std::vector<std::optional<PlaySettings>> earlier;
    for (const int file : run_.files) {
        try {
            if (holds_data(path_of(file))) {
                earlier.push_back(read_game_file(path_of(file), run_.variant).settings);
                continue;
            }
        } catch (const DamagedFile& error) {
            warn(fmt::format("{}; its games will be played again", error.what()));
            damaged_.push_back(file);
        }
        to_play_.push_back(file);
    }
    return earlier;
}

void GameFolder::compare(const std::vector<std::optional<PlaySettings>>& earlier,
                         const Warn& warn) const {
    const PlaySettings& now = run_.settings;
    std::size_t unknown = 0;
    std::size_t other_weights = 0;
    for (const auto& then : earlier) {
        if (!then) {
            ++unknown;
        } else if (then->nodes != now.nodes || then->endgame_pieces != now.endgame_pieces) {
            throw Error(
                fmt::format("the games of seed {} in {} were played with {}, not with {}; give the "
                            "same --nodes "
                            "and --endgame, or another --seed",
                            run_.seed, run_.folder, describe_search(*then), describe_search(now)));
        } else if (then->weights != now.weights) {
            ++other_weights;
        }
    }
    const auto games_in = [&](std::size_t files) {
        return fmt::format("{} games of seed {} in {}", with_thousands(files * games_per_file),
                           run_.seed, run_.folder);
    };
    if (other_weights != 0 && to_play_.empty() && other_weights + unknown == earlier.size()) {
        throw Error(fmt::format(
            "{} were played with other weights, and none is left for these to play; give more "
            "--games, or another --seed",
            games_in(other_weights)));
    }
    if (other_weights != 0) {
        warn(games_in(other_weights) + " were played with other weights, and are kept");
    }
    if (unknown != 0) {
        warn(games_in(unknown) +
             " do not record their settings, and are kept; for other settings give another --seed");
    }
}

/// Shards of one seed may share a folder, and each has a first file of its own.
void GameFolder::claim() {
    try {
        claim_.emplace(path_of(run_.files.front()) + ".run", OutputPolicy{});
    } catch (const OutputInUse&) {
        throw OutputInUse(fmt::format("{} is in use by another run with seed {} and this shard",
                                      run_.folder, run_.seed));
    }
}

}  // namespace crownhead::train
