// Games as books, score sheets and web sites give them.

#include "crownhead/notation/fen.hpp"
#include "crownhead/notation/pdn_query.hpp"
#include "pdn_support.hpp"

using namespace crownhead;
using namespace crownhead::test;

namespace {

const std::string english = "[GameType \"21\"]\n";
const std::string two_for_two = "10-14 24-19 14-18 22x15 11x18 23x14 9x18";

std::string start_of(const std::string& text) {
    const PdnGame game = read_one(text).game;
    return format_fen(game.variant, game.start);
}

std::string warnings_of(const PdnRecord& record) {
    std::string all;
    for (const PdnNote& note : record.warnings) {
        all += note.message + '\n';
    }
    return all;
}

bool finds(const PdnQuery& query, const std::string& text) {
    return PdnFinder(query).add(read_one(text).game).has_value();
}

}  // namespace

TEST_CASE("other layouts of the moves give the same game, and say so") {
    using Case = std::pair<const char*, const char*>;
    for (const auto& [text, how] : {
             Case{"1. 10-14 24-19   3. 11x18 23x14\n2. 14-18 22x15   4. 9x18", "their numbers"},
             Case{"1. 10-14 24-19   4. 9x18 1-0\n2. 14-18 22x15\n3. 11x18 23x14", "their numbers"},
             Case{"1 10-14 24-19 3 11x18 (7-11) 23x14\n2 14-18 22x15 4 9x18", "their numbers"},
             Case{"1. 10-14 (24-19) 2. 14-18 (22x15!) 3. 11x18 (23x14) 4. 9x18", "in brackets"},
         }) {
        CAPTURE(text);
        const PdnRecord record = read_all(english + text).at(0);
        CHECK(main_line(record) == two_for_two);
        CHECK_THAT(warnings_of(record), ContainsSubstring(how));
    }
}

TEST_CASE("other signs for a capture give the same game") {
    for (const char* text : {
             "10-14 24-19 14-18 22*15 11*18 23*14 9*18 *",
             "1. 10-14 24-19 2. 14-18 22x15 3. x 23x14 4. \u00d7",
             "10-14 24-19 14-18 22x15 11x18 23x14 9x18x",
             "10-14 24-19 14-18 22x15 11x18 23x14 9x18 X",
         }) {
        CAPTURE(text);
        CHECK(main_lines(english + text) == Texts{two_for_two});
    }
    CHECK(main_lines(english + "[FEN \"B:W6,14,32:B2\"] 1. 2x9 2. 9x18 32-27") ==
          Texts{"2x9x18 32-27"});
    CHECK_THAT(main_lines(english + "11-15 x 8-11").at(0), ContainsSubstring("none to make"));
    const PdnRecord guessed = read_one(english + "[FEN \"B:W9,32:B5,6\"] 1. x");
    CHECK(main_line(guessed) == "5x14");
    CHECK_THAT(warnings_of(guessed), ContainsSubstring("not 6x13"));
}

TEST_CASE("letters are read as the site that wrote them means them") {
    const PdnRecord turned =
        read_one(R"([P1 "Ann"][P2 "Bob"][Variant "American/English"] 1. c3-d4 f6-e5 1-0)");
    CHECK(main_line(turned) == "11-15 22-18");
    CHECK(turned.game.player(Side::black) == "Ann");
    CHECK(turned.game.outcome() == PdnResult::black_wins);

    const PdnRecord pool = read_one(R"([P1 "Ann"][Variant "Pool"] 1. c3-d4 f6-e5 1-0)");
    CHECK(main_line(pool) == "c3-d4 f6-e5");
    CHECK(pool.game.player(Side::white) == "Ann");
    CHECK(pool.game.outcome() == PdnResult::white_wins);
    CHECK(read_one(format_pdn(pool.game)).game == pool.game);

    CHECK(main_lines(R"([GameType "23,B,8,8,A1,1"] 1. b3-a4 c6-b5)") == Texts{"g3-h4 f6-g5"});
    CHECK(main_lines(R"([Variant "Portuguese"] 1. e3-d4 f6-e5)") == Texts{"11-14 23-19"});
}

TEST_CASE("a variant's name is read, or said to be unknown") {
    const auto variant = [](const std::string& tags) {
        return read_one(tags + " 1. 32-28").game.variant.name;
    };
    CHECK(variant(R"([Variant "BRKTHRU"])") == "breakthrough");
    CHECK(variant(R"([Variant "Killer Draughts"])") == "killer");
    CHECK(variant(R"([GameType "99"][Variant "From Position"])") == "international");
    CHECK(variant(R"([FEN "W:W32:B1:H0:F1:+0+0"])") == "frisian");
    CHECK_THAT(warnings_of(read_one(R"([Variant "Russian giveaway"] 1. c3-d4)")),
               ContainsSubstring("Variant 'Russian giveaway' is not a game"));
}

