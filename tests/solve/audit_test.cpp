#include "crownhead/notation/move_text.hpp"
#include "crownhead/notation/pdn_reader.hpp"
#include "crownhead/solve/report.hpp"
#include "solving.hpp"
#include "support/catch.hpp"

using namespace crownhead;
using namespace crownhead::solve;

namespace {

PdnGame read_problem(const std::string& text) {
    const PdnRecord record =
        PdnReader(TextSource::from_text(text), english_variant()).next().value();
    REQUIRE_FALSE(record.error);
    return record.game;
}

SolvedProblem audit_of(const Problem& problem, bool all_choices = true) {
    Resources resources;
    Solver solver(problem.game.variant, settings_with(4), resources);
    solver.start(problem.game.start, {.nodes = 100'000'000});
    SolvedProblem solved{problem, solve_outcome(solver)};
    solved.audit = audit_problem(solver, problem, solved.solution, all_choices);
    return solved;
}

SolvedProblem audit_of(const std::string& fen, const std::string& play) {
    return audit_of({read_problem("[FEN \"" + fen + "\"]\n" + play), "A <title>"});
}

std::string first_line(const SolvedProblem& solved) {
    return format_moves(english_variant(), solved.audit->flaws.at(0).line);
}

// In English, 0-1 is a win for White.
const std::string one_key = "B:WK2,21:BK14,26";
const std::string first_position = "W:WK15,20:B12,K28";

}  // namespace

TEST_CASE("a problem with one way to its result is sound") {
    CHECK(audit_of(one_key, "1. 14-10 2-7 2. 10x3 1-0").audit->verdict() == Soundness::sound);
    CHECK(audit_of("W:W19,27,31:B5,12,17", "*").audit->verdict() == Soundness::sound);
}

TEST_CASE("a wrong result is refuted by the true play") {
    const SolvedProblem solved = audit_of(one_key, "1/2-1/2");
    CHECK(solved.audit->verdict() == Soundness::wrong_result);
    CHECK(first_line(solved).starts_with("14-10"));
    CHECK_THAT(solved_text(solved),
               Catch::Contains("the terms are \"Black to move and draw\". Black to move wins."));
}

TEST_CASE("a stated move that lets the result go is named") {
    const SolvedProblem solved = audit_of(first_position, "1... 15-11 0-1");
    CHECK(solved.audit->verdict() == Soundness::wrong_solution);
    CHECK_THAT(solved_text(solved), Catch::Contains("Wrong solution: 15-11 does not win."));
    CHECK_THAT(format_pdn(annotated(solved)), Catch::Contains("15-11?"));
}

TEST_CASE("every other key is a flaw, and so is a later choice", "[long]") {
    const SolvedProblem keys = audit_of(first_position, "1... 15-19 0-1");
    CHECK(keys.audit->verdict() == Soundness::second_key);
    CHECK(keys.audit->flaws.size() == 2);

    const SolvedProblem dual = audit_of(one_key, "1. 14-10 2-7 2. 10x3 21-17 3. 26-30 1-0");
    CHECK(dual.audit->verdict() == Soundness::dual);
    CHECK(dual.audit->flaws.at(0).ply == 4);
}

TEST_CASE("a problem is never called sound unless all was decided") {
    const Problem problem{read_problem("[FEN \"" + one_key + "\"] 1-0")};
    CHECK(audit_of(problem, false).audit->verdict() == Soundness::undecided);
}

TEST_CASE("the annotated problem keeps what its composer wrote, and has each flaw's line") {
    const SolvedProblem solved =
        audit_of(first_position, "{Mine.} 1... 15-19 {Best.} (1... 20-16) 0-1");
    const PdnGame game = read_problem(format_pdn(annotated(solved)));
    CHECK(game.main_line.comment == "Mine. White to move wins. The problem has a second key.");
    const PdnStep& key = game.main_line.steps.at(0);
    CHECK(key.comment == "Best.");
    REQUIRE(key.variations.size() == 3);
    CHECK(key.variations[1].steps.front().comment.starts_with("Second key: 15-1"));
    CHECK(key.variations[1].steps.size() > 5);
}

TEST_CASE("a printed book gives the true terms first, and the solution only at the end") {
    ProblemBook book;
    const std::string diagram = book.add(audit_of(one_key, "1/2-1/2"));
    CHECK_THAT(diagram, Catch::Contains("Black to move and win") &&
                            Catch::Contains("A &#60;title&#62;") && !Catch::Contains("14-10"));
    CHECK_THAT(book.closing(), Catch::Contains("14-10") && Catch::Contains("Wrong result"));
}

TEST_CASE("each classic ending has its stated result, and its line keeps that", "[long]") {
    const auto problems = practice_set();
    REQUIRE(problems.size() >= 10);
    Resources resources;
    for (const Problem& problem : problems) {
        CAPTURE(problem.title);
        const auto line = problem.stated_solution();
        CHECK((!line.empty() && !problem.game.main_line.comment.empty()));
        EngineSettings settings = settings_with(4, 2);
        settings.hash_mb = 2048;
        Solver solver(problem.game.variant, settings, resources);
        solver.start(problem.game.start, {.nodes = 1'000'000'000});
        const Outcome stated = problem.stated_outcome().value();
        const std::array<Question, 2> ends{{{}, {line}}};
        solver.decide(ends);
        CHECK(solver.bounds().outcome() == stated);
        CHECK(solver.bounds(line).outcome() == (line.size() % 2 == 0 ? stated : opposite(stated)));
    }
}
