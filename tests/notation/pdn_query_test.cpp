#include "crownhead/notation/pdn_query.hpp"

#include "crownhead/base/random.hpp"
#include "crownhead/notation/ballots.hpp"
#include "crownhead/notation/pasted_text.hpp"
#include "crownhead/notation/pdn_date.hpp"
#include "support/catch.hpp"
#include "support/support.hpp"

using namespace crownhead;
using namespace crownhead::test;

namespace {

/// The ply of the match, or -1.
int ply_found(const PdnQuery& query, const std::string& text) {
    const auto match = PdnFinder(query).add(read_first_game(text, {}));
    return match ? match->ply : -1;
}

std::string fault_of(const PdnQuery& query) {
    PdnFinder finder(query);
    finder.add(PdnGame());
    return finder.fault();
}

const char* const single_corner = "1. 11-15 22-18 2. 15x22 25x18 3. 8-11 29-25 1-0";

}  // namespace

TEST_CASE("a packed line replays as the rules do, in every variant") {
    Random random(1);
    for (const Variant& variant : all_variants()) {
        for (int round = 0; round < 4; ++round) {
            Game game(variant);
            while (game.plies() < 200 && !game.result()) {
                game.play(Move(random.pick(game.legal_paths())));
            }
            const std::string packed = pack_line(PdnGame(game));
            LineCursor cursor(variant.board, packed);
            Game again(variant);
            for (const Move& move : game.moves()) {
                REQUIRE(unpack_move(cursor.next_move()) == move);
                cursor.advance();
                again.play(move);
                REQUIRE(cursor.position() == PieceSets::of(variant.board, again.position()));
            }
            REQUIRE(cursor.ended());
        }
    }
}

TEST_CASE("a mirrored position has the mirrored moves, on every board") {
    Random random(2);
    for (int size = 5; size <= max_board_size; ++size) {
        Game game(make_variant(size % 3 == 0 ? "italian" : "russian", size));
        const Board& board = game.variant().board;
        while (game.plies() < 40 && !game.result()) {
            const Move move = random.pick(game.legal_moves());
            Game twin(game.variant(), mirrored(board, game.position()));
            twin.play(mirrored(board, move));
            game.play(move);
            REQUIRE(twin.position() == mirrored(board, game.position()));
        }
    }
}

TEST_CASE("a pattern fixes some squares and leaves the rest free") {
    CHECK(ply_found({.pattern = "W18"}, single_corner) == 2);
    CHECK(ply_found({.pattern = "W18:E15"}, single_corner) == 4);
    CHECK(ply_found({.pattern = "w:b11:e8"}, single_corner) == 5);
    CHECK(ply_found({.pattern = "B:B11:E8"}, single_corner) == 6);
    CHECK(ply_found({.pattern = "WK18"}, single_corner) == -1);
    CHECK(ply_found({.pattern = "E1-4"}, single_corner) == -1);
    CHECK(ply_found({.pattern = "W11:B4,8"}, single_corner) == -1);
    CHECK(ply_found({.pattern = "W11:B4,8", .mirror = true}, single_corner) == 3);
    CHECK(ply_found({.pattern = "Wd4:Ec3,e5"}, R"([GameType "25"] 1. c3-d4 *)") == 1);
    CHECK_THAT(fault_of({.pattern = "W18:E18"}), ContainsSubstring("square 18 is used twice"));
    CHECK_THAT(fault_of({.pattern = "18"}), ContainsSubstring("starts with W, B or E"));
    CHECK_THAT(fault_of({.pattern = "W"}), ContainsSubstring("needs a square"));
    CHECK_THAT(fault_of({.pattern = "W1"}), ContainsSubstring("crowning row"));
}

TEST_CASE("material counts only once an exchange is over") {
    CHECK(ply_found({.material = "11-11"}, single_corner) == 4);
    CHECK(ply_found({.material = "11-12"}, single_corner) == -1);
    const std::string crowning = R"([FEN "W:W5,30:B12"] 1. 5-1 12-16 *)";
    CHECK(ply_found({.material = "1m1k-1m"}, crowning) == 1);
    CHECK(ply_found({.material = "2 v 1"}, crowning) == 0);
    CHECK(ply_found({.material = "1m-1m1k"}, crowning) == -1);
    CHECK(ply_found({.material = "1m-1m1k", .mirror = true}, crowning) == 1);
    CHECK(ply_found({.pattern = "B16", .material = "2m-1"}, crowning) == -1);
    for (const char* bad : {"4", "4-", "1k1m-2", "4-3-2", "x-y", "99999999999-1"}) {
        CHECK_THROWS_WITH(PdnFinder({.material = bad}), ContainsSubstring("is not material"));
    }
}

TEST_CASE("a ballot is found by its number, name or moves, in any order of moves") {
    for (const char* ballot : {"68", "white doctor", "12-16 22-18 10-14"}) {
        CHECK(ply_found({.ballot = ballot}, "1. 12-16 22-18 2. 10-14 24-20 *") == 3);
        CHECK(ply_found({.ballot = ballot}, single_corner) == -1);
    }
    CHECK(ply_found({.ballot = "68", .moves = "24-20"}, "1. 10-14 22-18 2. 12-16 24-20 *") == 4);
    CHECK_THROWS_WITH(find_ballot("Octopus"), ContainsSubstring("86 and 133"));
    CHECK_THROWS_WITH(find_ballot("175"), ContainsSubstring("from 1 to 174"));
}

TEST_CASE("a date stands for every day that it may mean") {
    const auto [text, first, last] =
        GENERATE(table<std::string, int, int>({{"1946.07.12", 19460712, 19460712},
                                               {"1946-7", 19460701, 19460731},
                                               {"1946.??.12", 19460101, 19461231},
                                               {"12.07.1946", 19460712, 19460712},
                                               {"07/12/1946", 19460101, 19461231},
                                               {"1-2 June 2002", 20020101, 20021231},
                                               {"????.??.??", 0, 0}}));
    CAPTURE(text);
    const DateSpan span = read_date(text).value_or(DateSpan{});
    CHECK(std::pair(span.first, span.last) == std::pair(first, last));
}

TEST_CASE("games are found by their dates") {
    const std::string game = R"([Date "1946.07.??"] 1. 11-15 *)";
    CHECK(ply_found({.since = "1946", .until = "1946"}, game) == 0);
    CHECK(ply_found({.since = "1946.07.20"}, game) == 0);
    CHECK(ply_found({.since = "1946.08"}, game) == -1);
    CHECK(ply_found({.until = "1946.06.30"}, game) == -1);
    CHECK(ply_found({.until = "2100"}, single_corner) == -1);
    CHECK_THROWS_WITH(PdnFinder({.since = "July"}), ContainsSubstring("is not a date"));
}
