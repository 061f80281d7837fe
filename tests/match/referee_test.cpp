#include "crownhead/match/referee.hpp"

#include "crownhead/match/report.hpp"
#include "crownhead/match/tournament.hpp"
#include "crownhead/wire/dxp.hpp"
#include "support/catch.hpp"
#include "support/support.hpp"

using namespace crownhead;
using namespace crownhead::match;
using test::Texts;

namespace {

EngineSpec spec_of(const std::vector<std::string>& words) { return parse_engines({words}, {})[0]; }

struct Script {
    Texts settings{"depth=1"};
    std::optional<Score> score{};
    /// What each move claims to have taken; the last one repeats.
    std::vector<double> seconds{0};
    Seconds extra_time{};
};

/// The first legal move, unless a king can go back to where it came from.
Move first_move(const Game& game) {
    for (const Move& move : game.legal_moves()) {
        if (game.plies() >= 2 && move.to() == game.moves()[game.plies() - 2].from()) {
            return move;
        }
    }
    return game.legal_moves().front();
}

/// No time really passes.
class ScriptedPlayer final : public Player {
public:
    explicit ScriptedPlayer(Script script) : script_(std::move(script)) {}

    void new_game() override {}
    void quit() override {}
    Reply think(const Game& game, const Limits& /*limits*/, Seconds /*time_limit*/) override {
        const double seconds = script_.seconds[std::min(moves_++, script_.seconds.size() - 1)];
        return {.move = first_move(game),
                .score = script_.score,
                .time = Seconds(seconds),
                .extra_time = script_.extra_time};
    }

private:
    Script script_;
    std::size_t moves_ = 0;
};

PlayedGame play(const Script& black, const Script& white, const Adjudication& rules = {},
                const Game& start = Game()) {
    const std::array specs{spec_of(white.settings), spec_of(black.settings)};
    std::array seats{Seat{specs.data(), std::make_unique<ScriptedPlayer>(white)},
                     Seat{&specs[1], std::make_unique<ScriptedPlayer>(black)}};
    return play_game(start, seats, rules);
}

}  // namespace

TEST_CASE("the rules end a game, draws included") {
    const PlayedGame played = play({}, {}, {}, test::game_from("B:WK32:BK1"));
    CHECK(played.verdict.ending == Ending::rules);
    CHECK(played.game.result().value().reason == GameResult::Reason::repetition);
    CHECK(outcome_of(played.verdict.winner, Side::black) == Outcome::draw);
}

TEST_CASE("overrunning on the last move of a period loses") {
    const PlayedGame late =
        play({.settings = {"tc=3/10", "margin=0"}, .seconds = {4, 4, 2.5, 0}}, {});
    CHECK(late.verdict.ending == Ending::time);
    CHECK(late.verdict.winner == Side::white);
    CHECK(late.game.plies() == 4);
    CHECK(late.time[index(Side::black)].total == Seconds(10.5));

    const Script saved_by_margin{.settings = {"tc=3/10", "margin=600"}, .seconds = {4, 4, 2.5, 0}};
    CHECK(play(saved_by_margin, {}).verdict.ending == Ending::rules);
}

TEST_CASE("a fixed time binds a program, and is an average for a library") {
    Script slow{.settings = {"movetime=1000", "margin=0"}, .seconds = {0, 3, 0}};
    CHECK(play({}, slow).verdict.ending == Ending::time);
    slow.settings.insert(slow.settings.end(), {"proto=checkerboard", "cmd=a.dll"});
    CHECK(play({}, slow).verdict.ending == Ending::rules);
}

