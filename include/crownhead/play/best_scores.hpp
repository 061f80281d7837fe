#pragma once

#include <functional>
#include <map>
#include <string>

#include "crownhead/play/casual_game.hpp"

namespace crownhead::play {

/// The best score against each level, kept in a file (docs/terminal.md). Trouble with that file
/// gets one warning and never stops a game, and a file that is not understood is left as it is.
class BestScores {
public:
    using Warn = std::function<void(std::string_view)>;

    /// With an empty path, the scores last only as long as this object.
    BestScores(std::string path, Warn warn);
    /// The file in the user's state folder. Empty if there is no such folder.
    static std::string usual_path();

    int of(Level level) const { return best_.contains(level) ? best_.at(level) : 0; }
    /// Keeps the game's points if they are a new best, and returns whether they are.
    bool record(const CasualGame& game);

private:
    void read();
    void write();
    void stop_using_file(std::string_view cause);

    std::string path_;
    Warn warn_;
    std::map<Level, int> best_;
};

}  // namespace crownhead::play
