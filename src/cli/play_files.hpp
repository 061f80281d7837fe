#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "crownhead/base/output_claim.hpp"
#include "flags.hpp"
#include "play_choices.hpp"

// Saving a casual game, and taking one up again.
namespace crownhead::cli {

/// A path as it is typed where no shell reads it: perhaps in quotes, or beginning with `~/`.
std::string typed_path(std::string_view text);

/// Reads a game's main line into `choices`, with its players if one was the computer. Throws an
/// Error, changing nothing, when the game is bad.
void load_game(const std::string& path, std::uint64_t number, const VariantFlags& variant,
               Choices& choices);

/// Saves the games of one sitting.
class GameSaver {
public:
    /// A file that a game came from is never replaced by less than it holds.
    void note_loaded(const std::string& path) { loaded_.push_back(path); }
    /// A new game has no file of its own yet.
    void new_game() { own_path_.clear(); }

    /// With no path, to the game's own file, or else to the first free one of `game.pdn`,
    /// `game-2.pdn` and so on. Only its own file is replaced unasked. Returns the path.
    std::string save(const PdnGame& game, std::string path, IfPresent if_present);

private:
    /// Whether this game was last saved there, and nobody has written to it since.
    bool is_own(const std::string& path) const;

    std::vector<std::string> loaded_;
    std::string own_path_;
    std::string own_text_;
};

}  // namespace crownhead::cli
