#pragma once

#include <algorithm>

#include "crownhead/endgame/database.hpp"

namespace crownhead::endgame {

inline Game random_game(const Variant& variant, int pieces, Random& random) {
    const std::vector<Slice> slices = slices_up_to(variant, pieces);
    return {variant, random_position(variant, random.pick(slices), random)};
}

/// The outcome that the game's own moves lead to.
inline Outcome outcome_by_moves(const Database& database, Game game) {
    const auto result = game.result();
    if (result && (result->winner || result->reason == GameResult::Reason::one_piece_each)) {
        return result->outcome_for(game.turn());
    }
    Outcome best = Outcome::loss;
    for (const Move& move : std::vector(game.legal_moves())) {
        game.play(move);
        best = std::max(best, opposite(database.outcome(game.position()).value()));
        game.undo();
    }
    return best;
}

}  // namespace crownhead::endgame
