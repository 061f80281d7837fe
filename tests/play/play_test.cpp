#include "crownhead/base/error.hpp"
#include "crownhead/notation/move_text.hpp"
#include "crownhead/notation/pasted_text.hpp"
#include "crownhead/play/best_scores.hpp"
#include "crownhead/play/game_saver.hpp"
#include "crownhead/play/session.hpp"
#include "support/catch.hpp"
#include "support/scratch_folder.hpp"
#include "support/support.hpp"

using namespace crownhead;
using namespace crownhead::play;

namespace {

const Computer hard{.level = Level::hard};

void enter(CasualGame& casual, const test::Texts& moves) {
    for (const std::string& move : moves) {
        casual.play(parse_move(casual.game, move));
    }
}

/// Black, the person, wins with 460 points.
CasualGame won_against(const std::optional<Computer>& rival, const Game& start = Game()) {
    CasualGame casual{start, Players::against(Side::black, rival)};
    enter(casual, {"11-15", "22-18", "15x22"});
    casual.resigned = Side::white;
    return casual;
}

TEST_CASE("a player earns 60 a piece and 400 for a win, and undo takes them back") {
    CasualGame casual{test::game_from("B:WK14,23:B9")};
    enter(casual, {"9x27"});
    CHECK(casual.points(Side::black) == 520);
    CHECK(casual.points(Side::white) == 0);
    CHECK(casual.captures(Side::black).men == 1);
    CHECK(casual.captures(Side::black).kings == 1);
    casual.undo();
    CHECK(casual.points(Side::black) == 0);
}

TEST_CASE("against the computer the person resigns, and otherwise the side to move") {
    CasualGame casual{Game(), Players::against(Side::white, hard)};
    casual.resign();
    CHECK(casual.ending().value().reason == "White resigned");
    CHECK(casual.points(Side::black) == points_for_win);
    CHECK(casual.pdn("2026.01.02").outcome() == PdnResult::black_wins);
    casual.undo();
    CHECK_FALSE(casual.ending());
    casual.players = Players::against(Side::white, std::nullopt);
    casual.resign();
    CHECK(casual.resigned == Side::black);
}

TEST_CASE("undo and redo stop at the person's turns, and never inside the opening") {
    CasualGame casual{Game(), Players::against(Side::white, hard)};
    enter(casual, {"9-13", "24-20", "5-9", "28-24"});
    casual.undo();
    CHECK(casual.game.plies() == 3);
    casual.undo();
    CHECK(casual.game.plies() == 1);
    CHECK_THROWS_AS(casual.undo(), Error);
    casual.redo();
    CHECK(casual.game.plies() == 3);
    casual.opening_plies = 3;
    CHECK_THROWS_AS(casual.undo(), Error);
    enter(casual, {"22-17"});
    CHECK_THROWS_AS(casual.redo(), Error);

    casual.players.computers = {hard, hard};
    CHECK(casual.is_undo_stop(3));
    CHECK(casual.is_undo_stop(4));
}

TEST_CASE("a best score needs one level, at full strength, from the starting position") {
    CHECK(won_against(hard).beats(459));
    CHECK_FALSE(won_against(hard).beats(460));
    CHECK_FALSE(won_against(std::nullopt).counts_for_best());
    CHECK_FALSE(won_against(Computer{.level = Level::master, .skill = 19}).counts_for_best());
    CHECK(won_against(Computer{.level = Level::hard, .skill = 19}).counts_for_best());

    CHECK_FALSE(won_against(Computer{.level = Level::expert, .depth = 7}).counts_for_best());
    CHECK_FALSE(won_against(Computer{.level = Level::master, .depth = 30}).counts_for_best());
    CHECK(won_against(Computer{.level = Level::expert, .depth = 8}).counts_for_best());
    CHECK_FALSE(won_against(hard, test::game_from("B:W22:B11")).counts_for_best());

    CasualGame changed = won_against(Computer{.level = Level::easy});
    changed.players = Players::against(Side::black, hard);
    CHECK_FALSE(changed.counts_for_best());
    CasualGame unfinished = won_against(hard);
    unfinished.undo();
    CHECK_FALSE(unfinished.beats(-1));
}

TEST_CASE("a side is named after those who made its moves") {
    CasualGame casual = won_against(Computer{.level = Level::expert, .depth = 1});
    casual.players = Players::against(Side::black, hard);
    CHECK(casual.pdn("?").player(Side::white) == "Crownhead Expert Depth 1");
    casual.resigned.reset();
    enter(casual, {"25x18"});
    CHECK(casual.name(Side::white) == "Crownhead Expert Depth 1 / Crownhead Hard");

    Setup setup;
    setup.load(casual.pdn("?"));
    Session session(1);
    session.start(setup);
    enter(session.game(), {"8-11", "29-25"});
    CHECK(session.game().name(Side::white) == casual.name(Side::white));
    CHECK_FALSE(session.game().counts_for_best());

    casual.undo();
    CHECK(casual.name(Side::white) == "Crownhead Expert Depth 1");
    casual.undo();
    CHECK(casual.name(Side::white) == "Crownhead Hard");
}

TEST_CASE("a saved game gives back its players") {
    for (const Computer& computer :
         {hard, Computer{.level = Level::master}, Computer{.level = Level::master, .skill = 3},
          Computer{.level = Level::club, .depth = 2},
          Computer{.level = Level::master, .depth = 5, .skill = 5}}) {
        Setup setup{.against_computer = false};
        setup.load(CasualGame{Game(), Players::against(Side::white, computer)}.pdn("?"));
        CHECK(setup.against_computer);
        CHECK(setup.colour == Side::white);
        CHECK(setup.computer.level == computer.level);
        CHECK(setup.computer.skill == computer.skill);
        CHECK(setup.computer.depth == computer.depth);
    }
    CHECK_FALSE(Computer::named("Crownhead Skill 21"));
}

TEST_CASE("a loaded game counts only against the level that played it") {
    const auto counts = [](const std::string& pdn, std::string_view level) {
        Setup setup;
        setup.load(read_first_game(pdn, english_variant()));
        setup.computer.set_level(level);
        Session session(1);
        session.start(setup);
        const bool as_loaded = session.game().counts_for_best();
        session.start(setup.rematch());
        CHECK(session.game().counts_for_best());
        return as_loaded;
    };
    CHECK(counts(R"([White "Crownhead Easy"] 11-15 23-19 *)", "easy"));
    CHECK_FALSE(counts(R"([White "Crownhead Easy"] 11-15 23-19 *)", "hard"));
    CHECK(counts(R"([White "Crownhead Easy"] 11-15 *)", "hard"));
    CHECK_FALSE(counts(R"([White "Tinsley"] 11-15 23-19 *)", "hard"));
}

TEST_CASE("a bad level changes nothing") {
    Computer computer;
    computer.set_level("Master 2.5");
    for (const char* bad : {"wizard", "easy 3", "club 0", "master -1"}) {
        CHECK_THROWS_AS(computer.set_level(bad), Error);
    }
    CHECK(computer.limits().move_time == Milliseconds(2500));
}

TEST_CASE("best scores are added to a file of the first version") {
    const test::ScratchFolder folder;
    folder.write("scores.txt", "crownhead scores 1\nmedium 520\nhard 60\n");
    BestScores scores(folder.path("scores.txt"), [](auto warning) { FAIL(warning); });
    CHECK(scores.of(Level::medium) == 520);
    CHECK_FALSE(scores.record(won_against(Computer{.level = Level::medium})));
    CHECK_FALSE(scores.record(won_against(std::nullopt)));
    CHECK(scores.record(won_against(hard)));
    CHECK(folder.contents().at("scores.txt") == "crownhead scores 1\nmedium 520\nhard 460\n");
}

TEST_CASE("a loaded file keeps a name that someone typed into it") {
    const test::ScratchFolder folder;
    const auto replace = [&](std::string_view name) {
        PdnGame earlier = won_against(hard).pdn("2026.01.02");
        earlier.set_tag("White", name);
        folder.write("game.pdn", format_pdn(earlier));
        GameSaver saver;
        saver.note_loaded(folder.path("game.pdn"));
        saver.save(won_against(hard).pdn("?"), folder.path("game.pdn"), IfPresent::replace);
    };
    CHECK_NOTHROW(replace("Crownhead Skill 3"));
    CHECK_THROWS_AS(replace("Crownhead's friend"), Error);
}

}  // namespace

TEST_CASE("a game under house rules sets no best score") {
    const auto counts = [](const char* rules) {
        CasualGame casual{.game = Game(make_variant("english", 0, 0, rules))};
        casual.players.computers[index(opponent(casual.players.person))] = Computer{Level::easy};
        return casual.counts_for_best();
    };
    CHECK(counts(""));
    CHECK_FALSE(counts("flying-kings"));
}
