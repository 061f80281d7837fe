#include "crownhead/notation/move_text.hpp"
#include "crownhead/notation/pdn.hpp"
#include "support/catch.hpp"
#include "support/support.hpp"

using namespace crownhead;
using namespace crownhead::test;

TEST_CASE("a game is written as strict PDN") {
    Game game;
    play_moves(game, "11-15 22-18 15x22");
    PdnGame pdn(game);
    pdn.set_tag("event", "The \"Open\"\nC:\\");
    pdn.set_winner(Side::black);
    pdn.main_line.steps[0].comment = "a {good} start";
    pdn.main_line.steps[1].mark = "!?";
    CHECK(format_pdn(pdn) == R"([Event "The \"Open\" C:\\"]
[Result "1-0"]
[GameType "21"]

1. 11-15 {a (good) start} 1... 22-18!? 2. 15x22 *

)");
}

TEST_CASE("no tag name is written twice, which would read as two games") {
    PdnGame pdn{Game()};
    pdn.tags = {{"Event", "a"}, {"event", "b"}, {"Event 2", "c"}};
    CHECK(format_pdn(pdn).starts_with("[Event \"a\"]\n[Event_2 \"b\"]\n[Event_2_2 \"c\"]\n"));
}

TEST_CASE("tags say which rules and board a game has") {
    CHECK(format_pdn(PdnGame(Game(make_variant("giveaway", 6, 1)))) == R"([Result "*"]
[GameType "21,B,6,6,N1,0"]
[Variant "giveaway"]
[StartRows "1"]
[FEN "B:W16,17,18:B1,2,3"]

*

)");
}

TEST_CASE("a capture is written by its path only when another shares its ends") {
    const auto written = [](Game game, const char* move) {
        play_moves(game, move);
        const std::string text = format_pdn(PdnGame(game));
        return text.substr(text.find("\n\n") + 2);
    };
    CHECK(written(game_from("B:W14,23:B9"), "9x18x27") == "1. 9x27 *\n\n");
    CHECK(written(game_from("W:Wh6:Bg7,c5,d2", "russian"), "h6:e1") == "1. h6:e1 *\n\n");
    CHECK(written(game_from("B:W6,7,14,15:B2"), "2x11x18") == "1. 2x11x18 *\n\n");
}

TEST_CASE("the first number of a result is the first mover's") {
    const Variant international = make_variant("international");
    CHECK(format_result(english_variant(), PdnResult::white_wins) == "0-1");
    CHECK(format_result(international, PdnResult::white_wins) == "2-0");
    CHECK(format_result(international, PdnResult::draw) == "1-1");
    CHECK(parse_result(english_variant(), "2-0") == PdnResult::black_wins);
    CHECK(parse_result(international, " 0 : 1 ") == PdnResult::black_wins);
    CHECK(parse_result(international, "0-0") == PdnResult::both_lose);
    for (const char* draw : {"1-1", "1/2-1/2", "1/2:1/2", "1/2", "\u00bd\u2013\u00bd", "0.5-0.5"}) {
        CHECK(parse_result(international, draw) == PdnResult::draw);
    }
    for (const char* other : {"", "*", "4-6", "1-2", "1-01", "2-2", "1-0 (time)"}) {
        CHECK(parse_result(international, other) == PdnResult::unknown);
    }
}
