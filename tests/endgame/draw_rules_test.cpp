// What is called proven must hold under the draw rules.

#include "crownhead/base/random.hpp"
#include "crownhead/endgame/advice.hpp"
#include "crownhead/endgame/lookup.hpp"
#include "crownhead/engine/engine.hpp"
#include "crownhead/notation/move_text.hpp"
#include "slow_solver.hpp"
#include "support/catch.hpp"
#include "support/support.hpp"
#include "temporary_folder.hpp"

using namespace crownhead;
using namespace crownhead::endgame;
using namespace crownhead::test;

namespace {

/// With counts short enough to decide endings of a small board.
Variant with_short_counts(Variant variant) {
    variant.rules.draws.king_moves = 3;
    for (EndingRule& rule : variant.rules.draws.endings) {
        rule.moves = rule.moves == 0 ? 0 : rule.moves / 10 + 1;
    }
    return variant;
}

/// The count of kings' moves fresh, and on both sides of the last ply that leaves time.
std::vector<int> boundary_counts(const Variant& variant, const SlowSolver::State& state) {
    const int last =
        2 * variant.rules.draws.king_moves - std::min(state.plies_to_win, state.plies_to_lose);
    if (last <= 0) {
        return last == 0 ? std::vector{1, 0} : std::vector{0};
    }
    return {last + 1, last, 0};
}

/// Holds the prover to the slow solver in every state, and returns how many wins the counts spoil.
int check_prover(const Database& database, const SlowSolver& solver) {
    Prover prover(database, std::vector<BitBoard>(), {});
    const Lookup lookup(database);
    int spoiled = 0;
    for (const SlowSolver::State& state : solver.states()) {
        if (state.edges == 0) {
            continue;
        }
        const Outcome theory = lookup.outcome(state.board).value();
        for (const int plies : boundary_counts(database.variant(), state)) {
            prover.allow(usual_proof_effort);
            const DrawClock clock{static_cast<std::uint16_t>(plies), state.clock.endings};
            const Verdict verdict = theory == Outcome::draw
                                        ? Verdict::drawn
                                        : prover.verdict(state.board, theory, clock);
            const Outcome truth = solver.outcome(state, plies);
            if (verdict == Verdict::unknown ||
                (verdict == Verdict::holds ? theory : Outcome::draw) != truth) {
                FAIL(fen_of(solver.game(state, plies)) << " is a " << outcome_name(truth));
            }
            spoiled += plies == 0 && truth != theory ? 1 : 0;
        }
    }
    return spoiled;
}

/// What the engine reports may be nothing, but never anything else. Returns how often it knew.
int check_engine(const EngineSettings& settings, const Limits& limits, const SlowSolver& solver,
                 int samples) {
    Engine engine(settings);
    Random random(16);
    int proven = 0;
    while (samples > 0) {
        const SlowSolver::State& state = random.pick(solver.states());
        const Game fresh = solver.game(state, 0);
        if (state.edges == 0 || !fresh.legal_moves().front().captured.empty()) {
            continue;
        }
        --samples;
        // The freshest goes first, so that its proofs lie in wait in the hash table.
        std::vector<int> counts = boundary_counts(fresh.variant(), state);
        for (std::reverse(counts.begin(), counts.end()); const int plies : counts) {
            const Game game = solver.game(state, plies);
            const Line line = engine.think(game, limits).lines.at(0);
            CAPTURE(fen_of(game), line.score);
            REQUIRE(line.outcome.value_or(solver.outcome(state, plies)) ==
                    solver.outcome(state, plies));
            REQUIRE(proven_by(line.score).value_or(Outcome::draw) ==
                    line.outcome.value_or(Outcome::draw));
            proven += line.outcome && plies == 0 ? 1 : 0;
        }
    }
    return proven;
}

int check_variant(const Variant& variant, int pieces, int samples) {
    CAPTURE(variant.name, variant.board.size(), pieces);
    const Folder folder(variant, pieces);
    const SlowSolver solver(variant, pieces);
    EngineSettings settings{
        .hash_mb = 1, .endgame_path = folder.settings.folder, .endgame_pieces = pieces};
    CHECK(check_engine(settings, {.depth = 4, .analysis = true}, solver, samples) == samples);
    settings.endgame_pieces = pieces - 1;
    CHECK(check_engine(settings, {.nodes = 1'500, .analysis = true}, solver, samples) > 0);
    return check_prover(Database(variant, folder.settings.folder, pieces), solver);
}

}  // namespace

TEST_CASE("proofs agree with a slow solver on all endings of three pieces on a small board",
          "[long]") {
    for (const Variant& variant : all_variants()) {
        if (variant.rules.king_run_limit == 0) {
            check_variant(make_variant(variant.name, variant.board.min_size()), 3, 20);
        }
    }
    check_variant(make_variant("english", 5, 0, "optional-captures"), 3, 20);
}

TEST_CASE("proofs agree with a slow solver where the five-move rule spoils wins", "[long]") {
    CHECK(check_variant(make_variant("russian", 6), 3, 100) > 0);
}

TEST_CASE("proofs agree with a slow solver where several short counts run at once", "[long]") {
    for (const char* name : {"english", "international", "russian", "spanish", "pool"}) {
        CHECK(check_variant(with_short_counts(make_variant(name, 4)), 4, 60) > 0);
    }
}

TEST_CASE("proofs agree with a slow solver on the real boards", "[.][slow-solver]") {
    for (const Variant& variant : all_variants()) {
        if (is_supported(variant)) {
            WARN(variant.name << ": " << check_variant(variant, 3, 2'000)
                              << " states drawn by rule");
        }
    }
}

TEST_CASE("proofs agree with a slow solver on four pieces and short counts", "[.][slow-solver]") {
    for (const char* name : {"english", "international", "russian", "spanish", "pool"}) {
        WARN(name << " 6x6: " << check_variant(with_short_counts(make_variant(name, 6)), 4, 2'000));
    }
}

TEST_CASE("a win that the five-move rule cuts short is a draw") {
    Game game = game_from("W:Wa7,Kd8:BKh2", "russian");
    const Folder folder(game.variant(), 3);
    const Database database(game.variant(), folder.settings.folder);
    play_moves(game, "d8-a5 h2-g1");
    REQUIRE(database.outcome(game.position()) == Outcome::win);
    CHECK(outcome_under_rules(database, game) == Outcome::draw);
    const ProbeResult probed = probe(database, game).value();
    CHECK(probed.theory == Outcome::win);
    CHECK(probed.outcome == Outcome::draw);
    CHECK(probed.moves.at(0).drawn_by_rule);
    Engine engine({.hash_mb = 1, .endgame_path = folder.settings.folder});
    CHECK(engine.think(game, {.depth = 3}).lines.at(0).outcome == Outcome::draw);
}

TEST_CASE("a win is not called proven when the work to prove it is not allowed") {
    const Game game = game_from("W:WKa1,Kc1,Ke1:BKb6", "russian", 6);
    const Folder folder(game.variant(), 4);
    const Database database(game.variant(), folder.settings.folder);
    CHECK_FALSE(outcome_under_rules(database, game, 10));
    CHECK(probe(database, game, 10).value().moves.at(0).unproven);
    CHECK(outcome_under_rules(database, game) == Outcome::win);
}

TEST_CASE("a win whose only way leads through a third repetition is a draw") {
    const Database database(english_variant());
    Game game = game_from("B:WK23,K15:BK31,K16");
    play_moves(game, "16-12 15-18 12-16");
    Engine engine({.hash_mb = 1});
    REQUIRE(engine.think(game, {.depth = 12}).lines.at(0).outcome == Outcome::win);
    play_moves(game, "18-15 16-12 15-18 12-16");
    CHECK(outcome_under_rules(database, game) == Outcome::draw);
    CHECK(engine.think(game, {.depth = 12}).lines.at(0).outcome == Outcome::draw);
}

TEST_CASE("as the count runs out, the engine plays a move that holds without it") {
    const Variant variant = make_variant("english", 6);
    const Folder folder(variant, 4);
    const Database truth(variant, folder.settings.folder);
    Engine engine({.hash_mb = 1, .endgame_pieces = 0});
    Random random(16);
    for (int tried = 0; tried < 60;) {
        Position position = random_position(variant, Slice::of({0, 2}, {0, 2}), random);
        const std::vector<MoveValue> values = probe(truth, Game(variant, position)).value().moves;
        if (values.empty() || values[0].outcome != Outcome::draw ||
            values.back().outcome != Outcome::loss) {
            continue;
        }
        // The last ply, the few before it, and one past it.
        position.counters.clock.king_plies = 80 - tried++ % 4;
        const Game game(variant, position);
        const Report report = engine.think(game, {.depth = 24});
        CAPTURE(fen_of(game));
        CHECK(std::ranges::find(values, report.best_move(), &MoveValue::move)->outcome ==
              Outcome::draw);
    }
}