TEST_CASE("scores end a game only when both engines agree") {
    Adjudication rules;
    rules.win = Adjudication::Win::parse({"movecount=2", "score=300"});
    rules.draw = Adjudication::Draw::parse({"movenumber=5", "movecount=2", "score=10"});
    for (const int lead : {300, -300}) {
        const PlayedGame won = play({.score = lead}, {.score = -lead}, rules);
        CHECK(won.verdict.ending == Ending::score);
        CHECK(won.verdict.winner == (lead > 0 ? Side::black : Side::white));
        CHECK(won.game.plies() == 4);
    }
    const PlayedGame drawn = play({.score = 10}, {.score = 10}, rules);
    CHECK(drawn.verdict.ending == Ending::score);
    CHECK_FALSE(drawn.verdict.winner);
    CHECK(drawn.game.plies() == 10);

    CHECK(play({.score = 300}, {.score = 300}, rules).verdict.ending == Ending::rules);
    CHECK(play({.score = 300}, {}, rules).verdict.ending == Ending::rules);
    CHECK(play({.score = 0}, {.score = 11}, rules).verdict.ending == Ending::rules);
}

TEST_CASE("with twosided=false, the loser's scores are enough") {
    Adjudication rules;
    rules.win = Adjudication::Win::parse({"movecount=2", "score=300", "twosided=false"});
    const PlayedGame lost = play({.score = -300}, {}, rules);
    CHECK(lost.verdict.ending == Ending::score);
    CHECK(lost.verdict.winner == Side::white);
    CHECK(lost.game.plies() == 3);
    CHECK(play({.score = 300}, {.score = -299}, rules).verdict.ending == Ending::rules);
}

TEST_CASE("an engine does not lose by using the time that it was told of") {
    Script slow{.settings = {"tc=10"}, .seconds = {30, 0}};
    CHECK(play(slow, {}).verdict.ending == Ending::time);
    slow.extra_time = Seconds(50);
    CHECK(play(slow, {}).verdict.ending == Ending::rules);
}

TEST_CASE("a DXP engine is told of whole minutes, and one that is silent runs out of time") {
    const auto [seconds_left, field, extra] = GENERATE(table<double, std::string, double>(
        {{120, "002", 0}, {170, "002", 0}, {119.95, "002", 0.05}, {20, "001", 40}}));
    PortListener engine{Endpoint{}};
    const auto spec = spec_of({"proto=dxp", "connect=" + engine.address().text()});
    const auto player = start_player(spec, english_variant(), {});
    Connection link = engine.accept(std::chrono::minutes(1)).value();
    const auto send = [&](const dxp::Message& message) {
        link.send(dxp::write_message(message) + '\0');
    };
    send(dxp::GameAnswer{"Peer"});
    send(dxp::MoveMessage{{11, 15, {}}});
    Limits limits;
    limits.clocks[index(Side::black)].time =
        std::chrono::round<Milliseconds>(Seconds(seconds_left));
    Game game;
    const Reply reply = player->think(game, limits, Seconds(60));
    CHECK(link.receive(std::chrono::minutes(1)).substr(36, 3) == field);
    CHECK(reply.extra_time.count() == Approx(extra));

    game.play(reply.move.value());
    game.play(Move(game.legal_moves().front()));
    CHECK_THROWS_WITH(player->think(game, limits, Seconds(0.01)),
                      ContainsSubstring("no move within"));
}

TEST_CASE("a database or a limit on moves ends a game") {
    Adjudication rules;
    rules.max_moves = 3;
    CHECK(play({}, {}, rules).verdict.ending == Ending::length);
    CHECK(play({}, {}, rules).game.plies() == 6);
    rules.database = [](const Game& game) {
        return game.plies() == 3 ? std::optional(Outcome::loss) : std::nullopt;
    };
    CHECK(play({}, {}, rules).verdict.reason == "Black wins by the endgame database");
}

TEST_CASE("games played side by side are each counted once", "[threads]") {
    const Tournament tournament{
        .engines =
            parse_engines({{"option.Seed=1"}, {"option.Fault=crash", "option.AtMove=30"}, {}},
                          {"cmd=" MOCK_ENGINE, "depth=1", "startup=60"}),
        .openings = Openings(english_variant(), {}),
        .games = 8,
        .concurrency = 4};
    int seen = 0;
    const Standings standings =
        run_tournament(tournament, {.on_game = [&](auto&, auto&) { ++seen; }});
    CHECK(seen == 24);
    CHECK(standings.complete());
    CHECK(standings.between(0, 2).games() == 8);
    CHECK_THAT(text_report(standings), ContainsSubstring("Cross table"));
}
