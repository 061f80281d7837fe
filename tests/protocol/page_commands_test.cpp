#include "page_commands.hpp"

#include <nlohmann/json.hpp>

#include "crownhead/base/error.hpp"
#include "crownhead/notation/move_text.hpp"
#include "study_commands.hpp"
#include "support/catch.hpp"
#include "support/support.hpp"

using namespace crownhead;

namespace {

using Json = nlohmann::ordered_json;
using test::game_from;

Json ask(const std::string& command, const Game& game, std::string_view arguments = "") {
    const std::string answer = answer_page_command(command, arguments, game).value_or("");
    REQUIRE(answer.starts_with(command + " "));
    REQUIRE(answer.find('\n') == std::string::npos);
    return Json::parse(answer.substr(command.size()));
}

TEST_CASE("state describes the board and the start") {
    const Json state = ask("state", Game());
    CHECK(state["squares"].size() == 32);
    CHECK(state["squares"][28] ==
          Json::parse(R"({"number":29,"name":"a1","file":0,"rank":0,"dark":true})"));
    CHECK(state["pieces"].size() == 24);
    CHECK(state["pieces"][0] == Json::parse(R"({"square":1,"side":"black","king":false})"));
    CHECK(state["turn"] == "black");
    CHECK(state["moves"].size() == 7);
    CHECK(state["result"].is_null());
}

TEST_CASE("state gives both ways round a circular capture") {
    const Json moves = ask("state", game_from("B:W14,15,22,23:BK10"))["moves"];
    const Json one_way =
        Json::parse(R"({"text":"10x19x26x17x10","path":[10,19,26,17,10],"victims":[15,23,22,14]})");
    REQUIRE(moves.size() == 2);
    CHECK((moves[0] == one_way) != (moves[1] == one_way));
}

TEST_CASE("state says where a man is crowned in mid-capture") {
    const auto only_move = [](std::string_view variant, const char* fen) {
        return ask("state", game_from(fen, variant))["moves"].at(0);
    };
    CHECK(only_move("russian", "W:Wb6:Bc7,g5")["crowned_at"] == 1);
    CHECK_FALSE(only_move("russian", "W:Wb6:Bc7,a3").contains("crowned_at"));
    CHECK_FALSE(only_move("russian", "W:WKb6:Bc7,g5").contains("crowned_at"));
    CHECK_FALSE(only_move("brazilian", "W:Wb6:Bc7,e7").contains("crowned_at"));
}

TEST_CASE("state lists the captures that a better one rules out") {
    const char* fen = "W:Wa1,h2:Bb2,d4,g3";
    const Json outranked = ask("state", game_from(fen, "brazilian"))["outranked"];
    CHECK(outranked["rule"] == "You must take the most pieces.");
    REQUIRE(outranked["moves"].size() == 1);
    CHECK(outranked["moves"][0]["text"] == "h2xf4");
    CHECK(ask("state", game_from(fen, "russian"))["outranked"].is_null());
}

TEST_CASE("state counts what was taken, as it was when taken") {
    Game game = game_from("W:W6,32:BK1,K3,K10");
    play_moves(game, "6-2 10-6 2x9 1-5 32-28 5x14");
    const Json state = ask("state", game);
    CHECK(state["taken"] ==
          Json::parse(R"({"white":{"men":0,"kings":1},"black":{"men":0,"kings":1}})"));
    CHECK(state["points"] == Json::parse(R"({"white":60,"black":60})"));
    CHECK(state["first"] == "white");
    CHECK(state["history"].size() == 6);
}

TEST_CASE("a resignation ends a game, unless it is already over") {
    Game game = game_from("B:W18:B14");
    const Json resigned = ask("state", game, R"({"resigned":"black"})");
    CHECK(resigned["result"] == Json::parse(R"({"winner":"white","reason":"Black resigned"})"));
    CHECK(resigned["points"] == Json::parse(R"({"white":400,"black":0})"));
    CHECK(resigned["moves"].empty());

    play_moves(game, "14x23");
    const Json won = ask("state", game, R"({"resigned":"black"})");
    CHECK(won["result"]["winner"] == "black");
    CHECK(won["points"] == Json::parse(R"({"white":0,"black":460})"));
}

TEST_CASE("a drawn game offers no moves") {
    Game game = game_from("B:WK32:BK1");
    play_moves(game, "1-5 32-28 5-1 28-32 1-5 32-28 5-1 28-32");
    const Json state = ask("state", game);
    CHECK(state["result"].at("winner").is_null());
    CHECK(state["moves"].empty());
}

TEST_CASE("pdn names the players, whatever their names, and scores a resignation") {
    Game game;
    play_moves(game, "11-15 22-18");
    const std::string pdn =
        ask("pdn", game, R"({"black":"A \"B\"\n","date":"2026.01.02","resigned":"white"})");
    CHECK(pdn.find(R"([Black "A \"B\")") != std::string::npos);
    CHECK(pdn.find(R"([Date "2026.01.02"])") != std::string::npos);
    CHECK(pdn.find(R"([Result "1-0"])") != std::string::npos);
    CHECK(pdn.find("1. 11-15 22-18") != std::string::npos);
}

