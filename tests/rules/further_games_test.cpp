// Constructed positions for Turkish, Thai, Jamaican and the house rules. The moves were worked out
// from the rules, and not taken from the program.

#include "crownhead/base/text.hpp"
#include "crownhead/notation/move_text.hpp"
#include "crownhead/rules/house_rules.hpp"
#include "crownhead/rules/perft.hpp"
#include "support/catch.hpp"
#include "support/support.hpp"

using namespace crownhead;
using namespace crownhead::test;

namespace {

std::string legal(std::string_view variant, std::string_view fen) {
    return join(moves_of(game_from(fen, variant)), " ");
}

Game played(std::string_view variant, std::string_view fen, std::string_view moves) {
    Game game = game_from(fen, variant);
    play_moves(game, moves);
    return game;
}

}  // namespace

TEST_CASE("Turkish starts on the second and third ranks, with White to move") {
    const Game game(make_variant("turkish"));
    CHECK(game.position() == game_from("W:Wa2,b2,c2,d2,e2,f2,g2,h2,a3,b3,c3,d3,e3,f3,g3,h3:"
                                       "Ba6,b6,c6,d6,e6,f6,g6,h6,a7,b7,c7,d7,e7,f7,g7,h7",
                                       "turkish")
                                 .position());
    CHECK(perft(game, 2).leaves == 64);
    CHECK_THROWS_WITH(make_variant("turkish", 10), ContainsSubstring("from 5 to 8"));
}

TEST_CASE("a Turkish man steps forward or sideways, and never round the edge") {
    CHECK(legal("turkish", "W:Wd4:Ba7,b7") == "d4-c4 d4-d5 d4-e4");
    CHECK(legal("turkish", "B:Wa2,b2:Bd4") == "d4-c4 d4-d3 d4-e4");
    CHECK(legal("turkish", "W:Wa4,h2:Bd7") == "a4-a5 a4-b4 h2-g2 h2-h3");
    CHECK(legal("turkish", "W:Wg4:Bh4,d7") == "g4-f4 g4-g5");
    CHECK(legal("turkish", "W:Wh4:Ba5,d7") == "h4-g4 h4-h5");
}

TEST_CASE("a Turkish man captures forward and sideways, but not backward or diagonally") {
    CHECK(legal("turkish", "W:Wd4:Bc4,e4,d5,d3") == "d4xb4 d4xd6 d4xf4");
    CHECK(legal("turkish", "W:Wd4:Bd3,c5,e5") == "d4-c4 d4-d5 d4-e4");
}

TEST_CASE("a Turkish man is crowned on the far rank only, once its capture is over") {
    CHECK(fen_of(played("turkish", "W:Wd7,a2:Bh5", "d7-d8")) == "B:WKd8,a2:Bh5");
    CHECK(played("turkish", "W:Wd1,a2:Bh5", "d1-e1").position().count(Piece::white_king) == 0);
    CHECK(legal("turkish", "W:Wd6:Bd7,e8,f3") == "d6xd8xf8");
    CHECK(legal("turkish", "W:Wd6:Bd7,g8") == "d6xd8");
}

TEST_CASE("a Turkish king moves like a rook, and lands anywhere behind its victim") {
    CHECK(legal("turkish", "W:WKa1:BKd1,Ke1,a3,a4") == "a1-a2 a1-b1 a1-c1");
    CHECK(legal("turkish", "W:WKa1:BKe1,b7") == "a1xf1 a1xg1 a1xh1");
}

TEST_CASE("Turkish takes the most pieces, whether men or kings") {
    CHECK(legal("turkish", "W:Wa2,h2:Ba3,a5,Kh3") == "a2xa4xa6");
}

TEST_CASE("a Turkish capture may not turn straight back") {
    CHECK(legal("turkish", "W:WKd4:Bb4,g4") == "d4xa4 d4xh4");
}

TEST_CASE("a Turkish king that jumps straight on may touch down on any square between") {
    const Game game = game_from("W:WKa1:Ba3,a7,h7", "turkish");
    CHECK(moves_of(game) == Texts{"a1xa4xa8"});
    CHECK(game.legal_paths().size() == 3);
    CHECK(format_move(game.variant(), parse_move(game, "a1xa6xa8")) == "a1xa6xa8");
}

TEST_CASE("a Turkish victim leaves at once, so the king may cross or end on its square") {
    // Round the ring, and then over the square of the first victim, b4, to take b2.
    const Game game = game_from("W:WKa4:Bb4,d5,c6,b2", "turkish");
    CHECK(moves_of(game) == Texts{"a4xd4xd6xb6xb1"});
    CHECK(played("turkish", "W:WKa4:Bb4,d5,c6,b5,h7", "a4xd4xd6xb6xb4").position() ==
          game_from("B:WKb4:Bh7", "turkish").position());
}

TEST_CASE("one piece each is a draw in Turkish, unless it can be taken at once") {
    const auto result = game_from("W:WKa1:Bh7", "turkish").result();
    CHECK(result == GameResult{std::nullopt, GameResult::Reason::one_piece_each});
    CHECK_FALSE(game_from("W:WKh1:Bh7", "turkish").result());
    CHECK_FALSE(game_from("W:WKa1,b2:Bh7", "turkish").result());
}

