#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "crownhead/base/output_claim.hpp"
#include "crownhead/train/games.hpp"

// A folder of self-play, which any number of runs fill and carry on.
namespace crownhead::train {

inline constexpr int games_per_file = 500;

/// The files among `sources`, and the files of games in the folders among them. They come in order
/// of name, so that a fit does not depend on the file system.
std::vector<std::string> game_files(const std::vector<std::string>& sources);

struct SelfPlayRun {
    std::string folder;
    Variant variant;
    std::uint64_t seed = 1;
    PlaySettings settings{};
    /// The numbers of the files that the folder should have in the end.
    std::vector<int> files{};
    /// Games from small endings have files of their own, so they can share a folder and a seed.
    bool endings = false;
};

/// What is left to do of a run. While it lives, no other process can carry on the same run.
class GameFolder {
public:
    using Warn = std::function<void(const std::string&)>;

    /// Throws an Error when the folder's games are of another variant, or this run's files were
    /// played with other settings. Only the weights may change, and only for files yet to be
    /// played.
    GameFolder(SelfPlayRun run, const Warn& warn);

    /// The files that are missing or damaged.
    const std::vector<int>& files_to_play() const { return to_play_; }
    /// Claims one of them, and saves there what `play` returns. Any thread may call it.
    void fill(int file, const std::function<std::vector<TrainingGame>()>& play) const;

private:
    std::string path_of(int file) const;
    void require_one_variant() const;
    std::vector<std::optional<PlaySettings>> survey(const Warn& warn);
    void compare(const std::vector<std::optional<PlaySettings>>& earlier, const Warn& warn) const;
    void claim();

    SelfPlayRun run_;
    std::vector<int> to_play_;
    std::vector<int> damaged_;
    std::optional<OutputClaim> claim_;
};

}  // namespace crownhead::train
