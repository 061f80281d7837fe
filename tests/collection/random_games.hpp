#pragma once

#include <algorithm>
#include <string>

#include "crownhead/base/random.hpp"
#include "crownhead/notation/pdn.hpp"

namespace crownhead::test {

/// A game of random moves, with tags. Its first moves favour a few lines, as real games do.
inline PdnGame random_game(const Variant& variant, Random& random, int most_plies) {
    constexpr int theory_plies = 16;
    Game game(variant);
    while (game.plies() < most_plies && !game.result()) {
        const auto& moves = game.legal_moves();
        std::uint64_t choice = random.below(moves.size());
        for (int i = 0; i < 2 && game.plies() < theory_plies; ++i) {
            choice = std::min(choice, random.below(moves.size()));
        }
        game.play(Move(moves[choice]));
    }
    PdnGame pdn(game);
    pdn.set_tag("Event", "Open " + std::to_string(random.below(300)));
    pdn.set_tag("Date", std::to_string(1900 + random.below(125)) + ".0" +
                            std::to_string(1 + random.below(9)) + ".??");
    pdn.set_tag("White", "Player " + std::to_string(random.below(5000)));
    pdn.set_tag("Black", "Player " + std::to_string(random.below(5000)));
    if (!game.result()) {
        pdn.result = format_result(variant, static_cast<PdnResult>(random.below(4)));
    }
    return pdn;
}

}  // namespace crownhead::test
