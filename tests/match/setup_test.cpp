// What is settled before the first move: settings, clocks, schedules and openings.
#include <algorithm>
#include <set>

#include "crownhead/base/error.hpp"
#include "crownhead/match/engine_spec.hpp"
#include "crownhead/match/openings.hpp"
#include "crownhead/match/standings.hpp"
#include "crownhead/notation/fen.hpp"
#include "support/catch.hpp"
#include "support/support.hpp"

using namespace crownhead;
using namespace crownhead::match;
using test::Texts;

namespace {

EngineSpec spec_of(const std::vector<std::string>& words) { return parse_engines({words}, {})[0]; }

std::string fen_after(const Opening& opening) {
    return test::fen_of(opening.game(english_variant()));
}

std::set<std::string> positions_of(const std::vector<Opening>& openings) {
    std::set<std::string> fens;
    for (const Opening& opening : openings) {
        fens.insert(fen_after(opening));
    }
    return fens;
}

std::string plain_fen(const std::string& fen) { return test::fen_of(test::game_from(fen)); }

}  // namespace

TEST_CASE("time controls are read as they are typed") {
    CHECK(TimeControl::parse("10+0.1").text() == "10+0.1");
    CHECK(TimeControl::parse("40/1:30+2").text() == "40/90+2");
    for (const char* bad :
         {"", "0", "-1", "1+", "1+-1", "0/5", "40/", "a", "1e99", "nan", "1+1+1"}) {
        CHECK_THROWS_AS(TimeControl::parse(bad), Error);
    }
}

TEST_CASE("a flag falls before the increment or the next period is earned") {
    Clock clock(TimeControl::parse("2/10+1"), Seconds(0));
    CHECK(clock.charge(Seconds(4)));
    CHECK(clock.moves_to_go() == 1);
    CHECK_FALSE(Clock(clock).charge(Seconds(7.5)));
    CHECK(clock.charge(Seconds(6)));
    CHECK(clock.remaining() == Seconds(12));
    CHECK(clock.moves_to_go() == 2);
}

TEST_CASE("the margin can be spent only once") {
    Clock clock(TimeControl::parse("1"), Seconds(1));
    CHECK(clock.charge(Seconds(1.75)));
    CHECK(clock.remaining() == Seconds(0));
    CHECK_FALSE(clock.charge(Seconds(0.5)));
}

