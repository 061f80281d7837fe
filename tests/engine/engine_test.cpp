#include "crownhead/engine/engine.hpp"

#include <future>
#include <set>

#include "crownhead/base/error.hpp"
#include "crownhead/base/parallel.hpp"
#include "crownhead/base/random.hpp"
#include "crownhead/engine/options.hpp"
#include "crownhead/notation/move_text.hpp"
#include "support/catch.hpp"
#include "support/support.hpp"

using namespace crownhead;
using namespace crownhead::test;
using namespace std::chrono_literals;

namespace {

Report think(const Game& game, const Limits& limits, int lines = 1) {
    return Engine({.hash_mb = 1, .lines = lines}).think(game, limits);
}

std::string best_of(const Game& game, const Report& report) {
    return format_move(game.variant(), report.best_move().value());
}

/// Throws unless every move is legal.
Game after_line(Game game, const Line& line) {
    for (const Move& move : line.moves) {
        game.play(move);
    }
    return game;
}

}  // namespace

TEST_CASE("a win scores its distance, for either colour") {
    for (const char* fen : {"B:W14,23:B9", "W:W24:B10,19"}) {
        const Line line = think(game_from(fen), {.depth = 4}).lines.at(0);
        CHECK(line.score == win_in(1));
        CHECK(line.outcome == Outcome::win);
    }
    for (const char* fen : {"B:W13,K18:B5", "W:W28:BK15,20"}) {
        const Line line = think(game_from(fen), {.depth = 6}).lines.at(0);
        CHECK(line.score == loss_in(2));
        CHECK(line.outcome == Outcome::loss);
    }
}

TEST_CASE("a sacrifice that wins is found, with a line to the end of the game") {
    const Game game = game_from("W:W19,27,31:B5,12,17");
    const Report report = think(game, {.depth = 20});
    const Line& line = report.lines.at(0);
    CHECK(best_of(game, report) == "19-16");
    REQUIRE(has_distance(line.score));
    CHECK(static_cast<int>(line.moves.size()) == plies_to_end(line.score));
    CHECK(after_line(game, line).result().value().winner == Side::white);
}

TEST_CASE("giveaway is played to lose pieces") {
    const Game game = game_from("B:W18:B10", "giveaway");
    CHECK(think(game, {.depth = 6}).lines.at(0).score == win_in(2));
}

TEST_CASE("a finished game has an outcome and no move") {
    const Report report = think(game_from("B:W18:B"), {.depth = 4});
    CHECK_FALSE(report.best_move());
    CHECK(report.lines.at(0).outcome == Outcome::loss);
}

TEST_CASE("the side behind takes a third repetition, and the side ahead avoids it") {
    const char* fen = "W:WK32,K31,K30,29,25:BK1,4,8";
    Game behind = game_from(fen);
    play_moves(behind, "32-28 1-5 28-32 5-1 32-28 1-5 28-32");
    const Report saved = think(behind, {.depth = 8});
    CHECK(best_of(behind, saved) == "5-1");
    CHECK(saved.lines.at(0).score == draw_score);

    Game ahead = game_from(std::string("B") + (fen + 1));
    play_moves(ahead, "1-5 32-28 5-1 28-32 1-5 32-28 5-1");
    const Report avoided = think(ahead, {.depth = 8});
    CHECK(best_of(ahead, avoided) != "28-32");
    CHECK(avoided.lines.at(0).score > 100);
}

TEST_CASE("the search sees the 40-move count run out") {
    const Game fresh = game_from("W:WK29,K30,K31,K32,K25:BK1,K2");
    CHECK(think(fresh, {.depth = 6}).lines.at(0).score > 100);
    Game late = fresh;
    for (int round = 0; round < 19; ++round) {
        play_moves(late, "32-28 1-5 28-32 5-1");
    }
    play_moves(late, "31-26 2-7");
    REQUIRE_FALSE(late.result());
    CHECK(think(late, {.depth = 6}).lines.at(0).score == draw_score);
}