TEST_CASE("a game that goes wrong at once has its tags named") {
    CHECK_THAT(main_lines(R"([GameType "20"] 11-15)").at(0),
               ContainsSubstring("GameType tag '20' gives international on 10x10"));
    CHECK_THAT(main_lines(R"([GameType "25"] 1. g1-h4 b8-a5)").at(0),
               ContainsSubstring("needs a FEN tag"));
}

TEST_CASE("a list of openings is a game on each line") {
    const Texts list = {"10-14 22-17 7-10", "11-16 21-17 9-13", "9-14 23-19 5-9"};
    const Records records = read_all("A list\n" + join(list, "\n"));
    REQUIRE(records.size() == 3);
    CHECK(records[2].number == 3);
    CHECK(records[2].line == 4);
    CHECK(records[2].offset > records[1].offset);
    CHECK(main_lines(join(list, "\n")) == list);
    CHECK(main_lines("1. " + list[0] + "\n2. " + list[1] + "\n3. " + list[2]) == list);
    CHECK(read_all("10-14 22-17 7-10\n17-13 3-7 1-5\n24-20 14-18").size() == 1);
}

TEST_CASE("lettered notes are no part of the moves") {
    for (const char* text : {
             "11-15 23-19A 8-11\nA. 22-18 15x22 25x18\n12-16 29-25",
             "11-15 23-19 (1) 8-11\n(1) 22-18 15x22 25x18",
             "11-15 23-19\u2014A 8-11\n\nA - 22-18 15x22 25x18",
             "11-15 23-19(a) 8-11\n\n(a) 22-18 15x22 25x18",
             "11-15 23-19 B 8-11 Drawn.\n\nNote B\u201422-18 15x22 25x18",
             "1. 11-15 23-19a 2. 8-11 1-0\na) 22-18 15x22 25x18",
         }) {
        CAPTURE(text);
        CHECK(main_lines(text) == Texts{"11-15 23-19 8-11"});
    }
}

TEST_CASE("a position above the moves is their start") {
    for (const char* setup : {
             "B:W29,30:B5,6,K10",
             "FEN: B:W29, 30:B5-6, K10.",
             "Black: 5, 6, K10\nWhite: 29, 30",
             "Black to play and win in 3.\nWhite (2): 29 30. Red (3): men on 5 and 6, king on 10.",
             "Red: 29-30; Black: 10K, 5, 6",
             "Zwart: dam 10, 5, 6; Wit: 29, 30",
         }) {
        CHECK(start_of(setup + std::string("\n1. 5-9 29-25")) == "B:W29,30:B5,6,K10");
        CHECK(start_of(english + setup + "\n\n5-9 29-25") == "B:W29,30:B5,6,K10");
    }
    CHECK(start_of("Белые: дамки е1, g1; чёрные: h8.\n1. e1-f2") == "W:WKe1,Kg1:Bh8");
    CHECK(main_lines("B:W29:B5\n5-9 29-25\nW:W30:B1\n30-26 1-6") ==
          Texts{"5-9 29-25", "30-26 1-6"});
    CHECK(main_lines("Black 3, White 1\n11-15 22-18") == Texts{"11-15 22-18"});
    CHECK_THAT(main_lines("Black: 5, 6, 10 (king); White: 29, 30\n5-9 29-25").at(0),
               ContainsSubstring("give it as a FEN tag"));
    CHECK(looks_like_pdn("B:W29:B5\n1. 5-9"));
    CHECK_FALSE(looks_like_pdn("B:W29:B5\nB:W29:B6\n"));
}

TEST_CASE("a set-up game keeps its move numbers") {
    const std::string setup = english + "[FEN \"W:W29:B5\"] ";
    CHECK(body(setup + "31... 29-25 32. 5-9") == "31... 29-25 32. 5-9 *");
    CHECK(body(setup + "29-25 32. 5-9") == "31... 29-25 32. 5-9 *");
    CHECK(body(english + "[FEN \"B:W29:B5:H0:F12\"] 5-9") == "12. 5-9 *");
    CHECK(body(english + "7. 11-15") == "1. 11-15 *");
}

