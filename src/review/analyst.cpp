#include "analyst.hpp"

#include <algorithm>

namespace crownhead::review {
namespace {

constexpr int decisions_played_on = 6;
constexpr std::uint64_t last_search_factor = 4;
constexpr int plies_played_out = 60;
constexpr std::uint64_t play_out_divisor = 10;

}  // namespace

std::vector<Move> alternatives_to(const Game& game, const Move& move) {
    std::vector<Move> moves = game.legal_moves();
    std::erase_if(moves, [&](const Move& other) { return other.same_effect(move); });
    return moves;
}

Analyst::Analyst(Engine& engine, std::uint64_t nodes, Listener listener)
    : engine_(engine), nodes_(nodes), listener_(std::move(listener)) {
    engine_.new_game();
}

Line Analyst::best(const Game& game, const std::vector<Move>& moves) {
    return search(game, moves, nodes_);
}

Line Analyst::best_in_depth(Game game, const std::vector<Move>& moves) {
    const int root = game.plies();
    Line line = best(game, moves);
    if (line.outcome) {
        return line;
    }
    for (int decisions = 0; decisions < decisions_played_on && !line.outcome;) {
        if (game.plies() + 1 >= max_game_plies) {
            break;
        }
        game.play(line.moves.front());
        if (game.result()) {
            break;
        }
        const bool forced = game.legal_moves().size() == 1;
        line = forced ? Line{.moves = game.legal_moves()} : best(game);
        decisions += forced ? 0 : 1;
    }
    // Each search finds in the table what the later ones learned.
    while (game.plies() > root) {
        game.undo();
        if (game.plies() > root && game.legal_moves().size() > 1) {
            best(game);
        }
    }
    return search(game, moves, last_search_factor * nodes_);
}

Value Analyst::shallow_value(const Game& game, const std::vector<Move>& moves, int depth) {
    const Limits limits{.depth = depth, .nodes = nodes_, .analysis = true, .only_moves = moves};
    return value_of(engine_.think(game, limits, listener_).lines.front());
}

Value Analyst::play_out(Game game, const Move& move) {
    const Side side = game.turn();
    const int last_ply = std::min(game.plies() + plies_played_out, max_game_plies);
    for (Move next = move;;) {
        game.play(next);
        const Line line = search(game, {}, nodes_ / play_out_divisor + 1);
        if (line.outcome || game.plies() == last_ply) {
            return game.turn() == side ? value_of(line) : value_of(line).for_opponent();
        }
        next = line.moves.front();
    }
}

Line Analyst::search(const Game& game, const std::vector<Move>& moves, std::uint64_t nodes) {
    const Limits limits{.nodes = nodes, .analysis = true, .only_moves = moves};
    return engine_.think(game, limits, listener_).lines.front();
}

}  // namespace crownhead::review
