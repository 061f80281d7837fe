#include <map>
#include <random>
#include <sstream>

#include "crownhead/base/error.hpp"
#include "crownhead/base/parallel.hpp"
#include "crownhead/endgame/advice.hpp"
#include "crownhead/endgame/build.hpp"
#include "crownhead/engine/engine.hpp"
#include "crownhead/notation/move_text.hpp"
#include "format/side_index.hpp"
#include "games.hpp"
#include "support/catch.hpp"
#include "support/support.hpp"
#include "temporary_folder.hpp"

using namespace crownhead;
using namespace crownhead::endgame;
using namespace crownhead::test;

namespace {

const Database& built_in() {
    static const Database database(english_variant());
    return database;
}

/// The databases ignore the draw rules, so such variants have the same values.
bool same_theory(const Variant& one, Variant other) {
    other.rules.draws = one.rules.draws;
    return one.rules == other.rules && one.board == other.board;
}

std::string text_of(const Move& move) { return format_move(english_variant(), move); }

Outcome play_out(Game game, Engine& first, Engine& second, const Limits& limits) {
    while (!game.result()) {
        Engine& engine = game.plies() % 2 == 0 ? first : second;
        game.play(engine.think(game, limits).best_move().value());
    }
    return game.result().value().outcome_for(game.start().turn);
}

/// `plies` of kings' moves that bring no position back twice, and end with `last`.
Game after_wandering(const Game& last, int plies) {
    // A king's move can be played backwards: walk away from the end, with the turns swapped.
    Position turned = last.position();
    turned.turn = opponent(turned.turn);
    for (Random random(1);;) {
        Game walk(last.variant(), turned);
        while (walk.plies() < plies && !walk.result() && walk.king_move_plies() == walk.plies()) {
            walk.play(Move(random.pick(walk.legal_moves())));
        }
        if (walk.king_move_plies() < plies) {
            continue;
        }
        Position start = walk.position().without_counters();
        start.turn = opponent(start.turn);
        Game game(last.variant(), start);
        // NOLINTNEXTLINE(modernize-loop-convert): Clang 14 cannot compile std::views::reverse.
        for (auto step = walk.moves().rbegin(); step != walk.moves().rend(); ++step) {
            const Move back{{step->path[1], step->path[0]}, {}};
            if (game.result() || std::ranges::count(game.legal_moves(), back) == 0) {
                break;
            }
            game.play(back);
        }
        if (game.plies() == plies && !game.result()) {
            return game;
        }
    }
}

}  // namespace

