#include "crownhead/notation/pdn_reader.hpp"

#include <algorithm>

#include "crownhead/base/random.hpp"
#include "crownhead/base/text.hpp"
#include "crownhead/notation/fen.hpp"
#include "crownhead/notation/move_text.hpp"
#include "pdn_support.hpp"
#include "support/catch.hpp"
#include "support/support.hpp"

using namespace crownhead;
using namespace crownhead::test;

namespace {

std::string repeated(const std::string& text, std::size_t times) {
    std::string all;
    for (; times > 0; --times) {
        all += text;
    }
    return all;
}

std::string random_comment(Random& random) {
    static const Texts comments = {"",
                                   "",
                                   "",
                                   "",
                                   "",
                                   "good",
                                   "1-0 (see 11-15)",
                                   "a\n\nb",
                                   "*",
                                   "% ;",
                                   "\u00e9\u0416",
                                   "[Event \"x\"]",
                                   "x\n[Event \"x\"]\n1. 9-13"};
    return random.pick(comments);
}

PdnLine random_line(Game game, Random& random, int depth) {
    PdnLine line{random_comment(random), {}, depth == 0 ? "" : random_comment(random)};
    for (int left = depth == 0 ? 70 : 4; left > 0 && !game.legal_paths().empty(); --left) {
        PdnStep step{.move = random.pick(game.legal_paths()), .comment = random_comment(random)};
        if (random.below(6) == 0) {
            step.mark = random.pick(Texts{"!", "?", "!!", "?!"});
            step.nags.assign(random.below(3), static_cast<int>(random.below(256)));
        }
        while (depth < 3 && random.below(8) == 0) {
            step.variations.push_back(random_line(game, random, depth + 1));
        }
        game.play(step.move);
        line.steps.push_back(std::move(step));
    }
    return line;
}

void check_round_trip(const PdnGame& game) {
    const std::string text = format_pdn(game);
    CAPTURE(text);
    const PdnRecord record = read_one(text);
    CHECK(record.game == game);
    CHECK(record.warnings.empty());
}

const std::string opening = "11-15 22-18 15x22 25x18";

}  // namespace

TEST_CASE("tags, a set-up, comments, marks and nested variations are read") {
    const PdnRecord record = read_one(R"([Event "A \"B\" \\"] [Result "0-1"] [GameType "21"]
[FEN "W:W22,K30:B9,10"]
{start} 1... 22-18!? $14 {note} (1... 22-17 2. 9-13 ({or} 2. 9-14?) {poor}) 2. 9-14 0-1)");
    const PdnGame& game = record.game;
    CHECK(game.tags == std::vector<PdnTag>{{"Event", R"(A "B" \)"}});
    CHECK(game.outcome() == PdnResult::white_wins);
    CHECK(format_fen(game.variant, record.final_position) == "W:W18,K30:B10,14");
    CHECK(game.main_line.comment == "start");
    const PdnStep& step = game.main_line.steps.at(0);
    CHECK(step.mark == "!?");
    CHECK(step.nags == std::vector{14});
    CHECK(step.comment == "note");
    const PdnLine& inner = step.variations.at(0).steps.at(1).variations.at(0);
    CHECK(inner.comment == "or");
    CHECK(format_move(game.variant, inner.steps.at(0).move) == "9-14");
    CHECK(inner.comment_after == "poor");
    CHECK(record.warnings.empty());
}

TEST_CASE("what was written is read as the same tree, on every board") {
    Random random(1);
    for (const Variant& usual : all_variants()) {
        for (int size = usual.board.min_size(); size <= usual.board.max_size(); ++size) {
            for (int rows = 1; rows <= usual.board.resized(size).most_start_rows(); ++rows) {
                const char* rules = rows == 2 ? "optional-captures,flying-kings" : "";
                PdnGame game(Game(make_variant(usual.name, size, rows, rules)));
                game.set_tag("White", "O\"Neil\"] \\ {\u00e9}");
                game.main_line = random_line(game.replay(), random, 0);
                const auto ending = game.replay().result();
                game.set_winner(ending ? ending->winner : Side::white);
                check_round_trip(game);
            }
        }
    }
}

