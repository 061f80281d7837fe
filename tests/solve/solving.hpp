#pragma once

#include "crownhead/endgame/advice.hpp"
#include "crownhead/solve/solution.hpp"
#include "support/support.hpp"

namespace crownhead::solve {

/// Only the built-in endings of up to `pieces`.
inline EngineSettings settings_with(int pieces, int threads = 1) {
    return {.hash_mb = 256, .threads = threads, .endgame_path = "none", .endgame_pieces = pieces};
}

struct Solved {
    Solution solution;
    std::optional<Proof> proof;
};

inline Solved solve_game(const Game& game, const EngineSettings& settings, Resources& resources,
                         bool with_proof = false, std::uint64_t nodes = 100'000'000) {
    Solver solver(game.variant(), settings, resources, with_proof);
    solver.start(game.position(), {.nodes = nodes});
    Solution solution = solve_outcome(solver, 8);
    find_keys(solver, solution);
    return {solution, with_proof ? solver.proof() : std::nullopt};
}

/// Of exactly `pieces`, with the sides as even as they can be.
inline Game random_even_game(const Variant& variant, int pieces, Random& random) {
    auto slices = endgame::slices_up_to(variant, pieces);
    std::erase_if(slices, [&](const endgame::Slice& slice) {
        return slice.pieces() != pieces || slice.sides[1].pieces() != pieces / 2;
    });
    return {variant, endgame::random_position(variant, random.pick(slices), random)};
}

}  // namespace crownhead::solve