TEST_CASE("the slices hold the published number of placements") {
    // Chinook's counts, which include the placements in which one side has nothing.
    const auto [pieces, published] = GENERATE(table<int, std::uint64_t>(
        {{2, 6'972}, {4, 7'092'774}, {6, 2'503'611'964}, {8, 406'309'208'481}}));
    std::uint64_t counted = 0;
    for (int men = 0; men <= pieces; ++men) {
        counted += 2 * choose(28, men) * choose(32 - men, pieces - men);
    }
    for (const Slice& slice : slices_up_to(english_variant(), pieces)) {
        counted += slice.pieces() == pieces ? count_positions(english_variant(), slice) : 0;
    }
    CHECK(counted == published);
}

TEST_CASE("the built-in endings are complete, and as long as published") {
    std::map<std::string, int> longest;
    for (const SliceSummary& summary : built_in().slices()) {
        std::uint64_t positions = 0;
        for (int turn = 0; turn < summary.slice.turns(); ++turn) {
            const auto [losses, draws, wins] = summary.tallies[turn];
            positions += losses + draws + wins;
        }
        CHECK(positions == count_positions(english_variant(), summary.slice));
        longest[summary.slice.name()] = summary.longest;
    }
    CHECK(longest.size() == slices_up_to(english_variant(), built_in_pieces).size());
    CHECK(longest["0m2k-0m1k"] == 34);
    CHECK(longest["0m3k-0m1k"] == 13);
    CHECK(longest["0m2k-0m2k"] == 19);
}

TEST_CASE("each built-in outcome and distance follows from the game's moves") {
    Random random(1);
    for (int i = 0; i < 300; ++i) {
        Game game = random_game(english_variant(), built_in_pieces, random);
        CAPTURE(fen_of(game));
        const auto outcome = built_in().outcome(game.position());
        REQUIRE(outcome == outcome_by_moves(built_in(), game));
        REQUIRE(outcome == built_in().outcome(with_colours_swapped(game.variant(), game.start())));
        if (outcome == Outcome::draw || game.result()) {
            continue;
        }
        const int distance = probe(built_in(), game).value().moves.at(0).distance.value();
        do {
            game.play(probe(built_in(), game).value().moves.at(0).move);
        } while (game.king_move_plies() > 0 && !game.result());
        REQUIRE(game.plies() == distance);
    }
}

TEST_CASE("every variant's databases verify, and agree with its games", "[long]") {
    std::vector<std::pair<Variant, int>> cases = {{make_variant("international"), 2},
                                                  {make_variant("russian"), 3},
                                                  {make_variant("english", 7), 3}};
    for (const Variant& variant : all_variants()) {
        const Variant small = make_variant(variant.name, 6, 1);
        const auto is_covered = [&](const auto& known) { return same_theory(known.first, small); };
        if (is_supported(small) && std::none_of(cases.begin(), cases.end(), is_covered)) {
            cases.emplace_back(small, 4);
        }
    }
    for (const Variant& variant : house_variants(5)) {
        cases.emplace_back(variant, variant.board.is_orthogonal() ? 3 : 4);
    }
    Random random(2);
    for (const auto& [variant, pieces] : cases) {
        CAPTURE(stored_name(variant), variant.board.size());
        const Folder folder(variant, pieces);
        CHECK(folder.problems(variant).empty());
        const Database database(variant, folder.settings.folder);
        for (int i = 0; i < 100; ++i) {
            const Game game = random_game(variant, pieces, random);
            REQUIRE(database.outcome(game.position()) == outcome_by_moves(database, game));
        }
        CHECK(database.take_warnings().empty());
    }
}

TEST_CASE("databases that were built for other rules are not used") {
    const Folder folder(make_variant("english", 6), 5);
    const Variant optional = make_variant("english", 6, 0, "optional-captures");
    const Database database(optional, folder.settings.folder);
    CHECK(database.pieces() == built_in_pieces);
    CHECK_THAT(database.take_warnings().at(0),
               ContainsSubstring("no english with optional-captures"));

    // The built-in endings are for compulsory capture too.
    const Database usual(english_variant());
    const Database own(make_variant("english", 0, 0, "optional-captures"));
    Random random(4);
    int differences = 0;
    for (int i = 0; i < 300; ++i) {
        const Game game = random_game(own.variant(), 4, random);
        REQUIRE(own.outcome(game.position()) == outcome_by_moves(own, game));
        differences += own.outcome(game.position()) != usual.outcome(game.position()) ? 1 : 0;
    }
    CHECK(differences > 0);
}

TEST_CASE("a setting names a folder as people type it") {
    for (const char* off : {"", "none", " OFF ", "<empty>", "auto"}) {
        CHECK(resolve_folder(off).empty());
    }
    CHECK(resolve_folder(" \"my endings\" ") == "my endings");
}

TEST_CASE("the engine takes the nearest win, the farthest loss and the trickiest draw") {
    Engine engine({.hash_mb = 1});
    Random random(3);
    for (int i = 0; i < 300; ++i) {
        Game game = random_game(english_variant(), built_in_pieces, random);
        if (game.result()) {
            continue;
        }
        CAPTURE(fen_of(game));
        const std::vector<MoveValue> values = probe(built_in(), game).value().moves;
        const Line line = engine.think(game, {.depth = 1}).lines.at(0);
        const MoveValue chosen = *std::ranges::find(values, line.moves.at(0), &MoveValue::move);
        REQUIRE(line.outcome == built_in().outcome(game.position()));
        REQUIRE(chosen.outcome == line.outcome);
        // A counted end to the game comes before a distance to conversion.
        for (const MoveValue& other : values) {
            if (other.outcome == chosen.outcome && !has_distance(line.score)) {
                CHECK(chosen.losing_replies >= other.losing_replies);
                CHECK((chosen.outcome == Outcome::win ? chosen.distance <= other.distance
                                                      : chosen.distance >= other.distance));
            }
        }
    }
}

TEST_CASE("a draw is reported as proven, with a line that keeps it") {
    Game game = game_from("W:WK11,K18:BK15,K26");
    const Line line =
        Engine({.hash_mb = 1}).think(game, {.depth = 5, .analysis = true}).lines.at(0);
    CHECK(line.outcome == Outcome::draw);
    CHECK(line.moves.size() > 10);
    for (const Move& move : line.moves) {
        game.play(move);
        CHECK(built_in().outcome(game.position()) == Outcome::draw);
    }
}

TEST_CASE("First Position is won against the best defence, with no search to speak of") {
    const Game game = game_from("W:WK15,20:B12,K28");
    CHECK(text_of(probe(built_in(), game).value().moves.at(0).move) == "15-19");
    Engine engine({.hash_mb = 1});
    CHECK(play_out(game, engine, engine, {.depth = 1}) == Outcome::win);
}

TEST_CASE("a probe answers for a finished game, and not beyond the databases") {
    const ProbeResult blocked = probe(built_in(), game_from("B:W32:B28")).value();
    CHECK(blocked.outcome == Outcome::loss);
    CHECK(blocked.distance == 0);
    CHECK(blocked.moves.empty());
    CHECK_FALSE(probe(built_in(), game_from("W:W29,30,31:B1,2")));
    CHECK_FALSE(probe(built_in(), Game()));
}

TEST_CASE("a win is claimed exactly while the 40-move rule leaves time for it") {
    const Game fresh = game_from("W:WK29,K30:BK1");
    const int distance = probe(built_in(), fresh).value().moves.at(0).distance.value();
    Engine engine({.hash_mb = 1});
    const Game in_time = after_wandering(fresh, 80 - distance);
    CHECK(engine.think(in_time, {.depth = 1}).lines.at(0).outcome == Outcome::win);
    const Game late = after_wandering(fresh, 81 - distance);
    CHECK(engine.think(late, {.depth = 1}).lines.at(0).outcome == Outcome::draw);
    CHECK(probe(built_in(), late).value().moves.at(0).drawn_by_rule);
}

TEST_CASE("a conversion into an ending that outlasts the count is no win") {
    Variant hasty = english_variant();
    hasty.rules.draws.king_moves = 5;
    const Folder folder(hasty, 3);
    const Database database(hasty, folder.settings.folder);
    const Game game(hasty, game_from("W:WK29,5:BK32").position());
    const std::vector<MoveValue> values = probe(database, game).value().moves;
    const auto crowning = std::ranges::find(values, parse_move(game, "5-1"), &MoveValue::move);
    CHECK(crowning->outcome == Outcome::win);
    CHECK(crowning->drawn_by_rule);
}

TEST_CASE("without distances, the search still makes progress") {
    const Variant variant = make_variant("italian");
    const Folder outcomes(variant, 3, 0);
    const Folder both(variant, 3);
    Engine attacker({.hash_mb = 1, .endgame_path = outcomes.settings.folder});
    Engine defender({.hash_mb = 1, .endgame_path = both.settings.folder});
    const Database database(variant, outcomes.settings.folder);
    Random random(4);
    for (int won = 0; won < 8;) {
        const Game game = random_game(variant, 3, random);
        if (database.outcome(game.position()) == Outcome::win) {
            CAPTURE(fen_of(game));
            CHECK(play_out(game, attacker, defender, {.nodes = 20'000}) == Outcome::win);
            ++won;
        }
    }
}

TEST_CASE("the search proves a win by exchanging into the databases, unless they are off") {
    const Game game = game_from("W:WK22,K23,K24:BK31,K32");
    const Report with = Engine({.hash_mb = 1}).think(game, {.depth = 16});
    CHECK(with.database_hits > 0);
    CHECK(with.lines.at(0).outcome == Outcome::win);
    const Report without = Engine({.hash_mb = 1, .endgame_pieces = 0}).think(game, {.depth = 8});
    CHECK(without.database_hits == 0);
}

TEST_CASE("threads build the same files as one, and probe them together", "[threads]") {
    const Variant variant = make_variant("english", 6);
    const Folder folder(variant, 5, max_pieces, 3);
    CHECK((folder.contents() == Folder(variant, 5).contents()));

    // Files of 5 pieces are checked by whichever thread needs them first.
    const Database database(variant, folder.settings.folder);
    std::vector<char> agrees(400);
    for_each_index(agrees.size(), 3, [&](std::size_t i, int /*thread*/) {
        Random random(i);
        const Game game = random_game(variant, 5, random);
        agrees[i] = database.outcome(game.position()) == outcome_by_moves(database, game) ? 1 : 0;
    });
    CHECK(std::ranges::count(agrees, 0) == 0);
}