TEST_CASE("Turkish, Thai and Jamaican are known by their tags, and the first two by their moves") {
    const auto variant_of = [](const std::string& text) {
        return read_one(text).game.variant.name;
    };
    CHECK(variant_of(R"([GameType "30,W,8,8,A0,0"] 1. d3-d4 d6-d5 2. d4xd6xd8 *)") == "turkish");
    CHECK(variant_of(R"([GameType "31,B,8,8,N2,0"] 1. 25-22 8-11 2. 22-18 11-15 3. 18-11 *)") ==
          "thai");
    CHECK(variant_of(R"([GameType "23,B,8,8,A1,1"] 1. c3-d4 f6-e5 *)") == "jamaican");
    CHECK(variant_of(R"([GameType "23,W,8,8,A1,1"] 1. c3-d4 f6-e5 *)") == "jamaican");
    CHECK(variant_of(R"([GameType "23,B,8,8,A1,1"] 1. f3-e4 c6-d5 *)") == "jamaican");
    CHECK(variant_of("1. d3-d4 e6-e5 2. d4-c4 *") == "turkish");
    CHECK(variant_of("1. 25-22 8-11 2. 22-18 *") == "thai");
}

TEST_CASE("house rules are written in a tag of their own, which needs the game's") {
    const std::string declined = "1. 11-15 22-18 2. 9-13 *";
    const std::string tag = R"([HouseRules "optional-captures"] )";
    const PdnRecord record = read_one(R"([GameType "21"] )" + tag + declined);
    CHECK_THAT(format_pdn(record.game), ContainsSubstring(R"([GameType "21"])"
                                                          "\n"
                                                          R"([HouseRules "optional-captures"])"
                                                          "\n\n"));
    const auto error = [](const std::string& text) { return error_of(read_all(text).at(0)); };
    CHECK_THAT(error(R"([GameType "21"] )" + declined), ContainsSubstring("must capture"));
    CHECK_THAT(error(tag + declined), ContainsSubstring("needs a GameType"));
    CHECK_THAT(error(R"([GameType "21"] [HouseRules "huffing"] *)"),
               ContainsSubstring("unknown house rule"));
    CHECK(read_one(tag + declined, english_variant()).game == record.game);
}

TEST_CASE("a set-up in mid-game and a score of the tournament's own survive") {
    const PdnRecord record =
        read_one(R"([Result "4-6"] 1. 32-28 /FEN "B:W30:B9"/ 9-13 2. 30-25 4-6)");
    CHECK(record.game.result == "4-6");
    CHECK(format_fen(record.game.variant, record.final_position) == "B:W25:B13");
    check_round_trip(record.game);
}

TEST_CASE("untidy moves are read as the clean ones") {
    for (const char* text : {
             "1. 11-15 22-18 2. 15x22 25x18 *",
             "1.11-15 22-18 2.15-22 25-18",
             "1. 11 - 15 22 - 18 2. 15 x 22 25 x 18",
             "11x15 22-18 15:22 25X18 1/2-1/2",
             "11-15, 22-18, 15-22, 25-18.",
             "11-15; 22-18; 15-22; 25-18;",
             "1) 11-15 22-18 2) 15x22 25x18",
             "1 11-15 22-18\n2 15x22 25x18",
             "1. 11-15 1... 22-18 2. 15x22 2\u2026 25x18 3.",
             "1.\t11\u201315\u00a022\u201318\r2. 15\u00d722\r\n25\u00d718\x1a",
             "1. 1115 2218 2. 1522 2518",
             "1. 11-\n15 22-18\n\n2. 15x22 25x18",
             "% a remark\n1. 11-15 ; another\n22-18 2. 15x22 25x18",
             "[Event \"no end]\n[Round 1]\n[site \u201cHere\u201d]\n11-15 22-18 15x22 25x18",
             "1. 11-15 22-18 2. 15x22 25x18\nBlack may go on 8-11 here.",
             "11-15   15-22\n22-18   25-18\nDrawn.",
             "11-15   25-18\n22-18\n15-22",
             "[Editor's note]\n[Event 'a']\n11-15 22-18 15x22 25x18",
             "The Single Corner opening\n\n11-15 22-18\n15-22 25-18\n\nBlack may go on 8-11 here.",
         }) {
        CAPTURE(text);
        CHECK(main_lines(text) == Texts{opening});
    }
    CHECK(main_lines("1. cd4 ba5 2. dc5 d:b4") == Texts{"c3-d4 b6-a5 d4-c5 d6:b4"});
}

