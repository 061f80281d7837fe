#include <atomic>
#include <filesystem>
#include <thread>

#include "crownhead/base/atomic_file.hpp"
#include "crownhead/base/parallel.hpp"
#include "crownhead/endgame/advice.hpp"
#include "crownhead/endgame/lookup.hpp"
#include "crownhead/endgame/quick_build.hpp"
#include "crownhead/engine/engine.hpp"
#include "crownhead/notation/fen.hpp"
#include "games.hpp"
#include "probe/loader.hpp"
#include "solver/small_endings.hpp"
#include "support/catch.hpp"
#include "support/support.hpp"
#include "temporary_folder.hpp"

using namespace crownhead;
using namespace crownhead::endgame;
using namespace crownhead::test;

TEST_CASE("every variant of up to 10x10 knows four pieces with no files", "[long]") {
    Random random(5);
    for (const Variant& variant : all_variants()) {
        CAPTURE(variant.name);
        const Database database(variant);
        REQUIRE(database.pieces() == (variant.board.size() <= 10 ? 4 : 0));
        // Frysk! has the same endings as Frisian, which take the longest to solve.
        const int pieces = variant.name == "frysk" ? 3 : 4;
        for (int i = 0; i < 100 && database.pieces() != 0; ++i) {
            const Game game = random_game(variant, pieces, random);
            REQUIRE(database.outcome(game.position()) == outcome_by_moves(database, game));
        }
    }
}

TEST_CASE("three kings only draw in International, and win by Petrov's triangle in Russian") {
    Engine engine({.hash_mb = 1});
    const Limits quick{.depth = 1, .analysis = true};
    const auto outcome = [&](const Game& game) {
        return engine.think(game, quick).lines.at(0).outcome;
    };
    CHECK(outcome(game_from("W:WK46,K47,K48:BK3", "international")) == Outcome::draw);
    CHECK(outcome(game_from("W:WKa1,Kc1,Ke1:BKb8", "russian")) == Outcome::win);
}

TEST_CASE("Breakthrough on 8x8 has the published wins and losses") {
    // Gerard Taille's counts on the World Draughts Forum, of the positions with no capture to make.
    const auto [men, wins, losses] =
        GENERATE(table<int, int, int>({{1, 388, 306}, {2, 56'410, 33'269}}));
    const Variant variant = make_variant("breakthrough", 8);
    const Database database(variant);
    const Lookup lookup(database);
    const Geometry geometry(variant);
    const std::vector<Bits64> armies = Geometry::sets(geometry.squares & ~geometry.crown_row, men);
    std::array<int, 3> counts{};
    for (const Bits64 mover : armies) {
        for (const Bits64 waiter : armies) {
            const BitBoard board = geometry.board({mover}, {waiter});
            if ((board.mine & board.theirs) == 0 && !lookup.generator().must_capture(board)) {
                ++counts[static_cast<int>(lookup.outcome(board).value())];
            }
        }
    }
    CHECK(counts == std::array{losses, 0, wins});
}

TEST_CASE("a Frisian king's run is part of what the databases know") {
    const Variant variant = make_variant("frisian", 6);
    const Database database(variant);
    Random random(6);
    int decided_by_run = 0;
    for (int i = 0; i < 2000; ++i) {
        Position position = random_position(variant, Slice::of({1, 1}, {0, 1}), random);
        const Outcome fresh = database.outcome(position).value();
        for (Square square = 1; square <= variant.board.square_count(); ++square) {
            if (position[square] == king_of(position.turn) && position.count(position.turn) == 2) {
                position.counters.runs[index(position.turn)] = {static_cast<std::uint8_t>(square),
                                                                3};
            }
        }
        const Game game(variant, position);
        const Outcome resting = database.outcome(game.position()).value();
        REQUIRE(resting == outcome_by_moves(database, game));
        REQUIRE(resting <= fresh);
        decided_by_run += resting != fresh ? 1 : 0;
    }
    CHECK(decided_by_run > 20);
}

TEST_CASE("a probe with no patience does not wait for a slice, and gets it later", "[threads]") {
    const Variant variant = make_variant("italian", 6);
    const Database database(variant);
    const Lookup impatient(database, Patience::none());
    const Position position = parse_fen(variant, "W:W16,17:B2,3");
    const BitBoard board = impatient.generator().board_of(position);
    CHECK_FALSE(impatient.outcome(board));
    std::vector<std::optional<Outcome>> found(3);
    for_each_index(found.size(), 3, [&](std::size_t i, int /*thread*/) {
        while (!(found[i] = impatient.outcome(board))) {
            std::this_thread::yield();
        }
    });
    CHECK(found == std::vector(3, Database(variant).outcome(position)));
}

TEST_CASE("the loader serves whoever waits first, and gives up its work when it ends",
          "[threads]") {
    Loader::Job endless;
    Loader::Job quick;
    std::atomic<int> steps = 0;
    endless.step = [&](const auto& /*should_stop*/) { return ++steps < 0; };
    quick.step = [](const auto& /*should_stop*/) { return true; };
    Loader loader([] {});
    CHECK_FALSE(loader.wait_for(endless, Patience::none()));
    CHECK_FALSE(loader.wait_for(endless, {[&] { return steps > 10; }}));
    CHECK(loader.wait_for(quick, {}));
}

TEST_CASE("solved endings are cached, and a damaged cache is solved again") {
    const Variant variant = make_variant("pool", 6);
    const Slice slice = Slice::of({1, 1}, {0, 1});
    const ScratchFolder folder;
    SmallEndings first(variant, folder.path());
    CHECK_FALSE(first.solve(slice, [] { return true; }));
    REQUIRE(first.solve(slice));
    const auto cached = folder.contents();
    CHECK(cached.at("pool-6x6-1m1k-0m1k.wld") == first.bytes(slice, FileKind::outcomes));

    // Only solving asks whether to stop.
    CHECK(SmallEndings(variant, folder.path()).solve(slice, [] { return true; }));
    write_file_atomically(folder.path("pool-6x6-0m2k-0m1k.wld"), "damaged");
    CHECK(SmallEndings(variant, folder.path()).solve(slice));
    CHECK((folder.contents() == cached));
}

TEST_CASE("a build is suggested only where it is short and would add the position") {
    const auto suggestion = [](const char* fen, const char* variant) {
        return quick_build_for(Database(make_variant(variant)), game_from(fen, variant).position());
    };
    CHECK(suggestion("B:WK8,12,13:BK1,3,6", "english") == 6);
    CHECK(suggestion("W:WK46,K47,K48,K49:BK3", "international") == 5);
    CHECK_FALSE(suggestion("W:WK15,20:B12,K28", "english"));
    CHECK_FALSE(suggestion("B:W30,K31,K32:BK20,21,K22,K23", "english"));
    CHECK_FALSE(suggestion("W:WK46,K47,K48,K49:BK3,K4", "international"));
    CHECK_FALSE(suggestion("W:WK67,K68,K69,K70:BK3", "canadian"));

    const Position five = game_from("W:WK22,K23,24:BK31,K32").position();
    CHECK(files_missing_for(Database(english_variant()), five) ==
          std::vector<std::string>{"english-0m3k-0m2k.wld", "english-0m3k-0m2k.dtc",
                                   "english-1m2k-0m2k.wld", "english-1m2k-0m2k.dtc"});
}
