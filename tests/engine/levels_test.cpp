#include "levels.hpp"

#include <set>

#include "crownhead/engine/engine.hpp"
#include "crownhead/notation/move_text.hpp"
#include "support/catch.hpp"
#include "support/support.hpp"

using namespace crownhead;
using namespace crownhead::test;

namespace {

std::string choice_of(Level level, const Game& game, std::uint64_t seed = 1, int depth = 0) {
    Engine engine({.level = level, .level_depth = depth, .seed = seed, .hash_mb = 1});
    return format_move(game.variant(), engine.think(game, {}).best_move().value());
}

double medium(std::string_view fen, std::string_view move) {
    const Game game = game_from(fen);
    return medium_move_score(game, parse_move(game, move));
}

double hard(std::string_view fen, std::string_view move) {
    const Game game = game_from(fen);
    return hard_move_score(game, parse_move(game, move));
}

double hard_board(std::string_view fen) { return hard_board_score(game_from(fen), Side::white); }

}  // namespace

TEST_CASE("easy picks every legal move about equally often") {
    std::map<std::string, int> picks;
    for (int seed = 1; seed <= 700; ++seed) {
        ++picks[choice_of(Level::easy, Game(), seed)];
    }
    REQUIRE(picks.size() == 7);
    for (const auto& [move, count] : picks) {
        CHECK(count == Approx(100).margin(35));
    }
}

TEST_CASE("medium scores a move by its formula") {
    // The a- and h-files earn nothing for the middle, and the c- to f-files the whole 1.
    CHECK(medium("B:W32:B9", "9-13") == Approx(0.2));
    CHECK(medium("B:W32:B11", "11-16") == Approx(0.2 + 0.5));
    CHECK(medium("B:W32:B9", "9-14") == Approx(0.2 + 1));
    CHECK(medium("B:W32:B11", "11-15") == Approx(0.2 + 1));
    CHECK(medium("B:W32:BK9", "9-13") == Approx(0.4));
    CHECK(medium("B:W32:B25", "25-29") == Approx(5.5));
    CHECK(medium("B:W9:B6", "6x13") == Approx(13 + 0.4));
    CHECK(medium("B:WK9:B6", "6x13") == Approx(16 + 0.4));
    CHECK(medium("B:W15,K24:B10", "10x19x28") == Approx(13 + 16 + 0.8));
}

TEST_CASE("medium takes the most, and its noise only breaks ties") {
    std::set<std::string> openings;
    for (int seed = 1; seed <= 30; ++seed) {
        CHECK(choice_of(Level::medium, game_from("B:W14,15,24:B10"), seed) == "10x19x28");
        openings.insert(choice_of(Level::medium, Game(), seed));
    }
    CHECK(openings == std::set<std::string>{"9-14", "10-14", "10-15", "11-15"});
}

TEST_CASE("hard counts a king 5 and a man 3, with small bonuses") {
    CHECK(hard_board("W:WK29:B") == Approx(5));
    CHECK(hard_board("W:W29:B") == Approx(3));
    CHECK(hard_board("W:W29:BK4") == Approx(-2));
    CHECK(hard_board("W:WK18:B") > 5);
    CHECK(hard_board("W:W5:B") > hard_board("W:W21:B"));
    CHECK(hard_board("W:W10:B") < 4);
}

TEST_CASE("hard sees the reply that medium walks into") {
    const Game game = game_from("B:W18,32:B1,11");
    CHECK(choice_of(Level::medium, game) == "11-15");
    CHECK(hard(fen_of(game), "11-15") < hard(fen_of(game), "11-16") - 2);
    CHECK(choice_of(Level::hard, game) != "11-15");
}

TEST_CASE("hard prefers a move that leaves no reply") {
    CHECK(choice_of(Level::hard, game_from("B:W5:BK6,27")) == "6-1");
}

TEST_CASE("expert counts a king 1.6, and no advance outweighs a man") {
    const Variant& variant = english_variant();
    CHECK(piece_value(Level::expert, variant, Piece::white_king, 18) == 160);
    CHECK(piece_value(Level::expert, variant, Piece::white_man, 30) == 100);
    const double bonus = piece_value(Level::expert, variant, Piece::white_man, 5) - 100;
    CHECK(bonus > 0);
    CHECK(bonus * variant.board.square_count() < 100);
}

TEST_CASE("club likes a central king and a man at home") {
    const auto worth = [](Piece piece, Square square) {
        return piece_value(Level::club, english_variant(), piece, square);
    };
    CHECK(worth(Piece::black_king, 18) > worth(Piece::black_king, 4));
    CHECK(worth(Piece::black_man, 2) > worth(Piece::black_man, 5));
    CHECK(worth(Piece::black_man, 10) == worth(Piece::white_man, 23));
}

TEST_CASE("club and expert search 3 and 8 plies unless told otherwise") {
    const auto depth_of = [](Level level, int depth) {
        return Engine({.level = level, .level_depth = depth, .hash_mb = 1}).think(Game(), {}).depth;
    };
    CHECK(depth_of(Level::club, 0) == 3);
    CHECK(depth_of(Level::expert, 0) == 8);
    CHECK(depth_of(Level::club, 5) == 5);
    CHECK(choice_of(Level::expert, game_from("W:W19,27,31:B5,12,17")) == "19-16");
}

TEST_CASE("every level plays legally on every variant, and repeats under a seed") {
    for (const Variant& usual : all_variants()) {
        for (const int size : {5, usual.board.size()}) {
            Game game(make_variant(usual.name, size));
            for (int ply = 0; ply < 10 && !game.result(); ++ply) {
                const auto level = static_cast<Level>(ply / 2);
                CAPTURE(usual.name, size, ply);
                const std::string move = choice_of(level, game, 7, 3);
                REQUIRE(choice_of(level, game, 7, 3) == move);
                game.play(parse_move(game, move));
            }
        }
    }
}

TEST_CASE("a fixed-depth level claims no win that the count would cut short") {
    Engine engine({.level = Level::expert});
    const auto score = [&](const char* fen) {
        return engine.think(game_from(fen), {}).lines.at(0).score;
    };
    REQUIRE(score("W:WK15:BK4") == win_in(3));
    CHECK(score("W:WK15:BK4:H77") == win_in(3));
    CHECK_FALSE(is_decided(score("W:WK15:BK4:H78")));
}
