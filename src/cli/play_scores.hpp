#pragma once

#include <filesystem>
#include <map>

#include "crownhead/engine/settings.hpp"

namespace crownhead::cli {

/// The best score against each level, kept in the user's state folder. Trouble with that file is
/// worth a warning, never a game.
class BestScores {
public:
    BestScores();

    int of(Level level) const;
    /// Whether the points are a new best.
    bool record(Level level, int points);

private:
    void read();
    void write();
    void give_up(std::string_view cause);

    /// Empty when scores last only as long as the program.
    std::filesystem::path path_;
    std::map<Level, int> best_;
};

}  // namespace crownhead::cli
