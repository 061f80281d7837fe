#include <atomic>
#include <set>

#include "crownhead/notation/ballots.hpp"
#include "crownhead/notation/move_text.hpp"
#include "crownhead/review/puzzles.hpp"
#include "crownhead/review/report.hpp"
#include "games.hpp"
#include "judgement.hpp"
#include "support/support.hpp"

using namespace crownhead;
using namespace crownhead::review;
using namespace crownhead::test;

namespace {

/// Moves that take White's score from each of `scores` to the next, with White first.
std::vector<MoveReview> course_of(const std::vector<Score>& scores) {
    std::vector<MoveReview> moves(scores.size() - 1);
    for (std::size_t i = 0; i < moves.size(); ++i) {
        const int sign = i % 2 == 0 ? 1 : -1;
        moves[i].before.turn = sign > 0 ? Side::white : Side::black;
        moves[i].best = {sign * scores[i]};
        moves[i].played = {sign * scores[i + 1]};
        moves[i].verdict = verdict_on(moves[i].played, moves[i].best);
    }
    return moves;
}

/// The least score with at least these chances.
Score score_for(double chances) {
    Score score = -1000;
    while (Value{score}.chances() < chances) {
        ++score;
    }
    return score;
}

}  // namespace

TEST_CASE("a move is judged by the chances it gives up, not by the score") {
    const auto verdict = [](double played, double rival) {
        return verdict_on({score_for(played)}, {score_for(rival)});
    };
    CHECK(verdict(0.46, 0.5) == Verdict::none);
    CHECK(verdict(0.39, 0.5) == Verdict::inaccuracy);
    CHECK(verdict(0.3, 0.5) == Verdict::mistake);
    CHECK(verdict(0.15, 0.5) == Verdict::blunder);
    CHECK(verdict(0.5, 0.15) == Verdict::only_move);
    CHECK(verdict_on({500}, {900}) == Verdict::none);
    CHECK(verdict_on({0, Outcome::draw}, {10'000, Outcome::win}) == Verdict::blunder);
}

TEST_CASE("the losing move is the error that was never made good") {
    const auto losing = [](const std::vector<Score>& scores, PdnResult result) {
        const auto index = find_losing_move(course_of(scores), result);
        return index ? static_cast<int>(*index) : -1;
    };
    const Score worse = score_for(0.36);
    CHECK(losing({0, 0, 0, -300, -300, -600}, PdnResult::black_wins) == 2);
    CHECK(losing({0, -900, 0, -200, -200}, PdnResult::black_wins) == 2);
    CHECK(losing({0, -300, 300, 300}, PdnResult::unknown) == 1);
    CHECK(losing({0, worse, worse, -300}, PdnResult::black_wins) == 2);
    CHECK(losing({0, worse}, PdnResult::black_wins) == 0);
    CHECK(losing({0, worse}, PdnResult::unknown) == -1);
    CHECK(losing({0, -300}, PdnResult::draw) == -1);
    CHECK(losing({0, 0, 0}, PdnResult::black_wins) == -1);
    CHECK(losing({-500, -500, -500}, PdnResult::black_wins) == -1);
}

TEST_CASE("accuracy counts only the choices that mattered") {
    GameReview review{{}, course_of({0, 0, 0, -900, -900, -900, -900}), {}};
    CHECK(review.accuracy(Side::black) == 100);
    CHECK(review.accuracy(Side::white).value() == Approx(8.2).margin(0.1));
    review.moves[0].forced = review.moves[2].forced = true;
    CHECK(!review.accuracy(Side::white));
}

TEST_CASE("a blunder gets its reason, the better line and the blame") {
    const PdnGame game = read_game(into_a_shot);
    const GameReview review = review_of(game);
    const MoveReview& move = review.moves.at(0);
    CHECK(move.verdict == Verdict::blunder);
    CHECK(move.reason == "allows a two-for-one shot starting 27-23");
    CHECK(move.best_line.front() != move.move);
    CHECK(review.losing_move == 0U);
    CHECK(review.moves.at(2).forced);
    CHECK(review.accuracy(Side::white) == 100);
}

TEST_CASE("the databases prove a losing move") {
    const GameReview lost = review_of(read_game("[FEN \"W:WK1:BK14\"] 1-5 14-10"));
    CHECK(lost.start.outcome == Outcome::draw);
    CHECK(!lost.losing_move);
    const PdnGame game = read_game("[FEN \"W:WK1:BK10\"] 1-6 10x1");
    const GameReview review = review_of(game);
    CHECK(review.moves.at(0).is_proven());
    CHECK_THAT(annotated(game, review).main_line.steps[0].comment,
               ContainsSubstring("Blunder, and the losing move (proven): loses a king after 10x1"));
}

TEST_CASE("an only move is hard to find, and shows what the others lose to") {
    CHECK(review_of(read_game("[FEN \"W:WK1:BK10\"] 1-5")).moves.at(0).verdict == Verdict::none);
    const std::string plain = "[FEN \"B:W13,18,19,23,26,27,29,31,32:B1,2,4,6,7,11,12,16,22\"] 7-10";
    CHECK(review_of(read_game(plain), 1, 10'000).moves.at(0).verdict == Verdict::none);

    const PdnGame game = read_game("[FEN \"W:W17,21,22,23,28,31:B10,11,13,14,15,20\"] 28-24");
    const PdnStep step = annotated(game, review_of(game, 1, 10'000)).main_line.steps[0];
    CHECK(step.mark == "!");
    REQUIRE(step.variations.size() == 3);
    CHECK(step.comment.starts_with("Only move: nothing else holds; the next best, " +
                                   format_move(game.variant, step.variations[0].steps[0].move)));
    for (const PdnLine& other : step.variations) {
        CHECK(other.comment == "Crownhead rejects");
        CHECK(other.steps.size() > 2);
    }
}

TEST_CASE("moves that were drawn by lot are not judged") {
    for (const NumberedBallot& ballot : numbered_ballots()) {
        CHECK(ballot_plies(PdnGame(ballot.game)) == 3);
    }
    CHECK(ballot_plies(PdnGame(eleven_man_lines().at(777))) == 2);
    CHECK(ballot_plies(read_game("[GameType \"25\"] c3-d4 f6-g5 g3-f4 g7-f6")) == 3);
    CHECK(ballot_plies(read_game("9-13 {book} 22-18 {book} 6-9 {book} 18-14 {book} 9x18")) == 4);
    CHECK(ballot_plies(read_game(into_a_shot)) == 0);
    // This one gives a man away, so it is in no deck.
    CHECK(ballot_plies(read_game("9-14 22-17 14-18 23x14")) == 0);

    const GameReview review = review_of(read_game("10-14 22-17 14-18 23x14 9x18 26-23 6-9"));
    for (std::size_t ply = 0; ply < review.moves.size(); ++ply) {
        const MoveReview& move = review.moves[ply];
        CHECK(move.ballot == (ply < 3));
        CHECK((!move.ballot || (move.verdict == Verdict::none && move.chances_lost() == 0)));
    }
    CHECK(!review_of(read_game("9-13 21-17 10-14")).accuracy(Side::black));
}

TEST_CASE("kings that go to and fro in a drawn ending earn no marks") {
    const GameReview review =
        review_of(read_game("[FEN \"W:WK7,K13,K19,29,32:B12,22,K25,28,K31\"] 7-11 31-26 11-16 "
                            "25-30 16-20 30-25 20-24 26-31 13-9 25-21 9-13 21-25 24-20 25-21 19-24 "
                            "31-26 24-27 26-31 27-23 31-27 23-19 27-31"),
                  1, 10'000);
    for (const MoveReview& move : review.moves) {
        CHECK(move.verdict == Verdict::none);
    }
}

TEST_CASE("the author's work is kept, and a second review adds nothing") {
    const PdnGame game = read_game(
        "[Annotator \"Ann\"][Odd \"tag\"][FEN \"B:W27,31,32:B1,15,17\"] {Intro} "
        "15-19! $14 {Safe} (1-6 {Or this}) 27-23 19x26 31x13");
    const PdnGame marked = annotated(game, review_of(game));
    CHECK(marked.tag("Annotator") == "Ann");
    CHECK(marked.tag("Odd") == "tag");
    CHECK(marked.main_line.comment == "Intro");
    const PdnStep& step = marked.main_line.steps[0];
    CHECK(step.mark == "!");
    CHECK(step.nags == std::vector{14});
    CHECK(step.comment.starts_with("Safe -- Crownhead: Blunder"));
    REQUIRE(step.variations.size() == 2);
    CHECK(step.variations[0] == game.main_line.steps[0].variations[0]);
    CHECK(annotated(marked, review_of(marked)) == marked);
}

TEST_CASE("an author's mark outlasts a review that agrees with it") {
    const PdnGame game = read_game("[FEN \"B:W27,31,32:B1,15,17\"] 15-19?? 27-23 19x26 31x13");
    const PdnGame marked = annotated(game, review_of(game));
    CHECK(marked.main_line.steps[0].comment.starts_with("Crownhead agrees: Blunder"));
    CHECK(without_review(marked) == game);
}

TEST_CASE("what people add to a reviewed game is kept") {
    const std::string start = "[FEN \"B:W27,31,32:B1,15,17\"] ";
    const auto cleaned = [&](const std::string& moves) {
        return without_review(read_game("[WhiteAccuracy \"7\"]" + start + moves));
    };
    CHECK(cleaned("15-19? {Oops. Mistake: loses a man\n after 27-23 19x26 31x13. Never again.}") ==
          read_game(start + "15-19 {Oops. Never again.}"));
    CHECK(cleaned("15-19 ({Crownhead prefers} 17-21) {True.}") ==
          read_game(start + "15-19 {True.}"));
    for (const char* own : {"15-19? {Mistake: loses a man, I think.}", "15-19!",
                            "15-19 ({Crownhead prefers} 17-21 {But why?})"}) {
        CHECK(cleaned(own) == read_game(start + own));
    }
    const PdnGame unreviewed = read_game(start + "15-19? {Mistake: settles for a draw.}");
    CHECK(without_review(unreviewed) == unreviewed);
}

TEST_CASE("set-ups, unclaimed draws and empty games are reviewed") {
    CHECK(review_of(read_game("[Event \"none\"] *")).moves.empty());
    const GameReview review = review_of(read_game("11-15 /FEN \"W:WK1:BK10\"/ 1-6 10x1"));
    CHECK(review.moves.at(0).verdict == Verdict::none);
    CHECK(review.losing_move == 1U);
    const std::string shuffle = "1-5 32-28 5-1 28-32 ";
    const GameReview drawn =
        review_of(read_game("[FEN \"B:WK32:BK1\"] " + shuffle + shuffle + shuffle));
    CHECK(drawn.accuracy(Side::white) == 100);
    CHECK(drawn.accuracy(Side::black) == 100);
    const GameReview late = review_of(read_game("[FEN \"W:WK1:BK15:H80:F60\"] 1-5 15-10 5-1 10-6"));
    CHECK(late.moves.back().verdict == Verdict::blunder);
    CHECK(late.moves.back().number == 62);
}

TEST_CASE("a win that the draw count has spoilt cannot be thrown away") {
    const auto first_move = [](const std::string& counters) {
        return review_of(read_game("[FEN \"B:WK32:BK1,K18" + counters + "\"] 18-23 32-27"))
            .moves[0];
    };
    CHECK(first_move("").best.outcome == Outcome::win);
    CHECK(first_move(":H78").best.outcome == Outcome::draw);
    CHECK(first_move(":H78").verdict == Verdict::none);
}

TEST_CASE("the threads do not change a review, and it can be stopped", "[threads]") {
    const PdnGame game = weak_game(english_variant(), 24, 2);
    CHECK(annotated(game, review_of(game, 3)) == annotated(game, review_of(game)));

    EnginePool pool({.threads = 2, .endgame_path = "none"}, 200);
    std::vector<int> steps;
    int total = 0;
    const auto note = [&](int done, int all) {
        steps.push_back(done);
        total = all;
    };
    CHECK(review_game(pool, game, {note}));
    CHECK(std::is_sorted(steps.begin(), steps.end()));
    CHECK(steps.back() == total);
    std::atomic<bool> stop = false;
    CHECK(!review_game(pool, game, {[&](int, int) { stop = true; }, [&] { return stop.load(); }}));
}

TEST_CASE("the puzzles that ship are distinct, graded and written as they are read") {
    for (const auto& [name, count] :
         {std::pair{"english", 200}, {"international", 50}, {"russian", 50}}) {
        const auto puzzles = built_in_puzzles(make_variant(name));
        std::set<std::string> ids;
        std::vector<int> grades;
        for (const Puzzle& puzzle : puzzles) {
            ids.insert(puzzle.id());
            grades.push_back(puzzle.grade);
        }
        CHECK(std::ssize(ids) == count);
        CHECK(std::is_sorted(grades.begin(), grades.end()));
        for (int grade = 1; grade <= max_grade; ++grade) {
            CHECK(std::count(grades.begin(), grades.end(), grade) == count / max_grade);
        }
        CHECK(parse_puzzles(TextSource::from_text(format_puzzles(puzzles))) == puzzles);
    }
    CHECK(built_in_puzzles(make_variant("italian")).empty());
}

TEST_CASE("a puzzle is verified by proof where that reaches") {
    const auto puzzles = parse_puzzles(
        TextSource::from_text("# crownhead puzzles 1\n"
                              "B:WK2,21:BK14,26 # grade 1; 14-10 2-7 10x3; a trap\n"
                              "W:WK15,20:B12,K28 # grade 1; 15-19; First Position\n"));
    EnginePool pool({.endgame_path = "none"}, quick_nodes);
    const Verification found = verify_puzzles(pool, puzzles, {});
    CHECK(found.proven == 1);
    REQUIRE(found.faults.size() == 1);
    CHECK_THAT(found.faults[0], ContainsSubstring(" wins as well as 15-19"));
}

TEST_CASE("verification refuses a move that does not win, or not alone") {
    const auto puzzles = parse_puzzles(
        TextSource::from_text("# crownhead puzzles 1\n"
                              "W:W19,27,31:B5,12,17 # grade 1; 19-16 12x19 27-23; a shot\n"
                              "B:W21-32:B1-12 # grade 1; 11-15; no win\n"
                              "W:W21-32:B1 # grade 1; 22-18; any move wins\n"));
    EnginePool pool({.endgame_path = "none"}, quick_nodes);
    const auto faults = verify_puzzles(pool, puzzles, {}).faults;
    REQUIRE(faults.size() == 2);
    CHECK(faults[0] == fen_of(Game()) + ": 11-15 does not win");
    CHECK_THAT(faults[1], ContainsSubstring("may win as well as 22-18"));
}
