#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "crownhead/notation/input.hpp"
#include "crownhead/rules/game.hpp"

namespace crownhead::match {

struct Opening {
    std::string name;
    Position start;
    /// Played from `start` before the engines take over.
    std::vector<Move> moves{};

    Game game(const Variant& variant) const;
    /// The name, then the moves if they are few.
    std::string label(const Variant& variant) const;
};

/// The American Checker Federation's 156 three-move ballots, or those and the 18 that it bars.
std::vector<Opening> three_move_ballots(bool with_barred);
/// The 2,500 eleven-man ballots.
std::vector<Opening> eleven_man_ballots();
/// Random moves from the start, to a position where neither side loses a piece at once if such
/// a one turns up. Throws an Error when every try ends the game.
Opening random_opening(const Variant& variant, int plies, std::uint64_t seed);

struct OpeningChoice {
    /// `three-move`, `eleven-man`, `unbalanced`, `balanced`, `random`, `start`, or a file of FEN
    /// lines or PDN. When empty, `three-move` in English and `random` in the other variants.
    std::string source{};
    bool barred = false;
    /// The length of a random opening, or where to cut the games of a PDN file.
    std::optional<int> plies{};
    /// When not told, built-in sets are shuffled and files are not.
    std::optional<bool> shuffle{};
    std::uint64_t seed = 1;
    /// How to read a file.
    InputSettings input{};
};

/// The opening of each round of a match. They repeat when the rounds outnumber them.
class Openings {
public:
    /// Throws an Error for a set of another variant, or a file with a bad or finished position.
    Openings(const Variant& variant, const OpeningChoice& choice);

    const Variant& variant() const { return variant_; }
    /// Nothing for random openings, which are made as they are needed.
    std::optional<std::int64_t> size() const;
    Opening for_round(std::int64_t round) const;
    /// Every opening of a set or a file.
    const std::vector<Opening>& list() const { return list_; }
    /// Empty for a built-in set.
    const std::string& file() const { return file_; }
    /// Differs between any two choices that would give different openings.
    const std::string& description() const { return description_; }

private:
    Variant variant_;
    std::uint64_t seed_;
    int random_plies_;
    std::vector<Opening> list_;
    std::string file_;
    std::string description_;
};

}  // namespace crownhead::match
