#include <fstream>

#include "crownhead/notation/move_text.hpp"
#include "solving.hpp"
#include "support/catch.hpp"
#include "support/scratch_folder.hpp"

using namespace crownhead;
using namespace crownhead::solve;

namespace {

using test::game_from;

std::string keys_of(const Solution& solution) {
    return format_moves(solution.game.variant(), solution.keys());
}

Solution solve_fen(std::string_view fen, int pieces, std::string_view variant = "english") {
    Resources resources;
    return solve_game(game_from(fen, variant), settings_with(pieces), resources).solution;
}

/// The solver knows fewer pieces than `truth` does, and every verdict must be the same.
void check_against(const endgame::Database& truth, const Game& game, const EngineSettings& settings,
                   Resources& resources) {
    CAPTURE(game.variant().name, test::fen_of(game));
    const auto known = endgame::probe(truth, game).value();
    const auto [solution, proof] = solve_game(game, settings, resources, true);
    REQUIRE(solution.bounds.outcome());
    CHECK(solution.bounds.outcome() == known.outcome);
    CHECK(solution.undecided().empty());
    const auto keys = solution.keys();
    for (const endgame::MoveValue& value : game.result() ? decltype(known.moves)() : known.moves) {
        const bool is_key =
            std::ranges::any_of(keys, [&](const Move& key) { return key.same_effect(value.move); });
        CHECK(is_key ==
              (known.outcome != Outcome::loss && value.outcome_in_game() == known.outcome));
    }
    Game played = game;
    for (const Move& move : solution.line) {
        played.play(move);
        const Outcome outcome = endgame::outcome_under_rules(truth, played).value();
        CHECK((played.turn() == game.turn() ? outcome : opposite(outcome)) == known.outcome);
    }
    const Proof read = parse_proof(format_proof(proof.value()), "it");
    CHECK(read.bounds().outcome() == known.outcome);
    CHECK_NOTHROW(check_proof(read, *resources.database(game.variant(), settings), 1));
}

}  // namespace

TEST_CASE("a shot is proven with its only key", "[long]") {
    const Solution solution = solve_fen("W:W19,27,31:B5,12,17", 4);
    CHECK(solution.bounds.outcome() == Outcome::win);
    CHECK(keys_of(solution) == "19-16");
    CHECK(solution.undecided().empty());
    CHECK(format_moves(english_variant(), solution.line).starts_with("19-16 12x19 27-23"));
}

TEST_CASE("verdicts, keys, lines and proofs agree with larger databases") {
    Resources resources;
    Random random(21);
    const endgame::Database truth(english_variant());
    const auto held = resources.database(english_variant(), settings_with(2));
    for (int i = 0; i < 6; ++i) {
        check_against(truth, random_even_game(english_variant(), 3 + i % 2, random),
                      settings_with(2), resources);
    }
}

TEST_CASE("the same holds under the rules of every game", "[long]") {
    Resources resources;
    Random random(22);
    std::vector<Variant> variants(all_variants().begin(), all_variants().end());
    // These two have no corners, and a search alone takes long on the full board.
    std::replace(variants.begin(), variants.end(), make_variant("turkish"),
                 make_variant("turkish", 5));
    variants.push_back(make_variant("english", 6, 0, "optional-captures"));
    for (const Variant& variant : variants) {
        if (endgame::is_supported(variant)) {
            const endgame::Database truth(variant, "", 3);
            const auto held = resources.database(variant, settings_with(2));
            for (int i = 0; i < 3; ++i) {
                check_against(truth, random_even_game(variant, 3, random), settings_with(2),
                              resources);
            }
        }
    }
}

