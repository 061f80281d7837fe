#include <set>

#include "crownhead/engine/engine.hpp"
#include "crownhead/engine/options.hpp"
#include "crownhead/notation/move_text.hpp"
#include "support/catch.hpp"
#include "support/support.hpp"

using namespace crownhead;
using namespace crownhead::test;

namespace {

EngineSettings at_skill(int skill, std::uint64_t seed) {
    return {.skill = skill, .seed = seed, .hash_mb = 1, .endgame_path = "none"};
}

/// The moves that a skill plays under many seeds.
std::set<std::string> choices_of(int skill, const Game& game, int seeds) {
    std::set<std::string> moves;
    Engine engine(at_skill(skill, 1));
    for (int seed = 1; seed <= seeds; ++seed) {
        engine.configure(at_skill(skill, seed));
        moves.insert(format_move(game.variant(), engine.think(game, {}).best_move().value()));
    }
    return moves;
}

}  // namespace

TEST_CASE("the lowest skill varies its play, but never throws a man away") {
    Game game;
    play_moves(game, "11-15 23-19");
    const auto moves = choices_of(1, game, 60);
    CHECK(moves.size() >= 3);
    // Either would be taken for nothing.
    CHECK(!moves.contains("12-16"));
    game = game_from("B:W22,23,30,31,32:B1,2,3,4,14");
    CHECK(!choices_of(1, game, 60).contains("14-17"));
}

TEST_CASE("a low skill walks into a deep shot that a high one sees") {
    const Game game = game_from("B:W19,27,31:B1,12,17");
    CHECK(choices_of(1, game, 40).contains("1-5"));
    CHECK(!choices_of(14, game, 10).contains("1-5"));
}

TEST_CASE("a skill repeats under a seed, whatever was searched before") {
    Game game;
    play_moves(game, "9-13 22-18");
    Engine engine(at_skill(8, 5));
    const Report first = engine.think(game, {});
    engine.configure(at_skill(max_skill, 5));
    engine.think(game, {.nodes = 50'000});
    engine.configure(at_skill(8, 5));
    const Report second = engine.think(game, {});
    CHECK(second.nodes == first.nodes);
    CHECK(second.best_move() == first.best_move());
    CHECK(second.lines.size() == 1);
}

TEST_CASE("a skill keeps the host's limits, on any board") {
    Engine engine(at_skill(19, 1));
    const Game game(make_variant("canadian"));
    CHECK(engine.think(game, {.depth = 2}).depth == 2);
    CHECK(engine.think(game, {.nodes = 500}).nodes <= 500);
    int reports = 0;
    const Listener impatient{[&](const Report&) { ++reports; }, [] { return true; }};
    CHECK(engine.think(game, {}, impatient).nodes < 5000);
    CHECK(reports == 1);
    EngineSettings settings;
    CHECK_THROWS_WITH(set_option(settings, "skill", "21"), ContainsSubstring("Skill"));
}
