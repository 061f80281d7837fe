#pragma once

#include <string>
#include <vector>

#include "crownhead/base/output_claim.hpp"
#include "crownhead/notation/pdn.hpp"

namespace crownhead::play {

/// Saves the games of one session, without losing anything that a file holds.
class GameSaver {
public:
    /// A file that a game was loaded from is replaced only by a game that holds all that it did.
    void note_loaded(const std::string& path) { loaded_.push_back(path); }
    /// A new game has no file of its own yet.
    void new_game() { own_path_.clear(); }

    /// Returns the path that was written. With no `path`, that is the game's own file, or else the
    /// first free one of `game.pdn`, `game-2.pdn` and so on. The own file is always replaced.
    std::string save(const PdnGame& game, std::string path, IfPresent if_present);

private:
    /// Whether this game was last saved there, and nobody has written to the file since.
    bool is_own(const std::string& path) const;

    std::vector<std::string> loaded_;
    std::string own_path_;
    std::string own_text_;
};

}  // namespace crownhead::play