TEST_CASE("every encoding and line end gives the same game, even a byte at a time") {
    const std::u16string wide = u"[White \"Andr\u00e9\"]\r\n\r\n1. 11-15 {caf\u00e9}\r22-18 *\r\n";
    std::string latin;
    std::string little = "\xff\xfe";
    std::string big;
    for (const char16_t c : wide) {
        latin += static_cast<char>(c);
        little += {static_cast<char>(c), '\0'};
        big += {'\0', static_cast<char>(c)};
    }
    const std::string utf8 = "[White \"Andr\u00e9\"]\n\n1. 11-15 {caf\u00e9}\n22-18 *\n";
    const PdnGame expected = read_one(utf8).game;
    CHECK(expected.player(Side::white) == "Andr\u00e9");
    for (const std::string& bytes : {latin, little, big, "\ufeff" + utf8}) {
        CHECK(read_all(TextSource::from_text(bytes, {})).at(0).game == expected);
        std::size_t at = 0;
        const auto trickle = [&](char* out, std::size_t) {
            return at < bytes.size() ? bytes.copy(out, 1, at++) : 0;
        };
        CHECK(read_all(TextSource(trickle)).at(0).game == expected);
    }
}

TEST_CASE("games are told apart without results or tags") {
    const Texts both = {"11-15 22-18", "9-13 21-17"};
    for (const char* text : {
             "11-15 22-18 * 9-13 21-17 *",
             "11-15 22-18 1-0\n9-13 21-17 0-2",
             "[Event \"a\"]\n11-15 22-18\n[Event \"b\"]\n9-13 21-17",
             "1. 11-15 22-18\n\n1. 9-13 21-17",
             "Game 1\n11-15 22-18\n\nGame 2\n9-13 21-17",
             "Game 1\n1. 11-15 22-18\n\nGame 2\n1. 9-13 21-17",
             "11-15, 22-18. Drawn.\n\n9-13, 21-17. Black wins.",
             "11-15 22-18 *\nNext, a game of 1946 (the best), won 3-1.\n9-13 21-17 *",
         }) {
        CAPTURE(text);
        CHECK(main_lines(text) == both);
    }
    CHECK(read_all("[FEN \"B:W30:B1\"]\n\n[FEN \"W:W30:B1\"]\n").size() == 2);
}

TEST_CASE("nothing is dropped silently") {
    PdnReader reader(TextSource::from_text("A title\nand more\n\n11-15 *\n\nThe end"));
    REQUIRE(reader.next());
    CHECK(reader.skipped().value_or(PdnNote{}).message ==
          "skipped text outside any game: 'A title' and on to line 2");
    CHECK_FALSE(reader.next());
    CHECK(reader.skipped().value_or(PdnNote{}).line == 6);

    CHECK(body("1. 11-15 a good move 22-18") == "1. 11-15 {a good move} 1... 22-18 *");
    CHECK(body("11-15 (the usual move) 22-18*") == "1. 11-15 {the usual move} 1... 22-18 *");
    CHECK(body("11-15* 22-18 {a {b} c}") == "1. 11-15 $7 22-18 {a (b) c} *");
    CHECK(body("11-15 (1-5 22-18) 22-18") == "1. 11-15 {1-5 22-18} 1... 22-18 *");
    const auto warning = [](const std::string& text) {
        return read_one(text).warnings.at(0).message;
    };
    CHECK_THAT(warning("11-15 (1-5 22-18)"), ContainsSubstring("variation was kept as a comment"));
    CHECK_THAT(warning("11-15 8-11\n23-19"), ContainsSubstring("down the columns"));
    CHECK(read_one("[Editor's note]\n[Event 'a']\n11-15").game.tags ==
          std::vector<PdnTag>{{"Event", "a"}});
    CHECK_THAT(warning("[Result \"1-0\"] 11-15 0-1"), ContainsSubstring("the tag counts"));
    CHECK_THAT(warning("[A \"1\"][B \"2\"][B \"3\"] 11-15"), ContainsSubstring("a second B tag"));
}

