#include "crownhead/notation/fen.hpp"

#include "crownhead/base/random.hpp"
#include "crownhead/notation/diagram.hpp"
#include "crownhead/notation/fen_file.hpp"
#include "crownhead/notation/move_text.hpp"
#include "support/catch.hpp"
#include "support/support.hpp"

using namespace crownhead;
using namespace crownhead::test;

namespace {

std::string tidied(std::string_view fen) { return fen_of(game_from(fen)); }

std::vector<FenRecord> read_fens(std::string text) {
    FenReader reader(english_variant(), TextSource::from_text(std::move(text)));
    std::vector<FenRecord> records;
    while (auto record = reader.next()) {
        records.push_back(std::move(*record));
    }
    return records;
}

/// A king each, and up to three more pieces.
Position scattered_ending(const Variant& variant, Random& random) {
    const int row = variant.board.square_count() / variant.board.size();
    std::vector pieces{Piece::white_king, Piece::black_king};
    for (auto more = 1 + random.below(3); more > 0; --more) {
        pieces.push_back(random.pick(
            std::vector{Piece::white_king, Piece::white_man, Piece::white_man, Piece::black_man}));
    }
    Position position;
    while (!pieces.empty()) {
        Piece& piece = position[1 + row + random.below(variant.board.square_count() - 2 * row)];
        if (piece == Piece::none) {
            piece = pieces.back();
            pieces.pop_back();
        }
    }
    return position;
}

/// Seldom one that offers a capture, so that the counts have time to run.
Move quiet_move(Game game, Random& random) {
    for (int tries = 0;; ++tries) {
        const Move move = random.pick(game.legal_moves());
        game.play(move);
        if (tries == 3 || game.legal_moves().empty() || !game.legal_moves().front().is_capture()) {
            return move;
        }
        game.undo();
    }
}

}  // namespace

TEST_CASE("a FEN as people type it is the same position") {
    for (const char* typed :
         {"W:W21,22,23,K30:BK1,K2,9", "W:W21-23,K30:BK1-2,9", "W:W21-23,K30:BK1-K2,9",
          "w:w21-23,k30:bk1,k2,9", " W : W 21, 22, 23, K30 : B K1, K2, 9 ",
          "W:W21-23,K30:BK1,K2,9.", "\"W:W21-23,K30:BK1,K2,9\"", "'W:W21-23,K30:BK1,K2,9'",
          "[FEN \"W:W21-23,K30:BK1,K2,9.\"]", "W:B9,K2,K1:WK30,23,22,21",
          "W:Wa3,c3,e3,Kc1:BKb8,Kd8,b6", "W:W21-23,K30:BK1,K2,9\r\n",
          "W:W21-23,K30:BK1,K2,9:H0:F12", "B:W:W21-23,K30:BK1,K2,9", "W:W21-23,K30:RK1,K2,9",
          "R:R21-23,K30:BK1,K2,9", "“W:W21–23,K30:BK1,K2,9”"}) {
        CAPTURE(typed);
        CHECK(tidied(typed) == "W:W21,22,23,K30:BK1,K2,9");
    }
    CHECK(tidied("B:W18:B") == "B:W18:B");
}

TEST_CASE("a bad FEN is refused with the cause and the square") {
    const std::vector<std::pair<const char*, const char*>> cases = {
        {"B:W33:B1", "square 33 is off the board"},
        {"B:W0:B1", "square 0 is off the board"},
        {"B:W99999999999999999999999:B1", "off the board"},
        {"B:Wi1:B1", "square i1 is off the board"},
        {"B:Wb1:B1", "b1 is not a playing square"},
        {"B:W18:B18", "square 18 is used twice"},
        {"B:W21-24,22:B1", "square 22 is used twice"},
        {"B:W2:B9", "cannot stand on 2"},
        {"B:W21:B30", "cannot stand on 30"},
        {"B:W32-21:B1", "32-21 runs backwards"},
        {"B:W21-:B1", "a square is missing"},
        {"B:W2x:B1", "is not a square"},
        {"B:W21", "no list of Black's pieces"},
        {"B:W21:W22:B1", "listed twice"},
        {"W21:B1", "side to move"},
        {"", "side to move"},
        {"W:W19:BG23,5", "taken in a capture"},
        {"W:WP19:B5", "taken in a capture"},
        {"W:WK19:BK5:Hx", "Hx"},
        {"W:WK19:BK5:H-1", "H-1"},
        {"W:WK19:BK5:H1:H2", "twice"},
        {"W:WK19:BK5:H1:C1,2", "another variant"},
        {"W:WK19:BK5:H0:F1:+0+0", "Frisian"},
        {"B:W:B", "empty"}};
    for (const auto& [fen, cause] : cases) {
        CAPTURE(fen);
        CHECK_THROWS_WITH(parse_fen(english_variant(), fen), ContainsSubstring(cause));
    }
}

