#include <crownhead/engine/engine.hpp>
#include <crownhead/notation/fen.hpp>
#include <crownhead/notation/move_text.hpp>
#include <iostream>

int main() {
    using namespace crownhead;
    const Variant& english = english_variant();
    Game game(english, parse_fen(english, "W:W19,27,31:B5,12,17"));
    std::cout << "legal: " << format_moves(english, game.legal_moves()) << '\n';

    Engine engine;
    const Move best = engine.think(game, {.depth = 12}).best_move().value();
    game.play(best);
    std::cout << "best: " << format_move(english, best) << '\n'
              << "then: " << format_fen(english, game.position()) << '\n';
}