TEST_CASE("a short capture is settled by the moves after it") {
    const std::string start = "[GameType \"21\"][FEN \"B:W6,7,14,15:B2\"] ";
    CHECK(main_line(read_one(start + "2x18 7-3")) == "2x9x18 7-3");
    CHECK(main_line(read_one(start + "2x18 6-1")) == "2x11x18 6-1");
    CHECK(read_one(start + "2x18 6-1").warnings.empty());
    CHECK_THAT(read_one(start + "2x18").warnings.at(0).message,
               ContainsSubstring("2x9x18") && ContainsSubstring("2x11x18"));
}

TEST_CASE("the variant is found by replaying") {
    Random random(2);
    for (const char* name : {"english", "international", "russian", "italian", "spanish", "pool",
                             "czech", "canadian", "frisian", "frysk"}) {
        CAPTURE(name);
        std::string text;
        for (int games = 0; games < 8; ++games) {
            Game game(make_variant(name));
            while (!game.result()) {
                game.play(Move(random.pick(game.legal_moves())));
            }
            text += format_moves(game.variant(), game.moves()) + " *\n";
        }
        for (const PdnRecord& record : read_all(text)) {
            CHECK(error_of(record).empty());
            CHECK(record.game.variant.name == name);
            CHECK(record.other_variants.empty());
        }
    }
}

TEST_CASE("a variant that stays ambiguous is said to be, and can be chosen") {
    const PdnRecord guessed = read_one("c3-d4 f6-g5");
    CHECK(guessed.variant_inferred);
    CHECK(guessed.game.variant.name == "russian");
    CHECK(guessed.other_variants == std::vector<std::string_view>{"brazilian", "czech"});
    const PdnRecord chosen = read_one("[GameType \"25\"] c3-d4 f6-g5", make_variant("czech"));
    CHECK(chosen.game.variant.name == "czech");
    CHECK(chosen.other_variants.empty());
    // Nearly every Brazilian game is a legal Russian one too, so it takes a game such as the second
    // to settle a file: a man passes the last row uncrowned, and need not capture as a king.
    const Records settled = read_all("c3-d4 *\n[FEN \"W:Wb6:Bc7,e7,d4\"] b6:f6 d4-e3 *");
    CHECK(settled.at(0).game.variant.name == "brazilian");
    CHECK(settled.at(0).other_variants.empty());
}

TEST_CASE("a slip is not excused by a variant that happens to allow it") {
    const std::string slip = "11-15 22-18 9-13 *\n";
    CHECK_THAT(main_lines(slip).at(0),
               ContainsSubstring("must capture") && ContainsSubstring("legal in spanish"));
    const std::string plain = opening + " *\n";
    CHECK_THAT(main_lines(plain + "22-18 11-15 *").at(1), ContainsSubstring("Black is to move"));
    CHECK(read_one("22-18 11-15 *").game.variant.name == "italian");
    const std::string spanish = "11-15 22-19 15x22 26x19 *\n";
    CHECK(main_lines(slip + spanish).at(0) == "11-15 22-18 9-13");
    CHECK(read_all(plain + spanish + "32-28 *").at(1).game.variant.name == "spanish");
    CHECK(read_all(plain + "32-28 *").at(1).game.variant.name == "international");
    CHECK(read_all(plain + "c3-d4 *").at(1).game.variant.name == "russian");
}