TEST_CASE("tags survive an export, and stay with their own game") {
    for (const char* text : {
             R"([White "O\'Neil"]\r\n\r\n1. 11-15\r\n22-18 *\r\n)",
             R"("[White \"O'Neil\"]\n1. 11-15\n22-18")",
             "[Weiß \"O'Neil\"] 11-15 22-18",
             "[Белые \"O'Neil\"] 11-15 22-18",
             "[Black \"Ann\"][Red \"O'Neil\"] 11-15 22-18",
         }) {
        const PdnRecord record = read_one(text);
        CHECK(record.game.tag("White") == "O'Neil");
        CHECK(main_line(record) == "11-15 22-18");
    }
    CHECK(read_one(R"([Site "C:\new\1"] 11-15 {\n})").game.tag("Site") == R"(C:\new\1)");
    CHECK(read_one("[Red \"Ann\"][White \"Bob\"] 11-15").game.tag("Black") == "Ann");
    CHECK_THAT(format_pdn(read_one("[Année \"1\"] 11-15").game),
               ContainsSubstring("[Annee \"1\"]"));
    CHECK(body(format_pdn(read_one("[FÉN \"?!\"] 11-15").game)) == "1. 11-15 *");

    const Records two = read_all("[Event \"a\"]\n\n[FEN \"B:W29:B5\"]\n[Event \"b\"]\n5-9");
    CHECK(two.at(0).game.start == english_variant().start_position());
    CHECK(two.at(1).game.start.count(Side::black) == 1);
    CHECK(read_all("[Event \"a\"]\n\n[FEN \"B:W29:B5\"]\n5-9").size() == 1);
}

TEST_CASE("a result in words is read") {
    const auto result = [](const std::string& tags, const std::string& end) {
        return read_one(english + tags + "11-15 22-18 15x22 " + end).game.result;
    };
    for (const char* end : {"Black wins.", "and Red wins *", "White resigns", "Resigns", "B.W.",
                            "{Black wins}", "\nZwart wint", "\n\nЧёрные выиграли."}) {
        CHECK(result("", end) == "1-0");
    }
    CHECK(result("", "Drawn. White might try more.") == "1/2-1/2");
    CHECK(result("[Result \"Draw\"]", "") == "1/2-1/2");
    CHECK(result("[Red \"Ann\"][Black \"Bob\"]", "Red wins") == "0-1");
    CHECK(result("[Result \"1-0\"]", "White wins") == "0-1");
    CHECK(result("", "Black should have won") == "*");
    CHECK(result("[Result \"*\"]", "{Black wins}") == "*");
    CHECK(read_one("11-15 22-18 Drawn.").warnings.empty());
}

TEST_CASE("the final board outranks the result") {
    const auto ended = [](const std::string& tags) {
        return read_one(tags + "[FEN \"W:W22:B18\"] 22x15");
    };
    for (const char* wrong : {"[Result \"1-0\"]", "[Result \"1/2-1/2\"]"}) {
        const PdnRecord record = ended(english + wrong);
        CHECK(record.game.outcome() == PdnResult::white_wins);
        CHECK_THAT(warnings_of(record), ContainsSubstring("contradicts the final board"));
        CHECK(record.loss);
    }
    CHECK(ended(english + "[Result \"0-1\"]").warnings.empty());
    CHECK(ended("[Variant \"giveaway\"][Result \"1-0\"]").warnings.empty());
}

TEST_CASE("a search takes names without accents, and results from the player's side") {
    const std::string game = "[Black \"Dvořák\"][White \"Ёлкин\"][Result \"1-0\"] 11-15";
    PdnQuery query;
    query.player = "DVORAK";
    query.result = "win";
    CHECK(finds(query, game));
    query.player = "елкин";
    CHECK_FALSE(finds(query, game));
    query.result = "loss";
    CHECK(finds(query, game));
    query.player.clear();
    CHECK_THROWS_WITH(PdnFinder(query), ContainsSubstring("needs --player"));
    query.white = "елкин";
    CHECK(finds(query, game));
    query.result = "red";
    CHECK(finds(query, game));
    query.white.clear();
    CHECK(finds(query, "[Black \"Ann\"][Red \"Bob\"][Result \"0-1\"] 11-15"));
}

TEST_CASE("the text between games is handed on whole") {
    PdnReader reader(TextSource::from_text("A title\n\nand more\n11-15 *\n{one}\nThe end"));
    REQUIRE(reader.next());
    CHECK(reader.skipped_text() == "A title\n\nand more");
    CHECK_FALSE(reader.next());
    CHECK(reader.skipped_text() == "{one}\nThe end");
}
