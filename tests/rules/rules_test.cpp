// Each rule on a position built to show it.

#include "crownhead/base/error.hpp"
#include "crownhead/notation/move_text.hpp"
#include "crownhead/rules/perft.hpp"
#include "support/catch.hpp"
#include "support/support.hpp"

using namespace crownhead;
using namespace crownhead::test;
using Reason = GameResult::Reason;

namespace {

Texts moves_in(std::string_view fen, std::string_view variant = "english") {
    return moves_of(game_from(fen, variant));
}

std::string fen_after(std::string_view fen, std::string_view moves,
                      std::string_view variant = "english") {
    Game game = game_from(fen, variant);
    play_moves(game, moves);
    return fen_of(game);
}

/// Whether the last move was a king's, and took, offered and repeated nothing.
bool only_wanders(const Game& game, const std::vector<std::uint64_t>& seen) {
    return game.king_move_plies() == game.plies() && !game.legal_moves().empty() &&
           !game.legal_moves().front().is_capture() &&
           std::count(seen.begin(), seen.end(), game.key()) == 0;
}

/// Moves kings about until a count ends the game. False when it finds no way.
bool wander(Game& game, std::vector<std::uint64_t> seen = {}) {
    if (game.result()) {
        return true;
    }
    seen.push_back(game.key());
    for (const Move& move : std::vector(game.legal_moves())) {
        game.play(move);
        if (only_wanders(game, seen) && wander(game, seen)) {
            return true;
        }
        game.undo();
    }
    return false;
}

}  // namespace

TEST_CASE("English starts with Black's seven moves") {
    CHECK(moves_of(Game()) == Texts{"10-14", "10-15", "11-15", "11-16", "12-16", "9-13", "9-14"});
}

TEST_CASE("no plain move is legal while any piece can capture") {
    CHECK(moves_in("B:W18,32:B1,14") == Texts{"14x23"});
    CHECK(moves_in("W:W18,32:B1,14") == Texts{"18x9"});
}

TEST_CASE("an English player chooses freely among captures") {
    CHECK(moves_in("B:W14,16,23:B9,12") == Texts{"12x19x26", "9x18x27"});
    CHECK(moves_in("B:W14,15,24:B10") == Texts{"10x17", "10x19x28"});
}

TEST_CASE("a double jump is one move with two victims") {
    const Game game = game_from("B:W14,23,29:B9");
    REQUIRE(game.legal_moves().size() == 1);
    CHECK(game.legal_moves()[0] == Move{{9, 18, 27}, {14, 23}});
    CHECK(fen_after("B:W14,23,29:B9", "9x27") == "W:W29:B27");
}

TEST_CASE("English men neither step nor jump backward, and kings do both") {
    CHECK(moves_in("B:W14:B18") == Texts{"18-22", "18-23"});
    CHECK(moves_in("B:W14:BK18") == Texts{"18x9"});
    CHECK(moves_in("W:WK18:B1") == Texts{"18-14", "18-15", "18-22", "18-23"});
}

TEST_CASE("a man is crowned on the king row") {
    CHECK(fen_after("B:W21:B27", "27-32") == "W:W21:BK32");
    CHECK(fen_after("W:W5:B12", "5-1") == "B:WK1:B12");
}

TEST_CASE("an English man stops when crowned, though a king would jump on") {
    CHECK(moves_in("B:W26,27:B22") == Texts{"22x31"});
    CHECK(fen_after("B:W26,27:B22", "22x31") == "W:W27:BK31");
    CHECK(moves_in("B:W26,27:BK22") == Texts{"22x31x24"});
}

TEST_CASE("a king may end where it began") {
    const Game game = game_from("B:W6,7,14,15,32:BK2");
    CHECK(game.legal_moves().size() == 1);
    CHECK(game.legal_paths().size() == 2);
    CHECK(fen_after(fen_of(game), "2x9x18x11x2") == "W:W32:BK2");
    CHECK(fen_after(fen_of(game), "2x11x18x9x2") == "W:W32:BK2");
}

TEST_CASE("a player with no move loses, or wins in giveaway") {
    CHECK(game_from("B:W18:B").result() == GameResult{Side::white, Reason::no_pieces});
    CHECK(game_from("W:W:B18").result() == GameResult{Side::black, Reason::no_pieces});
    CHECK(game_from("B:W32:B28").result() == GameResult{Side::white, Reason::no_moves});
    CHECK(game_from("W:W5:B1").result() == GameResult{Side::black, Reason::no_moves});
    CHECK_FALSE(game_from("W:W32:B28").result());
    CHECK(game_from("B:W32:B28", "giveaway").result() == GameResult{Side::black, Reason::no_moves});
    CHECK(game_from("W:W:B1", "losing").result() == GameResult{Side::white, Reason::no_pieces});
}

