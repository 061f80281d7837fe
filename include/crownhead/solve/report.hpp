#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>

#include "crownhead/solve/audit.hpp"

// Solutions and audits as people and programs read them. docs/solving.md gives the keys.
namespace crownhead::solve {

struct SolvedProblem {
    Problem problem;
    Solution solution;
    std::optional<Audit> audit{};
};

/// "White to move wins.", or what has been established short of that.
std::string describe(const Bounds& bounds, Side mover);
/// "sound" or "second_key".
std::string_view soundness_name(Soundness soundness);

nlohmann::ordered_json bounds_to_json(const Bounds& bounds);
nlohmann::ordered_json solution_to_json(const Solution& solution);

std::string solved_text(const SolvedProblem& solved);
std::string solved_json_line(const SolvedProblem& solved);
/// The problem with its verdict, and each flaw as a variation. All that people wrote stays.
PdnGame annotated(const SolvedProblem& solved);

/// One page to print, which needs no other file: `opening`, each diagram, and `closing`.
class ProblemBook {
public:
    static std::string opening(std::string_view title);
    /// Returns the problem's diagram, and keeps its solution for the end.
    std::string add(const SolvedProblem& solved);
    std::string closing() const;

private:
    int count_ = 0;
    std::string solutions_;
};

/// The classic endings that are part of the program, each with a line and a note in its comment.
std::vector<Problem> practice_set();

}  // namespace crownhead::solve