TEST_CASE("casual names the players, and says whether the game sets a best score") {
    Game game;
    play_moves(game, "11-15 22-18 15x22");
    const auto casual = [&](const std::string& more) {
        const std::string usual = R"({"computers":{"white":{"level":"hard"}},"resigned":"white",)";
        return ask("casual", game, usual + more + "}");
    };
    const Json won = casual(R"("faced":["hard"],"best":459)");
    CHECK(won["names"] == Json::parse(R"({"white":"Crownhead Hard","black":"Player"})"));
    CHECK(won["opponent"] == "hard");
    CHECK(won["new_best"] == true);
    CHECK(won["stops"] == Json::parse("[0,2]"));
    CHECK(won["pdn"].get<std::string>().find("Crownhead Hard") != std::string::npos);
    CHECK(casual(R"("best":460)")["new_best"] == false);
    CHECK(casual(R"("best":460)")["counts"] == true);
    CHECK(casual(R"("faced":["person"])")["counts"] == false);
    CHECK(casual(R"("practice":true)")["counts"] == false);
    CHECK(casual(R"("person":"white")")["counts"] == false);
    CHECK(casual(R"("opening":1)")["stops"] == Json::parse("[2]"));
    const Json earlier = casual(R"("movers":["Player","Crownhead Easy"],"undone":1)");
    CHECK(earlier["names"]["white"] == "Crownhead Easy");
    CHECK(earlier["seats"]["white"] == "Crownhead Hard");
    CHECK(earlier["result"] == "1-0");
    CHECK(earlier["pdn"].get<std::string>().find("15x22") == std::string::npos);
    CHECK_THROWS_AS(casual(R"("undone":4)"), Error);
    CHECK_THROWS_AS(casual(R"("faced":[1])"), Error);
    CHECK_THROWS_AS(ask("casual", game, R"({"computers":{"white":"hard"}})"), Error);
}

TEST_CASE("readfen takes a position as people paste it") {
    const auto read = [](const std::string& text) {
        return ask("readfen", Game(), Json{{"text", text}}.dump());
    };
    for (const char* text :
         {"W:W21,22:BK4", "# a problem\r\nfen: W:W21\r\n22 # two men\r\n:BK4.\r\n",
          "\ufeff[FEN \u201cW:W21, 22:\nBK4\u201d]\n", "w:r21-22:bk4",
          "[Event \"A\"]\n[FEN \"W:W21,22:BK4\"]\n1... 21-17 *"}) {
        CHECK(read(text) == "W:W21,22:BK4");
    }
    CHECK_THROWS_AS(read(""), Error);
    CHECK_THROWS_AS(read("11-15 23-19"), Error);
    CHECK_THROWS_AS(read("[Event \"A\"]\n11-15 *"), Error);
    CHECK_THROWS_AS(read("B:W21:B1" + std::string(2000, ',')), Error);
}

TEST_CASE("writefen writes any pieces that are on the board") {
    const auto write = [](const std::string& pieces) {
        return ask("writefen", Game(), R"({"turn":"white","pieces":[)" + pieces + "]}");
    };
    CHECK(write("") == "W:W:B");
    CHECK(write(R"({"square":9,"side":"black","king":true},{"square":2,"side":"white"})") ==
          "W:W2:BK9");
    CHECK_THROWS_AS(write(R"({"square":33,"side":"white"})"), Error);
}

TEST_CASE("every board that the page is offered can be made") {
    const Json variants = ask("variants", Game());
    REQUIRE(variants.size() == all_variants().size());
    CHECK(variants[0]["summary"] ==
          "Men capture forward only; kings step one square. You must capture, but may choose how.");
    CHECK(variants[0]["first"] == "black");
    for (const Json& variant : variants) {
        const std::string name = variant["name"];
        for (int size = variant["min_size"]; size <= variant["max_size"]; ++size) {
            const int rows = ask("state", Game(make_variant(name, size)))["max_rows"];
            CHECK_NOTHROW(make_variant(name, size, rows));
            CHECK_THROWS_AS(make_variant(name, size, rows + 1), Error);
        }
    }
}

TEST_CASE("find ignores case, accents and the order of words; probe knows a finished game") {
    const SessionHost host;
    const Engine engine({.hash_mb = 1, .endgame_path = "none"});
    StudyCommands study(host);
    const char* search =
        R"({"query":"1946, MULLER","texts":["Müller 1946","Muller","1946 muller"]})";
    CHECK(study.answer("find", search, Game(), engine) == "find [0,2]");
    CHECK(study.answer("probe", "", game_from("W:W29:B22,25"), engine) ==
          R"(probe {"outcome":"loss","theory":"loss","moves":[]})");
}

TEST_CASE("bad arguments are refused, and other commands are left alone") {
    const std::string deep(100'000, '[');
    for (const char* bad : {"[]", "{", R"({"white":1})", R"({"resigned":"red"})", deep.c_str()}) {
        CHECK_THROWS_AS(answer_page_command("state", bad, Game()), Error);
    }
    CHECK_FALSE(answer_page_command("go", "", Game()));
}

}  // namespace
