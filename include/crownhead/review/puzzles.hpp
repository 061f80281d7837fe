#pragma once

#include <string>
#include <vector>

#include "crownhead/notation/input.hpp"
#include "crownhead/review/review.hpp"

// Positions in which exactly one move wins. docs/review.md says how they are verified.
namespace crownhead::review {

inline constexpr int max_grade = 5;
inline constexpr std::uint64_t default_puzzle_nodes = 100'000;

struct Puzzle {
    Position position;
    /// From 1, the easiest.
    int grade = 1;
    /// Begins and ends with a move of the solver's. Each of those is forced, or the only win.
    std::vector<Move> solution{};
    /// Such as "a two-for-one shot starting 19-15".
    std::string reason{};
    Variant variant = english_variant();

    /// Depends on the position alone, so a page can remember which puzzles were solved.
    std::string id() const;
    bool operator==(const Puzzle&) const = default;
};

/// A file of FENs, with the rest of each puzzle in its comment. All must be of one variant.
std::string format_puzzles(const std::vector<Puzzle>& puzzles);
/// Throws an Error that names the line of the first fault.
std::vector<Puzzle> parse_puzzles(TextSource source);
/// Parses the file at `path`. An Error names the file too.
std::vector<Puzzle> read_puzzles(const std::string& path, const InputSettings& settings);
/// The puzzles that are part of the program, easiest first. Most variants have none.
std::vector<Puzzle> built_in_puzzles(const Variant& variant = english_variant());

/// Plays games until it has `count` puzzles, spread evenly over the grades, or is stopped. The same
/// seed gives the same puzzles, easiest first, on any number of threads. Progress counts puzzles.
std::vector<Puzzle> mine_puzzles(EnginePool& pool, const Variant& variant, int count,
                                 std::uint64_t seed, const ReviewListener& hooks);

struct Verification {
    /// A message for each puzzle that is not sound, which gives its FEN and its fault.
    std::vector<std::string> faults;
    /// How many of the sound ones are proven to be. The rest passed the tests by search.
    int proven = 0;
};

Verification verify_puzzles(EnginePool& pool, const std::vector<Puzzle>& puzzles,
                            const ReviewListener& hooks);

}  // namespace crownhead::review
