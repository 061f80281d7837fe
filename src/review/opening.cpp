#include <algorithm>

#include "crownhead/notation/ballots.hpp"
#include "judgement.hpp"

namespace crownhead::review {
namespace {

/// In English this makes exactly the federation's 174. Other games ballot their openings too.
bool is_three_move_ballot(const Game& game) {
    constexpr int plies_to_win_a_piece = 4;
    const Variant& variant = game.variant();
    return game.plies() == 3 && game.start() == variant.start_position() && !variant.is_custom() &&
           variant.rules.goal != Goal::giveaway && keeps_material_level(game, plies_to_win_a_piece);
}

bool is_eleven_man_ballot(const Game& game) {
    if (game.variant() != english_variant() || game.start().count(Side::black) != 11) {
        return false;
    }
    const std::vector<Game> ballots = eleven_man_lines();
    return std::any_of(ballots.begin(), ballots.end(), [&](const Game& ballot) {
        return ballot.start() == game.start() && ballot.moves() == game.moves();
    });
}

/// A match labels the moves of the opening that it set.
int book_plies(const PdnGame& pdn) {
    const auto& steps = pdn.main_line.steps;
    const auto is_set = [](const PdnStep& step) { return !step.setup && step.comment == "book"; };
    return static_cast<int>(std::find_if_not(steps.begin(), steps.end(), is_set) - steps.begin());
}

}  // namespace

int ballot_plies(const PdnGame& pdn) {
    const int by_lot = is_three_move_ballot(pdn.replay(std::min(pdn.plies(), 3)))   ? 3
                       : is_eleven_man_ballot(pdn.replay(std::min(pdn.plies(), 2))) ? 2
                                                                                    : 0;
    return std::max(by_lot, book_plies(pdn));
}

}  // namespace crownhead::review