TEST_CASE("one thread repeats exactly under a depth or node limit") {
    for (const Limits& limits : {Limits{.depth = 10}, Limits{.nodes = 12'345}}) {
        Engine engine({.hash_mb = 1});
        const Report first = engine.think(Game(), limits);
        engine.new_game();
        const Report second = engine.think(Game(), limits);
        CHECK(first.nodes == second.nodes);
        CHECK(first.lines.at(0).moves == second.lines.at(0).moves);
        CHECK(first.nodes <= limits.nodes.value_or(first.nodes));
    }
}

TEST_CASE("a new game forgets a short search and a long one alike") {
    const std::uint64_t fresh = Engine({.hash_mb = 4}).think(Game(), {.depth = 9}).nodes;
    Engine engine({.hash_mb = 4});
    for (const int depth : {3, 7, 15, 5}) {
        engine.think(Game(), {.depth = depth});
        engine.new_game();
        CHECK(engine.think(Game(), {.depth = 9}).nodes == fresh);
        engine.new_game();
    }
}

TEST_CASE("threads beyond the cores are left out, with one warning", "[threads]") {
    Engine engine({.hash_mb = 1, .threads = std::min(all_cores() + 2, max_threads)});
    Texts warnings;
    const Listener listener{
        .on_warning = [&](const std::string& text) { warnings.push_back(text); }};
    engine.think(Game(), {.depth = 3}, listener);
    engine.think(Game(), {.depth = 3}, listener);
    CHECK(warnings.size() == (engine.settings().threads > all_cores() ? 1U : 0U));
}

TEST_CASE("several lines are different moves, best first") {
    const Report report = think(Game(), {.depth = 8}, 20);
    std::set<std::string> firsts;
    for (const Line& line : report.lines) {
        firsts.insert(format_move(english_variant(), line.moves.at(0)));
    }
    CHECK(firsts.size() == 7);
    CHECK(std::is_sorted(report.lines.begin(), report.lines.end(),
                         [](const Line& a, const Line& b) { return a.score > b.score; }));
}

TEST_CASE("the search keeps to the moves that it is given") {
    const Game game;
    CHECK(best_of(game, think(game, {.depth = 6, .only_moves = {parse_move(game, "12-16")}})) ==
          "12-16");
    CHECK_THROWS_AS(think(game, {.depth = 6, .only_moves = {Move{{1, 5}, {}}}}), Error);
}

TEST_CASE("a forced move is played at once, unless it is being analysed") {
    Game game;
    play_moves(game, "11-15 22-18");
    CHECK(think(game, {.depth = 12, .move_time = 1h}).depth < 12);
    CHECK(think(game, {.depth = 12, .move_time = 1h, .analysis = true}).depth == 12);
}

TEST_CASE("in every variant the lines are legal, and the engine beats random moves") {
    Random random(1);
    for (const Variant& variant : all_variants()) {
        CAPTURE(variant.name);
        Engine engine({.hash_mb = 1, .endgame_pieces = 3});
        Game game(variant);
        while (!game.result()) {
            if (game.turn() == Side::white) {
                const Report report = engine.think(game, {.nodes = 3000});
                after_line(game, report.lines.at(0));
                game.play(report.best_move().value());
            } else {
                game.play(Move(random.pick(game.legal_moves())));
            }
        }
        CHECK(game.result().value().winner == Side::white);
    }
}

TEST_CASE("options are set by name in any case, and a bad value names the option") {
    EngineSettings settings;
    set_option(settings, "multipv", "3");
    set_option(settings, "LEVEL", "Club");
    CHECK(settings.lines == 3);
    CHECK(settings.level == Level::club);
    CHECK_THROWS_WITH(set_option(settings, "Threads", "0"), ContainsSubstring("Threads"));
    CHECK_THROWS_WITH(set_option(settings, "Ponder", "yes"), ContainsSubstring("true or false"));
    CHECK_THROWS_WITH(set_option(settings, "Colour", "red"), ContainsSubstring("Colour"));
}

TEST_CASE("several threads find the same win", "[threads]") {
    const Game game = game_from("W:W19,27,31:B5,12,17");
    Engine engine({.hash_mb = 1, .threads = 3});
    CHECK(best_of(game, engine.think(game, {.depth = 16})) == "19-16");
    const Report opening = engine.think(Game(), {.depth = 12});
    CHECK(after_line(Game(), opening.lines.at(0)).plies() > 0);
}

TEST_CASE("an infinite or pondering search answers only when told", "[threads]") {
    const bool ponder = GENERATE(false, true);
    // The win is found at once, which leaves the search nothing to do but wait.
    const Game game = game_from("B:W14,23:B9");
    Engine engine({.hash_mb = 1, .threads = 2});
    std::promise<Report> answer;
    auto answered = answer.get_future();
    engine.start(game, {.move_time = 1ms, .infinite = !ponder, .ponder = ponder}, {},
                 [&](const Report& report) { answer.set_value(report); });
    CHECK(answered.wait_for(50ms) == std::future_status::timeout);
    ponder ? engine.ponder_hit() : engine.stop();
    CHECK(best_of(game, answered.get()) == "9x18x27");
    engine.wait();
}

TEST_CASE("two engines in one process do not disturb each other", "[threads]") {
    const auto nodes = [] { return think(Game(), {.depth = 10}).nodes; };
    auto other = std::async(std::launch::async, nodes);
    const auto own = nodes();
    CHECK(own == other.get());
}

TEST_CASE("an extra king wins, though the databases do not reach so far") {
    const char* fen = GENERATE("B:WK28,K32:BK1,K2,K3", "B:WK27,K32:BK5,K10,K12",
                               "W:WK29,K30,K31:BK1,K28", "W:WK21,K26,K32:BK1,K5",
                               "B:WK27,K28,K32:BK1,K2,K3,K4", "W:WK22,K25,K30,K31:BK1,K6,K9");
    CAPTURE(fen);
    Game game = game_from(fen);
    const Side hunter = game.turn();
    Engine engine({.hash_mb = 1, .endgame_path = "none"});
    while (!game.result()) {
        game.play(engine.think(game, {.nodes = 20'000}).best_move().value());
    }
    CHECK(game.result()->outcome_for(hunter) == Outcome::win);
}

TEST_CASE("a tuning option changes the search, and its own value changes nothing") {
    const auto nodes_with = [](const EngineSettings& settings) {
        return Engine(settings).think(Game(english_variant()), {.depth = 9}).nodes;
    };
    EngineSettings settings{.hash_mb = 1};
    const std::uint64_t usual = nodes_with(settings);
    const auto options = tuning_options();
    for (const EngineOption& option : options) {
        option.set(settings, option.default_value);
    }
    CHECK(nodes_with(settings) == usual);
    const auto reduction =
        std::find_if(options.begin(), options.end(),
                     [](const EngineOption& option) { return option.name == "ReductionBase"; });
    REQUIRE(reduction != options.end());
    reduction->set(settings, std::to_string(reduction->min));
    CHECK(nodes_with(settings) > usual);
    CHECK_THROWS_WITH(reduction->set(settings, "99999"), ContainsSubstring("ReductionBase"));
}

TEST_CASE("with optional captures the search takes a free piece, and declines a poisoned one") {
    Engine engine({.hash_mb = 1, .endgame_pieces = 0});
    const auto best = [&](const char* fen, int depth) {
        const Game game = game_from(fen, "english+optional-captures");
        return format_move(game.variant(),
                           engine.think(game, {.depth = depth}).best_move().value());
    };
    CHECK(best("B:W18,30,31,32:B14,1,2,3", 1) == "14x23");
    // The capture ends on 27, where 32 takes Black's last piece.
    CHECK(best("B:W14,23,32:B9", 2) == "9-13");
    // The search stops at once here, so only quiescence can see that 14-18 hangs a man.
    const Game game = game_from("B:W23,27,31:B14,1,2", "english+optional-captures");
    const Limits hanging{.depth = 1, .only_moves = {parse_move(game, "14-18")}};
    CHECK(engine.think(game, hanging).lines.at(0).score < -50);
}