TEST_CASE("an engine's own settings prevail over shared ones") {
    const auto engines = parse_engines(
        {{"cmd=bin/a.exe", "movetime=50", "option.hash=2"}, {"cmd=a", "depth=3"}, {"name=a 2"}},
        {"tc=1+0.01", "option.Hash=1"});
    CHECK(engines[0].text() == "cmd=bin/a.exe proto=uci movetime=50 margin=1000 option.hash=2");
    CHECK(engines[1].text() == "cmd=a proto=uci tc=1+0.01 depth=3 margin=100 option.Hash=1");
    CHECK(engines[0].name == "a");
    CHECK(engines[1].name == "a 3");
    CHECK(split_arguments(R"( -x "a b" 'c"d' "" C:\e)") == Texts{"-x", "a b", "c\"d", "", "C:\\e"});
}

TEST_CASE("fastchess's names for the limits are understood") {
    CHECK(spec_of({"st=0.25", "plies=7", "timemargin=30"}).text() ==
          "proto=uci movetime=250 depth=7 margin=30");
    CHECK(spec_of({"tc=5", "tc=inf", "nodes=9"}).text() == "proto=uci nodes=9");
}

TEST_CASE("with a DXP engine in the match, the default clock is one that DXP can carry") {
    const auto engines = parse_engines({{}, {"proto=dxp"}, {"depth=3"}}, {});
    CHECK(engines[0].limits_text() == "tc=60");
    CHECK(engines[1].limits_text() == "tc=60");
    CHECK(engines[2].limits_text() == "depth=3");
    CHECK(parse_engines({{}, {"proto=hub"}}, {})[0].limits_text() == "tc=10+0.1");
}

TEST_CASE("bad engine settings are refused with the cause") {
    const auto [words, cause] = GENERATE(table<Texts, std::string>({
        {{"tc"}, "KEY=VALUE"},
        {{"colour=red"}, "unknown key"},
        {{"proto=xboard"}, "proto must be"},
        {{"depth=0"}, "depth"},
        {{"cmd="}, "cmd is empty"},
        {{"args=\"open"}, "left open"},
        {{"option.Hash=1\nquit"}, "control character"},
        {{"proto=dxp", "depth=3"}, "only a clock"},
        {{"proto=dxp", "tc=60+1"}, "no increment"},
        {{"proto=dxp", "tc=90"}, "whole minutes"},
        {{"tc=inf"}, "needs another limit"},
        {{"proto=checkerboard", "cmd=a.dll", "nodes=5"}, "only by tc or movetime"},
        {{"listen=27531"}, "proto=dxp"},
    }));
    CHECK_THROWS_WITH(spec_of(words), ContainsSubstring(cause));
    CHECK_THROWS_WITH(parse_engines({{}, {}}, {"name=A"}), ContainsSubstring("two engines"));
}

TEST_CASE("shards share out every game once, and keep pairs together") {
    const auto [format, pairings] = GENERATE(
        table<Format, int>({{Format::round_robin, 6}, {Format::gauntlet, 3}, {Format::ladder, 3}}));
    const int games = GENERATE(1, 2, 7, 20);
    const int shards = GENERATE(1, 3, 16);
    std::multiset<std::tuple<std::int64_t, int, int>> played;
    for (int shard = 1; shard <= shards; ++shard) {
        const Schedule schedule(format, 4, games, {shard, shards});
        std::int64_t size = 0;
        for (std::int64_t number = 0; number < schedule.end() + 9; ++number) {
            if (schedule.contains(number)) {
                const Fixture fixture = schedule.fixture(number);
                played.emplace(fixture.round, fixture.engines[0], fixture.engines[1]);
                CHECK(schedule.contains(number - number % 2));
                ++size;
            }
        }
        CHECK(size == schedule.size());
    }
    CHECK(std::ssize(played) == std::int64_t{games} * pairings);
    CHECK(std::set(played.begin(), played.end()).size() == played.size());
}

TEST_CASE("standings pair the games of an opening, in whatever order they finish") {
    Plan plan;
    plan.engines = {{"A", ""}, {"B", ""}};
    plan.games = 100'000;
    Standings standings(plan);
    const auto add = [&](std::int64_t number, Outcome for_first_mover, Ending ending) {
        GameRecord game;
        game.number = number;
        game.outcome = for_first_mover;
        game.ending = ending;
        standings.add(game);
    };
    add(3, Outcome::loss, Ending::crash);
    add(0, Outcome::win, Ending::rules);
    add(1, Outcome::win, Ending::rules);
    add(2, Outcome::draw, Ending::rules);
    const Tally expected{.wins = 2, .draws = 1, .losses = 1, .pairs = {0, 0, 1, 1, 0}};
    CHECK(standings.between(0, 1) == expected);
    Tally reversed{expected.losses, expected.draws, expected.wins, expected.pairs};
    std::reverse(reversed.pairs.begin(), reversed.pairs.end());
    CHECK(standings.entries()[1].tally == reversed);
    CHECK(standings.entries()[0].forfeits == EndingCounts{});
    CHECK(standings.entries()[1].forfeits[static_cast<int>(Ending::crash)] == 1);
    CHECK_THROWS_WITH(add(2, Outcome::draw, Ending::rules), "game 3 is there twice");

    for (std::int64_t number = 4; number < plan.games; ++number) {
        add(number, Outcome::draw, Ending::rules);
    }
    CHECK(standings.complete());
    CHECK(standings.entries()[0].history.size() < 256);
}

TEST_CASE("the ballots come out in their known numbers") {
    const std::vector<Opening> all = three_move_ballots(true);
    CHECK(positions_of(all).size() == 174);
    CHECK(positions_of(three_move_ballots(false)).size() == 156);
    CHECK(positions_of(eleven_man_ballots()).size() == 2500);
    const std::string barred = plain_fen("W:W17,22-32:B1-8,11-14");
    CHECK(positions_of(all).contains(barred));
    CHECK_FALSE(positions_of(three_move_ballots(false)).contains(barred));
}

TEST_CASE("the ballots are the published ones", "[shared]") {
    std::set<std::string> all;
    std::set<std::string> accepted;
    for (const test::Row& row : test::read_shared_table("ballots/three_move.tsv")) {
        all.insert(plain_fen(row.at("fen")));
        if (row.at("status") == "accepted") {
            accepted.insert(plain_fen(row.at("fen")));
        }
    }
    CHECK(positions_of(three_move_ballots(true)) == all);
    CHECK(positions_of(three_move_ballots(false)) == accepted);

    std::set<std::string> eleven_man;
    for (const test::Row& row : test::read_shared_table("ballots/eleven_man_english.tsv")) {
        eleven_man.insert(plain_fen(row.at("fen")));
    }
    CHECK(positions_of(eleven_man_ballots()) == eleven_man);
}

TEST_CASE("the unbalanced openings are many, all different, and level in material") {
    const Openings openings(english_variant(), {.source = "unbalanced"});
    std::vector<Opening> all;
    for (std::int64_t round = 0; round < openings.size().value(); ++round) {
        all.push_back(openings.for_round(round));
        CHECK(all.back().start.count(Side::black) == all.back().start.count(Side::white));
    }
    CHECK(all.size() >= 2000);
    CHECK(positions_of(all).size() == all.size());
}

TEST_CASE("the balanced openings are many, different and quiet, and only for their own games") {
    const Variant variant = make_variant(GENERATE("international", "russian"));
    const std::vector<Opening> all = Openings(variant, {.source = "balanced"}).list();
    std::set<std::uint64_t> keys;
    for (const Opening& opening : all) {
        const Game game = opening.game(variant);
        REQUIRE(opening.start.count(Side::black) == opening.start.count(Side::white));
        REQUIRE_FALSE(game.must_capture());
        keys.insert(game.key());
    }
    CHECK(all.size() >= 500);
    CHECK(keys.size() == all.size());
    CHECK_THROWS_WITH(Openings(make_variant("frisian"), {.source = "balanced"}),
                      ContainsSubstring("use random"));
}

TEST_CASE("random openings are playable in every variant, and follow the seed") {
    for (const Variant& variant : all_variants()) {
        const Opening opening = random_opening(variant, 6, 1);
        CHECK(opening.moves.size() == 6);
        CHECK_FALSE(opening.game(variant).result());
        CHECK(opening.moves == random_opening(variant, 6, 1).moves);
        CHECK(opening.moves != random_opening(variant, 6, 2).moves);
    }
    CHECK_THROWS_AS(random_opening(make_variant("english", 4), 900, 1), Error);
}
