// The openings that are made from rules rather than read.
#include <fmt/format.h>

#include "crownhead/base/error.hpp"
#include "crownhead/base/random.hpp"
#include "crownhead/match/openings.hpp"
#include "crownhead/notation/ballots.hpp"

namespace crownhead::match {

std::vector<Opening> three_move_ballots(bool with_barred) {
    std::vector<Opening> ballots;
    for (const Game& game : three_move_lines(with_barred)) {
        ballots.push_back({"three-move", game.start(), game.moves()});
    }
    return ballots;
}

std::vector<Opening> eleven_man_ballots() {
    const Position full = english_variant().start_position();
    std::vector<Opening> ballots;
    for (const Game& game : eleven_man_lines()) {
        std::vector<int> gone;
        for (Square square = 1; square <= english_variant().board.square_count(); ++square) {
            if (game.start()[square] != full[square]) {
                gone.push_back(square);
            }
        }
        ballots.push_back({fmt::format("eleven-man without {} and {}", gone.at(0), gone.at(1)),
                           game.start(), game.moves()});
    }
    return ballots;
}

Opening random_opening(const Variant& variant, int plies, std::uint64_t seed) {
    constexpr int tries = 200;
    Random random(seed);
    std::optional<Opening> found;
    for (int attempt = 0; attempt < tries; ++attempt) {
        Game game(variant);
        while (game.plies() < plies && !game.result()) {
            game.play(Move(random.pick(game.legal_moves())));
        }
        if (!game.result()) {
            found = {"random", game.start(), game.moves()};
            if (keeps_material_level(game, 2)) {
                break;
            }
        }
    }
    if (!found) {
        throw Error(fmt::format("random games end within {} plies here; ask for fewer", plies));
    }
    return *found;
}

}  // namespace crownhead::match