TEST_CASE("a game tells the side to move its outcome, and only a drawn one can be continued") {
    CHECK_FALSE(Game().outcome());
    CHECK(game_from("B:W32:B28", "giveaway").outcome() == Outcome::win);
    const Game lost = game_from("B:W32:B28");
    CHECK(lost.is_won());
    CHECK(lost.continued().outcome() == Outcome::loss);
    const Game drawn = game_from("B:WK32:BK1:H80");
    CHECK(drawn.outcome() == Outcome::draw);
    CHECK_FALSE(drawn.is_won());
    CHECK_FALSE(drawn.continued().outcome());
}

TEST_CASE("the third time that a position stands is a draw") {
    Game game = game_from("B:WK32:BK1");
    play_moves(game, "1-5 32-28 5-1 28-32 1-5 32-28 5-1");
    CHECK_FALSE(game.result());
    play_moves(game, "28-32");
    CHECK(game.result() == GameResult{std::nullopt, Reason::repetition});
    game.undo();
    CHECK_FALSE(game.result());
}

TEST_CASE("a man's move or a capture restarts the count of king moves") {
    Game game = game_from("B:WK32,18:BK1,9");
    play_moves(game, "1-5 32-28");
    CHECK(game.king_move_plies() == 2);
    play_moves(game, "9-13");
    CHECK(game.king_move_plies() == 0);
    play_moves(game, "28-32 5-9 32-28 9-14");
    CHECK(game.king_move_plies() == 4);
    play_moves(game, "18x9");
    CHECK(game.king_move_plies() == 0);
}

TEST_CASE("each variant's counts draw on the right ply") {
    struct Case {
        const char* variant;
        const char* fen;
        int plies;
        Reason reason;
    };
    const std::vector<Case> cases = {
        {"english", "B:WK31,K32:BK1,K2", 80, Reason::king_moves},
        {"international", "W:WK47,K48:BK3,K4", 50, Reason::king_moves},
        {"international", "W:WK47,K48,K49:BK4", 32, Reason::ending_count},
        {"international", "W:WK47,K48:BK4", 10, Reason::ending_count},
        {"russian", "W:WKc1,Ke1:BKd8,Kf8", 30, Reason::king_moves},
        {"brazilian", "W:WKc1,Ke1:BKf8", 10, Reason::ending_count},
        {"frisian", "W:WK47,K48:BK5", 14, Reason::ending_count},
        {"czech", "W:WKc1,Ke1:BKd8,Kf8", 30, Reason::king_moves},
        {"pool", "W:WK30,K31,K32:BK3", 26, Reason::ending_count},
        {"pool", "B:WK30,K31,K32:BK3", 25, Reason::ending_count}};
    for (const auto& [variant, fen, plies, reason] : cases) {
        CAPTURE(variant, fen);
        Game game = game_from(fen, variant);
        REQUIRE(wander(game));
        CHECK(game.plies() == plies);
        CHECK(game.result() == GameResult{std::nullopt, reason});
    }
}

TEST_CASE("a count against a lone king runs on through a capture") {
    Game five = game_from("W:WK46,K50:BK1", "international");
    play_moves(five, "46-41 1-7 41-37 7-1 37-31 1-7 50-11 7x16 31-36");
    CHECK_FALSE(five.result());
    play_moves(five, "16-2");
    CHECK(five.result() == GameResult{std::nullopt, Reason::ending_count});

    Game sixteen = game_from("W:WK46,K47,K50:BK7:H28", "international");
    play_moves(sixteen, "50-11 7x16 46-41");
    CHECK_FALSE(sixteen.result());
    play_moves(sixteen, "16-2");
    CHECK(sixteen.result() == GameResult{std::nullopt, Reason::ending_count});
}

TEST_CASE("a capture into a smaller Russian ending starts its count afresh") {
    Game game = game_from("W:WKa3,Kc1,Kh2:BKb6:H27", "russian");
    play_moves(game, "h2-c7 b6:d8");
    CHECK(game.position().counters.clock.is_fresh());
}

TEST_CASE("a host that plays on after a draw keeps the runs of the kings") {
    Game game = game_from("W:WK46,45:BK1,K2,3:H75", "frisian");
    play_moves(game, "46-41 1-6 41-46 6-1 46-41 1-6");
    REQUIRE(game.result());
    const Game fresh = game.with_fresh_counts();
    CHECK_FALSE(fresh.result());
    CHECK(moves_of(fresh) == Texts{"45-40"});
}

TEST_CASE("International takes the most pieces, backward too") {
    CHECK(moves_in("W:W32,35:B27,30,19", "international") == Texts{"35x24x13"});
    CHECK(moves_in("W:W28:B33", "international") == Texts{"28x39"});
}

TEST_CASE("a man that passes the last row stays a man, except in Russian") {
    CHECK(fen_after("W:W13:B8,7,40", "13x2x11", "international") == "B:W11:B40");
    CHECK(moves_in("W:Wh6:Bg7,c5,d2", "russian") == Texts{"h6:f8:b4:e1"});
    CHECK(fen_after("W:Wh6:Bg7,c5,d2", "h6-f8-b4-e1", "russian") == "B:WKe1:B");
    CHECK(moves_in("W:Wh6:Bg7,c5,d2", "brazilian") == Texts{"h6xf8"});
}

