#include "crownhead/notation/move_text.hpp"

#include "crownhead/base/random.hpp"
#include "support/catch.hpp"
#include "support/support.hpp"

using namespace crownhead;
using namespace crownhead::test;

namespace {

/// The move that `text` means, by its full path.
std::string meaning(const Game& game, std::string_view text) {
    return format_move(game.variant(), parse_move(game, text));
}

std::string fen_after(Game game, std::string_view moves) {
    play_moves(game, moves);
    return fen_of(game);
}

}  // namespace

TEST_CASE("a move is read however it is typed") {
    for (const char* text : {"11-15", "11x15", "11:15", "11X15", " 11 - 15 ", "11 15", "11\u201315",
                             "11\u00a0\u00d7\u00a015", "f6-e5", "F6E5", "fe5"}) {
        CAPTURE(text);
        CHECK(meaning(Game(), text) == "11-15");
    }
    CHECK(meaning(Game(), "09-13") == "9-13");
    // The Cyrillic letter c.
    CHECK(meaning(Game(make_variant("russian")), "\u04413-d4") == "c3-d4");
}

TEST_CASE("a capture may be shortened while it stays unambiguous") {
    const Game game = game_from("B:W6,14,23:B2");
    for (const char* text : {"2x9x18x27", "2x27", "2-27", "2x18x27", "2x9x27"}) {
        CHECK(meaning(game, text) == "2x9x18x27");
    }
    CHECK_THROWS_WITH(meaning(game, "2x18"), ContainsSubstring("must capture, with 2x9x18x27"));
    CHECK_THROWS(meaning(game, "2x18x9x27"));
}

TEST_CASE("ends that two captures share are refused, naming both paths") {
    const Game english = game_from("B:W6,7,14,15:B2");
    CHECK_THROWS_WITH(meaning(english, "2x18"), ContainsSubstring("ambiguous") &&
                                                    ContainsSubstring("2x9x18") &&
                                                    ContainsSubstring("2x11x18"));
    CHECK(fen_after(english, "2x9x18") == "W:W7,15:B18");
    CHECK(fen_after(english, "2x11x18") == "W:W6,14:B18");

    const Game international = game_from("W:WK4:B13,20,32,37", "international");
    CHECK_THROWS_WITH(meaning(international, "4x15"),
                      ContainsSubstring("4x27x38x15") && ContainsSubstring("4x31x42x15"));
    CHECK(fen_after(international, "4x27x38x15") == "B:WK15:B37");
    CHECK(fen_after(international, "4x31x42x15") == "B:WK15:B32");
}

TEST_CASE("a circular capture is one move, in either direction") {
    const Game game = game_from("W:WK2:B7,8,17,18", "international");
    CHECK(game.legal_moves().size() == 1);
    for (const char* text : {"2x11x22x13x2", "2x13x22x11x2"}) {
        CHECK(meaning(game, text) == text);
        CHECK(fen_after(game, text) == "B:WK2:B");
    }
    CHECK(fen_after(game, "2x2") == "B:WK2:B");
}

TEST_CASE("a Russian man crowned in mid-capture goes on as a king") {
    const Game game = game_from("W:Wh6:Bg7,c5,d2", "russian");
    CHECK(moves_of(game) == Texts{"h6:f8:b4:e1"});
    for (const char* text : {"h6-f8-b4-e1", "h6:e1", "h6xe1", "he1"}) {
        CHECK(fen_after(game, text) == "B:WKe1:B");
    }
}

TEST_CASE("a king that flies straight on may be said to land anywhere between its victims") {
    const Game game = game_from("W:WK46:B37,10", "international");
    for (const char* text : {"46x32x5", "46x23x5", "46x14x5"}) {
        CHECK(fen_after(game, text) == "B:WK5:B");
    }
    CHECK_THROWS(meaning(game, "46x41x5"));
}

TEST_CASE("a refused move is explained") {
    const auto check = [](const Game& game, const char* text, const char* why) {
        CHECK_THROWS_WITH(parse_move(game, text), ContainsSubstring(why));
    };
    check(Game(), "", "is not a move");
    check(Game(), "11", "is not a move");
    check(Game(), "11-150", "is not a move");
    check(Game(), "11-33", "off the board");
    check(Game(), "a2-b3", "not a playing square");
    check(Game(), "22-18", "Black is to move and has no piece on 22");
    check(Game(), "1-5", "the piece on 1 cannot move");
    check(Game(), "11-18", "can play 11-15 or 11-16");
    check(game_from("B:W18:B1,15"), "1-5", "Black must capture, with 15x22");
    check(game_from("W:W:B15"), "22-18", "the game is over");
}

TEST_CASE("a list of moves may have numbers and commas, and names the one that fails") {
    CHECK(fen_after(Game(), "1.11-15, 22-18 2. 15x22 2... 25x18") ==
          fen_after(Game(), "11-15 22-18 15x22 25x18"));
    Game game;
    CHECK_THROWS_WITH(play_moves(game, "11-15 22-18 9-13"),
                      ContainsSubstring("move 3 of the list"));
    CHECK(game.plies() == 2);
}

TEST_CASE("every legal path can be entered by its own text") {
    Random random(3);
    for (const Variant& usual : all_variants()) {
        for (const int size : {0, 5, usual.board.max_size()}) {
            Game game(make_variant(usual.name, size));
            while (!game.result() && game.plies() < 120) {
                const std::vector<Move> paths = game.legal_paths();
                const Move move = random.pick(paths);
                const std::string text = format_move(game.variant(), move);
                CAPTURE(usual.name, size, text);
                REQUIRE(parse_move(game, text) == move);
                game.play(move);
            }
        }
    }
}