TEST_CASE("in Turkish a step sideways can repeat a position, and does not restart the count") {
    const std::string there_and_back = "a2-b2 h7-g7 b2-a2 g7-h7 ";
    const Game game = played("turkish", "W:Wa2,d2:Bh7,d7", there_and_back + there_and_back);
    CHECK(game.result() == GameResult{std::nullopt, GameResult::Reason::repetition});
    CHECK(played("turkish", "W:Wa2,d2:Bh7,d7:H49", "a2-b2").outcome() == Outcome::draw);
    CHECK_FALSE(played("turkish", "W:Wa2,d2:Bh7,d7:H49", "a2-a3").result());
}

// Thai square 1 is g1, 4 is a1, and 32 is b8. The long diagonal is 4, 8, 11, 15, 18, 22, 25, 29.

TEST_CASE("Thai starts with two rows, and Black moves first from the high numbers") {
    const Game game(make_variant("thai"));
    CHECK(fen_of(game) == "B:W1,2,3,4,5,6,7,8:B25,26,27,28,29,30,31,32");
    CHECK(moves_of(game) == Texts{"25-21", "25-22", "26-22", "26-23", "27-23", "27-24", "28-24"});
    CHECK(make_variant("thai", 10).start_rows == 2);
}

TEST_CASE("a Thai king flies to its victim, and lands right behind it") {
    CHECK(legal("thai", "W:WK4:B15,32") == "4-18");
    CHECK(legal("thai", "W:WK4:B15,18") == "4-11 4-8");
}

TEST_CASE("a Thai victim leaves at once, so the king may turn straight back") {
    CHECK(legal("thai", "W:WK15:B8,22") == "15-25-4 15-4-25");
}

TEST_CASE("a Thai man captures only forward, by free choice, and crowning ends the move") {
    CHECK(legal("thai", "W:W15:B11,32") == "15-18 15-19");
    CHECK(legal("thai", "W:W4,9:B8,15,14") == "4-11-18 9-18");
    CHECK(legal("thai", "W:W21:B25,26") == "21-30");
}

TEST_CASE("Jamaican is Pool on the mirrored board, with a1 at Black's right") {
    const Game game(make_variant("jamaican"));
    CHECK(game.turn() == Side::black);
    CHECK(game.variant().rules == make_variant("pool").rules);
    CHECK(game.variant().board.coordinates(parse_square(game.variant(), "a1")) ==
          Coordinates{0, 7});
    CHECK(moves_of(game) == Texts{"a3-b4", "c3-b4", "c3-d4", "e3-d4", "e3-f4", "g3-f4", "g3-h4"});
    CHECK(make_variant("Portuguese") == make_variant("spanish"));
}

TEST_CASE("an optional capture may be declined, but not broken off") {
    CHECK(legal("english", "B:W14,23:B9") == "9x18x27");
    CHECK(legal("english+optional-captures", "B:W14,23:B9") == "9-13 9x18x27");
    const Game game = game_from("B:W14,23:B9", "english+optional-captures");
    CHECK((game.can_capture() && !game.must_capture()));
    CHECK_THROWS_WITH(parse_move(game, "9x18"), ContainsSubstring("can play"));
}

TEST_CASE("a side whose only move is a capture has to make it") {
    CHECK(legal("english+optional-captures", "B:W9,32:B5") == "5x14");
    CHECK_FALSE(game_from("B:W9,32:B5", "english+optional-captures").result());
}

TEST_CASE("an optional capture still takes the most pieces where the game asks that") {
    CHECK(legal("international+optional-captures", "W:W36,45:B31,22,40") == "36x27x18");
    CHECK(legal("international+optional-captures", "W:W36,45,46:B31,22,40") == "36x27x18 46-41");
}

TEST_CASE("the sign tells a capture from a plain move with the same ends") {
    const Game around = game_from("W:WKa1:BKb1,c2,b3", "turkish+optional-captures");
    CHECK_FALSE(parse_move(around, "a1-a3").is_capture());
    CHECK(parse_move(around, "a1xa3").captured.size() == 3);
}

TEST_CASE("house rules let English kings fly and men capture backward") {
    CHECK(legal("english+flying-kings", "W:WK29:B15") == "29x11 29x4 29x8");
    CHECK(legal("english+flying-kings", "W:W18:B23") == "18-14 18-15");
    CHECK(legal("english+backward-captures", "W:W18:B23") == "18x27");
    // A man that can go on from the far row does so as a man.
    CHECK(fen_of(played("english+backward-captures", "W:W9:B6,7,4", "9x2x11")) == "B:W11:B4");
    CHECK(legal("turkish+backward-captures", "W:Wd4:Bd3,h7") == "d4xd2");
}

TEST_CASE("a house rule makes English take the most pieces") {
    CHECK(legal("english", "B:W14,22,16:B9,12") == "12x19 9x18x25");
    CHECK(legal("english+most-pieces", "B:W14,22,16:B9,12") == "9x18x25");
}

TEST_CASE("house rules are named in any order, and one that a game has already changes nothing") {
    const Variant variant = make_variant("english", 0, 0, " Flying-Kings, optional-captures");
    CHECK(stored_name(variant) == "english+optional-captures+flying-kings");
    CHECK(variant_of_file(stored_name(variant), "") == variant);
    CHECK((variant.is_custom() && !variant.has_custom_board()));
    CHECK(make_variant("russian", 0, 0, "flying-kings,none") == make_variant("russian"));
    CHECK(make_variant("italian", 0, 0, "most-pieces") == make_variant("italian"));
    CHECK_THROWS_WITH(make_variant("english", 0, 0, "huffing"),
                      ContainsSubstring("'huffing'; choose from optional-captures"));
}
