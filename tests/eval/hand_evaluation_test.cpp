#include "crownhead/eval/hand_evaluation.hpp"

#include "crownhead/base/random.hpp"
#include "support/catch.hpp"
#include "support/support.hpp"

using namespace crownhead;
using namespace crownhead::test;

namespace {

Score by_hand(const Variant& variant, const Position& position) {
    return with_configurable_family(variant, [&](const auto& family) {
        return HandEvaluation(family).score(to_bits(family, position));
    });
}

Score by_hand(std::string_view fen) {
    return by_hand(english_variant(), game_from(fen).position());
}

}  // namespace

TEST_CASE("the hand-written evaluation is the same for both colours") {
    Random random(1);
    for (const Variant& variant : all_variants()) {
        for (Game game(variant); !game.result(); game.play(Move(random.pick(game.legal_moves())))) {
            CAPTURE(variant.name, fen_of(game));
            REQUIRE(by_hand(variant, game.position()) ==
                    by_hand(variant, with_colours_swapped(variant, game.position())));
        }
    }
}

TEST_CASE("the hand-written evaluation knows what a player knows") {
    CHECK(by_hand("W:W21-32:B1-11") == Approx(110).margin(30));
    CHECK(by_hand("W:WK18,30:B3,4") > by_hand("W:W18,30:B3,4"));
    // The back row, a runaway, and trading when ahead.
    CHECK(by_hand("W:W21,22,30,32:B1-12") > by_hand("W:W21,22,25,27:B1-12"));
    CHECK(by_hand("W:W9,30:B4,12") > by_hand("W:W9,30:B1,12") + 20);
    CHECK(by_hand("W:W29-31:B3,4") > by_hand("W:W25-32,21:B1-8"));
}