TEST_CASE("no verdict from six pieces differs from the databases of eight", "[.][large]") {
    const char* folder = std::getenv("CROWNHEAD_TEST_ENDGAMES");  // NOLINT(concurrency-mt-unsafe)
    REQUIRE(folder != nullptr);
    const endgame::Database truth(english_variant(), folder);
    REQUIRE(truth.pieces() == 8);
    Resources resources;
    Solver solver(english_variant(),
                  {.hash_mb = 2048, .threads = 2, .endgame_path = folder, .endgame_pieces = 6},
                  resources);
    Random random(8);
    std::array<int, 3> decided{};
    int bounded = 0;
    for (int i = 0; i < 4000; ++i) {
        const Game game = random_even_game(english_variant(), 7 + i % 2, random);
        solver.forget();
        // The larger limit is enough for corners.
        solver.start(game.position(), {.nodes = i % 49 == 0 ? 3'000'000 : 12'000});
        const Question whole;
        solver.decide({&whole, 1});
        const Bounds bounds = solver.bounds();
        const Outcome known = truth.outcome(game.position()).value();
        CAPTURE(test::fen_of(game));
        CHECK((bounds.least <= known && known <= bounds.most &&
               bounds.theory().value_or(known) == known));
        (bounds.outcome() ? decided.at(static_cast<int>(known)) : bounded) +=
            bounds != Bounds{} ? 1 : 0;
    }
    WARN("lost " << decided[0] << ", drawn " << decided[1] << ", won " << decided[2]
                 << ", only bounded " << bounded);
}

TEST_CASE("a board too large for databases is solved by search alone") {
    Resources resources;
    const auto [solution, proof] = solve_game(game_from("W:W33,39,45:B15,27", "canadian"),
                                              settings_with(0), resources, true, 20'000);
    CHECK(solution.bounds.outcome() == Outcome::win);
    CHECK_NOTHROW(check_proof(proof.value(), endgame::Database(solution.game.variant()), 1));
}

TEST_CASE("a win that the count of kings' moves is too short for is a draw", "[long]") {
    // From here the capture takes a known number of plies, which the databases give.
    const std::string fen = "W:WK14,K15:BK1";
    const endgame::Database truth(english_variant());
    const int distance = endgame::probe(truth, game_from(fen)).value().distance.value();
    REQUIRE(distance > 5);
    for (const int pieces : {0, 4}) {
        for (const int spare : {0, -1}) {
            CAPTURE(pieces, spare);
            Resources resources;
            const Game game = game_from(fen + ":H" + std::to_string(80 - distance - spare));
            const auto [solution, proof] = solve_game(game, settings_with(pieces), resources, true);
            CHECK(solution.bounds.outcome() == (spare == 0 ? Outcome::win : Outcome::draw));
            CHECK_NOTHROW(check_proof(
                proof.value(), *resources.database(game.variant(), settings_with(pieces)), 1));
        }
    }
}

TEST_CASE("a counted ending decides what theory cannot", "[long]") {
    CHECK(solve_fen("W:WKa1,Kc1,Ke1:BKb8", 4, "russian").bounds.outcome() == Outcome::win);
    const Bounds late = solve_fen("W:WKa1,Kc1,Ke1:BKb8:H26", 4, "russian").bounds;
    CHECK(late.in_theory == Outcome::win);
    CHECK(late.outcome() == Outcome::draw);
}

TEST_CASE("a win in theory can be asked for, and is never given as the outcome") {
    Resources resources;
    const auto in_theory = [&](std::string_view fen) {
        const Game game = game_from(fen, "russian");
        Solver solver(game.variant(), settings_with(4), resources);
        solver.start(game.position(), {.in_theory = true});
        return solve_outcome(solver, 1);
    };
    const Solution early = in_theory("W:WKa1,Kc1,Ke1:BKb8");
    CHECK(early.bounds == Bounds{Outcome::draw, Outcome::win, Outcome::win});
    CHECK_FALSE(early.keys().empty());
    // So near the end of the count, the true outcome is found on the way.
    CHECK(in_theory("W:WKa1,Kc1,Ke1:BKb8:H26").bounds ==
          Bounds{Outcome::draw, Outcome::draw, Outcome::win});
}

TEST_CASE("at its limit the solver gives only what it has established") {
    Resources resources;
    const Solution start = solve_game(Game(), settings_with(4), resources, false, 2000).solution;
    CHECK(start.bounds == Bounds{});
    CHECK(start.keys().empty());
    CHECK(start.line.empty());

    // Black can give a piece back at once, but a win would take far longer.
    const Solution ahead =
        solve_game(game_from("B:WK14,K22:B5,K13,K21"), settings_with(4), resources, false, 3000)
            .solution;
    CHECK(ahead.bounds == Bounds{.least = Outcome::draw});
}

TEST_CASE("a game that is over needs no search") {
    CHECK(solve_fen("W:W29:B22,25", 0).bounds.outcome() == Outcome::loss);
    CHECK(solve_fen("W:W29:B22,25", 0, "giveaway").bounds.outcome() == Outcome::win);
    CHECK(solve_fen("W:WK1,K2:BK32:H80", 0).bounds.outcome() == Outcome::draw);
}

TEST_CASE("threads share the searches and the corners", "[threads]") {
    Resources resources;
    const endgame::Database truth(english_variant());
    for (const char* fen : {"W:WK15,20:B12,K28", "B:W12,K15:B4,K24"}) {
        check_against(truth, game_from(fen), settings_with(2, 3), resources);
    }
}

TEST_CASE("saved work spares a second run its search") {
    const test::ScratchFolder folder;
    const std::string path = folder.path() + "/work";
    const Game game = game_from("W:WK15,20:B12,K28");
    std::vector<std::string> warnings;
    const auto run = [&](const Game& root, std::uint64_t nodes) {
        Resources resources;
        Solver solver(root.variant(), settings_with(2), resources);
        solver.start(root.position(), {.nodes = nodes},
                     {.on_warning = [&](const std::string& text) { warnings.push_back(text); }});
        solver.resume_from(path);
        const Question whole;
        solver.decide({&whole, 1});
        solver.save(false);
        return solver.bounds().outcome();
    };
    CHECK(run(game, 1) == std::nullopt);
    CHECK(run(game, 100'000'000) == Outcome::win);
    CHECK(run(game, 1) == Outcome::win);
    CHECK(warnings.empty());

    std::filesystem::resize_file(path, 100);
    CHECK(run(game, 1) == std::nullopt);
    REQUIRE(warnings.size() == 1);
    CHECK_THAT(warnings[0], Catch::Contains("cut short"));

    std::ofstream(path) << "somebody's notes\n";
    CHECK_THROWS_WITH(run(game, 1), Catch::Contains("is not a Crownhead solving file"));
}
