#include "crownhead/solve/solution.hpp"

namespace crownhead::solve {
namespace {

std::vector<Move> moves_where(const Solution& solution, std::optional<bool> keeps_result) {
    const auto result = solution.bounds.theory();
    std::vector<Move> found;
    for (const auto& [move, bounds] : solution.moves) {
        if (result != Outcome::loss &&
            (result ? solution.keeps(bounds, *result) : std::nullopt) == keeps_result) {
            found.push_back(move);
        }
    }
    return found;
}

void update(Solver& solver, Solution& solution) {
    solution.bounds = solver.bounds();
    solution.is_in_theory = solver.limits().in_theory || !solution.bounds.outcome();
    solution.moves.clear();
    for (const Move& move :
         solution.game.result() ? std::vector<Move>() : solution.game.legal_moves()) {
        Bounds bounds = solver.bounds({&move, 1}).for_opponent();
        bounds.most = std::min(bounds.most, solution.bounds.most);
        solution.moves.push_back({move, bounds});
    }
    solution.nodes = solver.nodes();
    solution.elapsed = solver.elapsed();
    solution.lacks_memory = solver.lacks_memory();
}

}  // namespace

std::vector<Move> Solution::keys() const { return moves_where(*this, true); }
std::vector<Move> Solution::undecided() const { return moves_where(*this, std::nullopt); }

Solution solve_outcome(Solver& solver, int most_plies) {
    Solution solution{solver.game()};
    const Question root;
    solver.decide({&root, 1});
    solution.line = solver.main_line({}, most_plies);
    update(solver, solution);
    return solution;
}

void find_keys(Solver& solver, Solution& solution) {
    if (const auto outcome = solution.bounds.theory()) {
        std::vector<Question> questions;
        for (const Move& move : solution.undecided()) {
            questions.push_back(question_of({move}, *outcome));
        }
        solver.decide(questions);
        // Work that was resumed may have had the outcome alone.
        solution.line = solution.line.empty() ? solver.main_line() : solution.line;
    }
    update(solver, solution);
}

}  // namespace crownhead::solve
