#pragma once

#include "crownhead/notation/pdn.hpp"
#include "crownhead/solve/solution.hpp"

// The composer's report: whether a problem is what it says it is.
namespace crownhead::solve {

struct Problem {
    /// Its start is the position, its result the stated one, and its main line the stated solution.
    /// The last two may be missing.
    PdnGame game;
    std::string title{};

    /// For the side to move.
    std::optional<Outcome> stated_outcome() const;
    /// Up to any new set-up.
    std::vector<Move> stated_solution() const;
};

/// Worst first.
enum class Soundness : std::uint8_t {
    wrong_result,
    /// A move of the stated solution lets the result go.
    wrong_solution,
    second_key,
    dual,
    /// No flaw was found, but not all was decided.
    undecided,
    sound,
};

struct Flaw {
    Soundness kind;
    /// Of the audited line, the moves before the flaw.
    int ply = 0;
    /// The true play, or the stated move and its refutation, or the other way to the result.
    std::vector<Move> line{};
};

struct Audit {
    /// The side that is to win, or else the side to move, which is to draw.
    Side hero = Side::white;
    /// The stated solution, or else the main line until the point of the problem is made.
    std::vector<Move> line{};
    /// In the order of the line.
    std::vector<Flaw> flaws{};
    /// Whether every one of the hero's choices along the line was decided.
    bool is_complete = false;

    Soundness verdict() const;
};

/// `solution` is that of `solver`, whose root is the problem's position. Without `all_choices`,
/// only the result is checked.
Audit audit_problem(Solver& solver, const Problem& problem, const Solution& solution,
                    bool all_choices = true);

}  // namespace crownhead::solve
