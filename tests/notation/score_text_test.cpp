#include "crownhead/notation/score_text.hpp"

#include "support/catch.hpp"

using namespace crownhead;

TEST_CASE("a score is written in men, and a decided game in words") {
    CHECK(score_in_words(35) == "+0.35");
    CHECK(score_in_words(-120) == "-1.20");
    CHECK(score_in_words(0) == "+0.00");
    CHECK(score_in_words(0, Outcome::draw) == "draw");
    CHECK(score_in_words(-24'979) == "loss");
    CHECK(score_in_words(17'100) == "win");
    CHECK(score_in_words(win_in(7)) == "win in 4");
    CHECK(score_in_words(loss_in(8)) == "loss in 4");
}
