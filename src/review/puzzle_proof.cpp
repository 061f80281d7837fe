#include "puzzle_proof.hpp"

#include <fmt/format.h>

#include "crownhead/notation/move_text.hpp"
#include "crownhead/solve/audit.hpp"

namespace crownhead::review {
namespace {

/// With more, a proof that the other moves fail is out of reach.
constexpr int most_provable_pieces = 12;
constexpr int proof_megabytes = 512;

std::string fault_of(const Puzzle& puzzle, const solve::Flaw& flaw) {
    const std::string stated = format_move(puzzle.variant, puzzle.solution.at(flaw.ply));
    return flaw.kind <= solve::Soundness::wrong_solution
               ? stated + " does not win"
               : fmt::format("{} wins as well as {}",
                             format_move(puzzle.variant, flaw.line.front()), stated);
}

}  // namespace

PuzzleProof prove_puzzle(const Puzzle& puzzle, const Engine& engine, std::uint64_t nodes,
                         const Listener& listener) {
    if (puzzle.position.piece_count() > most_provable_pieces) {
        return {};
    }
    Game game(puzzle.variant, puzzle.position);
    for (const Move& move : puzzle.solution) {
        game.play(move);
    }
    solve::Problem problem{PdnGame(game)};
    problem.game.set_winner(puzzle.position.turn);

    EngineSettings settings = engine.settings();
    settings.hash_mb = proof_megabytes;
    solve::Solver solver(puzzle.variant, settings, *engine.resources());
    solver.start(puzzle.position, {.nodes = nodes},
                 {{}, listener.should_stop, listener.on_warning});
    const solve::Solution solution = solve::solve_outcome(solver, 1);
    const solve::Audit audit = solve::audit_problem(solver, problem, solution);
    const bool is_won = solution.bounds.outcome() == Outcome::win;
    return {audit.flaws.empty() ? "" : fault_of(puzzle, audit.flaws.front()), is_won,
            is_won && audit.verdict() == solve::Soundness::sound};
}

}  // namespace crownhead::review