TEST_CASE("a FEN carries the counters as lidraughts does") {
    Game frisian = game_from("W:WK46,45:B1,2:H0:F1:+0+0", "frisian");
    CHECK(fen_of(frisian) == "W:W45,K46:B1,2");
    play_moves(frisian, "46-41 1-6 41-46 2-7 46-41 7-12");
    CHECK(fen_of(frisian) == "W:WK41,45:B6,12:H0:F4:+0+341");
    CHECK(moves_of(game_from(fen_of(frisian), "frisian")) == Texts{"45-40"});
    CHECK(fen_of(game_from("B:W45:BK5,6:+2+0", "frisian")) == "B:W45:BK5,6:H0:F1:+205+0");
    CHECK_THROWS_WITH(game_from("B:W45:BK4,K5,6:+2+0", "frisian"), ContainsSubstring("which"));
    CHECK_THROWS_WITH(game_from("B:W45:BK5,6:+405+0", "frisian"), ContainsSubstring("0 to 3"));

    Game english = game_from("W:WK32:BK1:H78:F60");
    play_moves(english, "32-28");
    CHECK(fen_of(english) == "B:WK28:BK1:H79:F61");
    CHECK_FALSE(english.result());
    play_moves(english, "1-5");
    CHECK(english.result());

    // In a counted ending, H is that ending's count, which men's moves do not restart.
    Game russian = game_from("W:Wa5,Kd8:BKh2:H8", "russian");
    play_moves(russian, "a5-b6");
    CHECK(fen_of(russian) == "B:WKd8,b6:BKh2:H9:F1");
    play_moves(russian, "h2-b8");
    CHECK(russian.result());
}

TEST_CASE("a game goes on alike from its own FEN") {
    Random random(16);
    int draws = 0;
    for (const Variant& variant : all_variants()) {
        for (int round = 0; round < 12 && variant.rules.goal != Goal::first_king; ++round) {
            Game game(variant, scattered_ending(variant, random));
            std::vector<Game> copies;
            while (!game.result()) {
                if (random.below(8) == 0) {
                    copies.push_back(game_from(fen_of(game), variant.name));
                }
                const Move move = quiet_move(game, random);
                game.play(move);
                for (Game& copy : copies) {
                    CAPTURE(variant.name, format_fen(variant, copy.start()), copy.plies());
                    copy.play(move);
                    REQUIRE(copy.legal_moves() == game.legal_moves());
                    REQUIRE((copy.result() == game.result() ||
                             game.result()->reason == GameResult::Reason::repetition));
                }
            }
            draws += game.result()->reason == GameResult::Reason::ending_count ? 1 : 0;
        }
    }
    CHECK(draws > 20);
}

TEST_CASE("a FEN shows which games it cannot be from") {
    CHECK(clues_in_fen("W:WKa1,h2:Bf6").has_letters);
    CHECK_FALSE(clues_in_fen("w:wk1,22:b9-12:H40").has_letters);
    CHECK(clues_in_fen("W:W31-50:B1-20:H60").highest_square == 50);
    CHECK(clues_in_fen("W:W31:B1:H0:F1:+0+0").has_king_runs);
}

TEST_CASE("a position file passes over blanks and comments, and goes on after a bad line") {
    const auto records =
        read_fens("\xEF\xBB\xBF# title\r\n\r\nB:W18:B1 # first\r\nB:W40:B1\r\n  \r\nW:W18:B2");
    REQUIRE(records.size() == 3);
    CHECK(records[0].position == parse_fen(english_variant(), "B:W18:B1"));
    CHECK(records[0].comment == "first");
    CHECK(records[1].line == 4);
    CHECK_THAT(records[1].error, ContainsSubstring("40"));
    CHECK(records[2].position == parse_fen(english_variant(), "W:W18:B2"));
}

TEST_CASE("an overlong line of a position file costs only itself") {
    const auto records = read_fens(std::string(max_line_length + 1, 'x') + "\nB:W18:B1\n");
    REQUIRE(records.size() == 2);
    CHECK_FALSE(records[0].position);
    CHECK(records[1].position);
    CHECK(records[1].line == 2);
}

TEST_CASE("a move may be typed in any usual way") {
    const Game game = game_from("B:W14,23,29:B9");
    for (const char* typed : {"9x18x27", "9x27", "9-27", "9:18:27", "9 x 27", "B6xF2"}) {
        CAPTURE(typed);
        CHECK(format_move(game.variant(), parse_move(game, typed)) == "9x18x27");
    }
}

TEST_CASE("a bad move is refused with the reason") {
    CHECK_THROWS_WITH(parse_move(game_from("B:W6,7,14,15:B2"), "2x18"),
                      ContainsSubstring("2x9x18") && ContainsSubstring("2x11x18"));
    CHECK_THROWS_WITH(parse_move(game_from("B:W18:B1,14"), "1-5"),
                      ContainsSubstring("must capture, with 14x23"));
    CHECK_THROWS_WITH(parse_move(game_from("B:W14,23:B9"), "9x18"), ContainsSubstring("9x18x27"));
    CHECK_THROWS_WITH(parse_move(Game(), "22-18"), ContainsSubstring("no piece on 22"));
    CHECK_THROWS_WITH(parse_move(Game(), "1-5"), ContainsSubstring("on 1 cannot move"));
    CHECK_THROWS_WITH(parse_move(Game(), "11"), ContainsSubstring("is not a move"));
    Game game;
    CHECK_THROWS_WITH(play_moves(game, "1. 11-15 22-18 2. 9-13"), ContainsSubstring("move 3"));
}

TEST_CASE("a diagram shows each kind of piece") {
    const Game game = game_from("B:W21,22,K30:B1,2,3,K9,K10,K11,K12");
    const std::string with = format_diagram(game.variant(), game.position());
    const std::string without = format_diagram(game.variant(), Position{});
    const auto added = [&](char letter) {
        return std::count(with.begin(), with.end(), letter) -
               std::count(without.begin(), without.end(), letter);
    };
    CHECK(std::vector{added('W'), added('w'), added('b'), added('B')} ==
          std::vector<std::ptrdiff_t>{1, 2, 3, 4});
}
