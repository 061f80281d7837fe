#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "crownhead/book/book.hpp"
#include "crownhead/rules/thinking.hpp"
#include "crownhead/search/parameters.hpp"

namespace crownhead {

inline constexpr int max_skill = 20;
inline constexpr int max_threads = 256;
inline constexpr int max_hash_mb = 1 << 20;

/// The opponents, weakest first. docs/playing.md says how each one chooses.
enum class Level : std::uint8_t { easy, medium, hard, club, expert, master };

std::vector<std::string> level_names();
std::string_view level_name(Level level);
/// In any letter case. Throws an Error that lists the levels.
Level parse_level(std::string_view name);
/// The plies that `club` or `expert` searches unless it is told otherwise.
constexpr int usual_depth(Level level) { return level == Level::club ? 3 : 8; }

struct EngineSettings {
    Level level = Level::master;
    /// The plies that `club` and `expert` search; 0 for their `usual_depth`.
    int level_depth = 0;
    /// From 1. Below the maximum, `master` makes the mistakes of a sparring partner.
    int skill = max_skill;
    /// With a seed, a level always gives the same move in the same game. 0 draws a fresh one.
    std::uint64_t seed = 0;
    int hash_mb = 64;
    int threads = 1;
    /// How many of the best moves get a line and an exact score.
    int lines = 1;
    /// The host means to ponder, so a little more time can go on each move.
    bool ponder = false;
    /// Kept back from the clock for each move, for the host's delays.
    Milliseconds move_overhead{10};
    /// `master` plays from the opening book, but never in analysis.
    bool own_book = false;
    /// "auto" for the variant's built-in book.
    std::string book_file = "auto";
    int book_plies = BookVariety{}.plies;
    Score book_margin = BookVariety{}.margin;
    /// The folder of endgame databases: "auto" for the user's own, "none" for only the built-in
    /// ones.
    std::string endgame_path = "auto";
    /// Databases of more pieces are not used; 0 does without the built-in ones too.
    int endgame_pieces = 8;
    /// A file of weights; "auto" for the built-in ones, "hand" for the hand-written evaluation.
    std::string eval_file = "auto";
    /// Only for tuning the search.
    ParameterValues parameters{};

    BookVariety book_variety() const { return {book_plies, book_margin}; }
};

}  // namespace crownhead
