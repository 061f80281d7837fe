#include "crownhead/notation/ballots.hpp"

#include <algorithm>
#include <array>
#include <tuple>
#include <unordered_set>

#include "crownhead/notation/move_text.hpp"

namespace crownhead {
namespace {

/// The federation's own judgement, which no rule gives.
constexpr std::array barred_ballots{"9-13 21-17 10-14",  "9-13 23-18 10-14",  "9-13 24-19 10-15",
                                    "9-13 24-20 12-16",  "9-14 22-18 12-16",  "9-14 22-18 14-17",
                                    "9-14 23-19 10-15",  "9-14 24-19 10-15",  "10-14 24-19 11-15",
                                    "10-15 21-17 9-14",  "10-15 22-17 9-14",  "10-15 24-20 11-16",
                                    "11-15 21-17 10-14", "11-16 21-17 10-14", "11-16 22-18 10-15",
                                    "11-16 24-19 10-15", "12-16 23-18 9-14",  "12-16 23-19 16x23"};

/// The mover's lead in pieces after best play for `depth` plies and all the captures that follow,
/// kept within `low` and `high`.
int material_lead(Game& game, int depth, int low, int high) {
    const std::vector<Move> moves = game.legal_moves();
    if (moves.empty() || (depth <= 0 && !game.must_capture())) {
        const Position position = game.position();
        const int lead = position.count(game.turn()) - position.count(opponent(game.turn()));
        return std::clamp(lead, low, high);
    }
    for (std::size_t i = 0; i < moves.size() && low < high; ++i) {
        game.play(moves[i]);
        low = -material_lead(game, depth - 1, -high, -low);
        game.undo();
    }
    return low;
}

/// Calls `visit` after every line of `plies` moves, in order of their square numbers.
template <class Visit>
void for_each_line(Game& game, int plies, const Visit& visit) {
    if (plies == 0) {
        visit(game);
        return;
    }
    std::vector<Move> moves = game.legal_moves();
    std::sort(moves.begin(), moves.end(), [](const Move& a, const Move& b) {
        return std::tuple(a.from(), a.to()) < std::tuple(b.from(), b.to());
    });
    for (const Move& move : moves) {
        game.play(move);
        for_each_line(game, plies - 1, visit);
        game.undo();
    }
}

bool moves_a_back_row_man(const Game& game) {
    return std::any_of(game.moves().begin(), game.moves().end(),
                       [](const Move& move) { return move.from() <= 4 || move.from() >= 29; });
}

}  // namespace

bool keeps_material_level(Game game, int depth) { return material_lead(game, depth, -1, 1) == 0; }

// A ballot is any position after three plies in which neither side wins a man by force. Of the 216
// positions 174 pass, however far past four plies one looks.
std::vector<Game> three_move_lines(bool with_barred) {
    std::vector<Game> ballots;
    std::unordered_set<std::uint64_t> seen;
    if (!with_barred) {
        for (const char* moves : barred_ballots) {
            Game game;
            play_moves(game, moves);
            seen.insert(game.key());
        }
    }
    Game start;
    for_each_line(start, 3, [&](const Game& game) {
        if (seen.insert(game.key()).second && keeps_material_level(game, 4)) {
            ballots.push_back(game);
        }
    });
    return ballots;
}

// Each side gives up a man that is not on its back row, then moves another such man.
std::vector<Game> eleven_man_lines() {
    std::vector<Game> ballots;
    std::unordered_set<std::uint64_t> seen;
    for (Square black = 5; black <= 12; ++black) {
        for (Square white = 21; white <= 28; ++white) {
            Position position = english_variant().start_position();
            position[black] = position[white] = Piece::none;
            Game start(english_variant(), position);
            for_each_line(start, 2, [&](const Game& game) {
                if (!moves_a_back_row_man(game) && seen.insert(game.key()).second) {
                    ballots.push_back(game);
                }
            });
        }
    }
    return ballots;
}

}  // namespace crownhead