TEST_CASE("a bad game has a line and a cause, and the next one still loads") {
    const auto check = [](const std::string& bad, std::uint64_t line, const std::string& cause) {
        CAPTURE(bad.substr(0, 100));
        const Records records =
            read_all("[Event \"a\"]\n" + bad + "\n\n[Event \"b\"]\n" + opening + " *\n");
        REQUIRE(records.size() == 2);
        CHECK_THAT(error_of(records[0]), ContainsSubstring(cause));
        CHECK(records[0].error.value_or(PdnNote{}).line == line);
        CHECK(records[1].number == 2);
        CHECK(main_line(records[1]) == opening);
    };
    check("11-15 22-18\n9-13 *", 3, "ply 3: '9-13' is illegal: Black must capture, with 15x22");
    check("11-15 2z-18 15x22", 2, "is not a move");
    check("11-15 22-", 2, "is not a move");
    check("11-15 222-18", 2, "is not a move");
    check("11-15 8-11\n22-18 9-13", 2, "ply 2: '8-11' is illegal");
    check("[FEN \"B:W1:B5\"]", 2, "bad FEN: a white man cannot stand on 1");
    check("[GameType \"41\"] a3-b4", 2, "GameType '41' is not a game");
    check("[GameType \"20,W,10,8,N2,0\"]", 2, "not square");
    check("11-15\n{never closed", 3, "is not closed");
    check("11-15\n(9-13 22-18", 3, "is not closed");
    check("11-15 " + repeated("(9-13 ", max_pdn_nesting + 1), 2, "nested at most 200 deep");
    check("11-15 " + repeated("! ", max_pdn_game_items), 2, "100,000 moves and other items");
    check("11-15 {" + std::string(max_pdn_game_bytes, 'a') + "}", 2, "at most 4 MB");
    check("[Site \"" + std::string(max_pdn_tag_bytes, 'a') + "\"]", 2, "at most 64 KB");
}

TEST_CASE("the deepest nesting allowed is read and written") {
    const std::string text =
        "11-15 " + repeated("(9-13 ", max_pdn_nesting) + std::string(max_pdn_nesting, ')');
    check_round_trip(read_one(text).game);
}

TEST_CASE("an endless game is refused without reading on") {
    for (const char filler : {'(', '{', '!', 'a', '1'}) {
        CAPTURE(filler);
        std::string start = "[Event \"a\"] 11-15 ";
        PdnReader reader(TextSource([&](char* out, std::size_t size) {
            std::fill_n(out, size, filler);
            std::exchange(start, "").copy(out, size);
            return size;
        }));
        CHECK(reader.next().value_or(PdnRecord{}).error);
        CHECK(reader.bytes_read() < 2 * max_pdn_game_bytes);
    }
}

TEST_CASE("whatever is read from damaged text can be written and read again") {
    Random random(4);
    PdnGame game;
    game.set_tag("Event", "Club night");
    const Texts scraps = {
        "(",   ")", "{",    "}", "[", "]", "\"", "*",  "\n\n", "1.",
        "1-0", "$", "/FEN", "%", ";", "x", "-",  "\\", "\xe9", std::string(1, '\0'),
        "!",   "9"};
    for (int round = 0; round < 300; ++round) {
        game.main_line = random_line(Game(), random, 1);
        std::string text = repeated(format_pdn(game), 2);
        for (int cuts = 0; cuts < 3; ++cuts) {
            text.replace(random.below(text.size()), random.below(3), random.pick(scraps));
        }
        CAPTURE(text);
        for (const PdnRecord& record : read_all(text)) {
            if (!record.error) {
                const std::string clean = format_pdn(record.game);
                CHECK(format_pdn(read_one(clean).game) == clean);
            }
        }
    }
}

TEST_CASE("published games reach their final positions, with no help as to the variant",
          "[shared]") {
    std::map<std::string, Records> files;
    for (const Row& row : read_shared_table("pdn/index.tsv")) {
        CAPTURE(row.at("file"));
        const Records& records = files[row.at("file")] =
            read_all(TextSource::from_file(shared_path("pdn/" + row.at("file"))));
        CHECK(std::to_string(records.size()) == row.at("games"));
        for (const PdnRecord& record : records) {
            if (!record.error) {
                CHECK(read_one(format_pdn(record.game)).game.replay().position() ==
                      record.final_position);
            }
        }
    }
    int compared = 0;
    for (const Row& row : read_shared_table("pdn/games.tsv")) {
        CAPTURE(row.at("file"), row.at("game"));
        const PdnRecord& record = files.at(row.at("file")).at(std::stoul(row.at("game")) - 1);
        CHECK(error_of(record).empty());
        if (!row.at("final_fen").empty()) {
            CHECK(record.final_position == parse_fen(record.game.variant, row.at("final_fen")));
            CHECK(std::to_string(record.game.plies()) == row.at("plies"));
            ++compared;
        }
    }
    CHECK(compared > 1900);
}