TEST_CASE("captures with the same ends and different victims can each be entered") {
    const Game game = game_from("W:WK4:B13,20,32,37", "international");
    CHECK_THROWS_WITH(parse_move(game, "4x15"),
                      ContainsSubstring("4x27x38x15") && ContainsSubstring("4x31x42x15"));
    CHECK(fen_after(fen_of(game), "4x27x38x15", "international") == "B:WK15:B37");
    CHECK(fen_after(fen_of(game), "4x31x42x15", "international") == "B:WK15:B32");
}

TEST_CASE("a circular capture is one move, in either direction") {
    const Game game = game_from("W:WK2:B7,8,17,18", "international");
    CHECK(game.legal_moves().size() == 1);
    CHECK(fen_after(fen_of(game), "2x11x22x13x2", "international") == "B:WK2:B");
    CHECK(fen_after(fen_of(game), "2x13x22x11x2", "international") == "B:WK2:B");
}

TEST_CASE("each variant's own capture rule holds") {
    SECTION("an Italian man cannot take a king") {
        CHECK(moves_in("W:W22:B18", "italian") == Texts{"22x13"});
        CHECK(moves_in("W:W22:BK18", "italian") == Texts{"22-19"});
    }
    SECTION("a Czech king captures before a man") {
        CHECK(moves_in("W:Wa3,Kh2:Bb4,b6,g3,e5", "czech") ==
              Texts{"h2xf4xc7xa5xc3", "h2xf4xc7xa5xd2", "h2xf4xc7xa5xe1"});
    }
    SECTION("a killer king halts behind a king") {
        CHECK(moves_in("W:WK46:BK23", "killer") == Texts{"46x19"});
        CHECK(moves_in("W:WK46:B23", "killer").size() == 4);
    }
    SECTION("Frisian men capture along ranks and files") {
        CHECK(moves_in("W:W28:B29", "frisian") == Texts{"28x30"});
        CHECK(moves_in("W:W28:B18", "frisian") == Texts{"28x8"});
    }
}

TEST_CASE("a Frisian king makes three plain moves in a row while its side has a man") {
    Game game = game_from("W:WK47,50:B1,2", "frisian");
    play_moves(game, "47-36 1-6 36-47 6-11 47-36 2-7");
    CHECK(moves_of(game) == Texts{"50-44", "50-45"});
}

TEST_CASE("the first king wins breakthrough") {
    Game game = game_from("W:W7:B20", "bt");
    play_moves(game, "7-1");
    CHECK(game.result() == GameResult{Side::white, Reason::first_king});
    CHECK(game.legal_moves().empty());
}

TEST_CASE("variants are found by name or alias, on boards from 4 to 12") {
    CHECK(make_variant("American").name == "english");
    CHECK(make_variant("normal").name == "international");
    CHECK(make_variant("standard").name == "international");
    CHECK(make_variant("losing").name == "antidraughts");
    CHECK(fen_of(Game(make_variant("english", 4))) == "B:W7,8:B1,2");
    CHECK(fen_of(Game(make_variant("english", 6, 1))) == "B:W16,17,18:B1,2,3");
    CHECK(make_variant("russian", 7).start_position().count(Side::white) == 7);
    CHECK_THROWS_WITH(make_variant("chess"), ContainsSubstring("unknown variant"));
    CHECK_THROWS_WITH(make_variant("english", 13), ContainsSubstring("from 4 to 12"));
    CHECK_THROWS_WITH(make_variant("english", 8, 4), ContainsSubstring("1 to 3 starting rows"));
}

TEST_CASE("a board with too many captures is refused with the limit") {
    const Variant variant = make_variant("pool", 12);
    Position position;
    for (Square square = 1; square <= variant.board.square_count(); ++square) {
        const auto [file, rank] = variant.board.coordinates(square);
        const bool inside = file > 0 && file < 11 && rank > 0 && rank < 11;
        position[square] = inside && rank % 2 == 1 ? Piece::black_man
                           : rank == 0             ? Piece::white_king
                                                   : Piece::none;
    }
    const Game game(variant, position);
    CHECK_THROWS_WITH(game.legal_moves(), ContainsSubstring("512"));
    CHECK_THROWS_AS(perft(game, 3), Error);
}

TEST_CASE("an illegal move changes nothing") {
    Game game;
    CHECK_THROWS_AS(game.play(Move{{11, 18}, {}}), Error);
    CHECK_THROWS_AS(game.undo(), Error);
    CHECK(game.position() == english_variant().start_position());
}

TEST_CASE("perft from the start gives the known counts") {
    const std::vector<std::tuple<const char*, int, std::uint64_t>> counts = {
        {"english", 9, 3'963'680}, {"international", 7, 1'049'442}, {"russian", 8, 929'905},
        {"brazilian", 8, 907'836}, {"italian", 8, 828'783},         {"spanish", 8, 828'783},
        {"pool", 8, 929'902},      {"czech", 8, 845'931},           {"frisian", 6, 103'584}};
    for (const auto& [variant, depth, leaves] : counts) {
        CAPTURE(variant);
        CHECK(perft(Game(make_variant(variant)), depth).leaves == leaves);
    }
}
