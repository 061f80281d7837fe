#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "crownhead/match/examinee.hpp"
#include "crownhead/notation/input.hpp"

// Test suites: positions with moves to find or to avoid.
namespace crownhead::match {

struct SuiteProblem {
    std::uint64_t line = 0;
    std::string name;
    Game game;
    std::vector<Move> best{};
    std::vector<Move> bad{};

    bool is_solved_by(const Move& move) const;
};

/// Reads lines such as `FEN bm 11-15 9-14 # name`. Throws an Error that names the line of a bad
/// one, since a suite that lost a problem would give another count.
std::vector<SuiteProblem> read_suite(const std::string& path, const InputSettings& settings);

struct SuiteAnswer {
    std::optional<Move> move{};
    /// If it is solved, when the engine turned to the right moves for good.
    std::optional<Preference> solved{};
    Seconds time{};
    std::optional<Failure> failure{};
};

SuiteAnswer answer_problem(Examinee& engine, const SuiteProblem& problem);

}  // namespace crownhead::match
