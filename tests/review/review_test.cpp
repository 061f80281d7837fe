#include <atomic>
#include <set>

#include "crownhead/notation/move_text.hpp"
#include "crownhead/notation/pdn_reader.hpp"
#include "crownhead/review/puzzles.hpp"
#include "crownhead/review/report.hpp"
#include "judgement.hpp"
#include "reason.hpp"
#include "support/catch.hpp"
#include "support/support.hpp"

using namespace crownhead;
using namespace crownhead::review;
using namespace crownhead::test;

namespace {

constexpr std::uint64_t nodes = 3000;
/// Black's first move lets White give one man for two.
constexpr const char* into_a_shot = "[FEN \"B:W27,31,32:B1,15,17\"] 15-19 27-23 19x26 31x13";

PdnGame read(const std::string& text) {
    const auto record = PdnReader(TextSource::from_text(text)).next().value();
    INFO((record.error ? record.error->message : ""));
    REQUIRE(!record.error);
    return record.game;
}

GameReview review_of(const PdnGame& game, int threads = 1) {
    return Reviewer({.threads = threads, .endgame_path = "none"}, nodes).review(game).value();
}

std::string success(std::string_view fen, std::string_view moves, const char* variant = "english") {
    const Game start = game_from(fen, variant);
    Game game = start;
    play_moves(game, moves);
    return describe_success(start, game.moves()).value_or("nothing");
}

PdnGame weak_game(const Variant& variant, int plies, std::uint64_t seed) {
    Engine engine({.level = Level::hard, .seed = seed, .hash_mb = 1});
    Game game(variant);
    while (!game.result() && game.plies() < plies) {
        game.play(engine.think(game, {}).best_move().value());
    }
    return PdnGame(game);
}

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
    CHECK(verdict_on({0, Outcome::draw}, {20'000, Outcome::win}) == Verdict::blunder);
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

TEST_CASE("a line is put into words") {
    CHECK(success("W:W27,31,32:B1,17,19", "27-23 19x26 31x13") ==
          "a two-for-one shot starting 27-23");
    CHECK(success("W:W27,31,32:B1,15,17", "32-28 15-19 27-23 19x26 31x13") ==
          "a two-for-one shot starting 27-23, after 32-28 15-19");
    CHECK(success("W:W19,27,31:B1,12,17", "19-16 12x19 27-23 19x26 31x13") == "nothing");
    CHECK(success("W:W22,26:B1,17", "22x13") == "the win of a man after 22x13");
    CHECK(success("W:W22,26:B1,K17", "22x13") == "the win of a king after 22x13");
    CHECK(success("W:W22,32:B6,9,17", "22x13 9-14") == "the win of a man after 22x13");
    CHECK(success("B:W29:B1,21,22", "21-25") == "a block starting 21-25");
    CHECK(success("W:W9:B12", "9-5 12-16 5-1") == "a way to a king starting 9-5");
    CHECK(success("B:W21-32:B1-12", "11-15 22-18 15x22 25x18") == "nothing");
    CHECK(success("W:W22,26:B1,17", "22x13", "giveaway") == "nothing");
}

TEST_CASE("a blunder gets its reason, the better line and the blame") {
    const PdnGame game = read(into_a_shot);
    const GameReview review = review_of(game);
    const MoveReview& move = review.moves.at(0);
    CHECK(move.verdict == Verdict::blunder);
    CHECK(move.reason == "allows a two-for-one shot starting 27-23");
    CHECK(move.best_line.front() != move.move);
    CHECK(review.losing_move == 0U);
    CHECK(review.moves.at(2).forced);
    CHECK(review.accuracy(Side::white) == 100);
}

TEST_CASE("the databases prove a losing move, and an only move") {
    const GameReview lost = review_of(read("[FEN \"W:WK1:BK14\"] 1-5 14-10"));
    CHECK(lost.start.outcome == Outcome::draw);
    CHECK(!lost.losing_move);
    const PdnGame game = read("[FEN \"W:WK1:BK10\"] 1-6 10x1");
    const GameReview review = review_of(game);
    CHECK(review.moves.at(0).is_proven());
    CHECK_THAT(annotated(game, review).main_line.steps[0].comment,
               ContainsSubstring("Blunder, and the losing move (proven): loses a king after 10x1"));
    CHECK(review_of(read("[FEN \"W:WK1:BK10\"] 1-5")).moves.at(0).verdict == Verdict::only_move);
}

TEST_CASE("the author's work is kept, and a second review adds nothing") {
    const PdnGame game = read(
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

TEST_CASE("set-ups, unclaimed draws and empty games are reviewed") {
    CHECK(review_of(read("[Event \"none\"] *")).moves.empty());
    const GameReview review = review_of(read("11-15 /FEN \"W:WK1:BK10\"/ 1-6 10x1"));
    CHECK(review.moves.at(0).verdict == Verdict::none);
    CHECK(review.losing_move == 1U);
    const std::string shuffle = "1-5 32-28 5-1 28-32 ";
    const GameReview drawn = review_of(read("[FEN \"B:WK32:BK1\"] " + shuffle + shuffle + shuffle));
    CHECK(drawn.accuracy(Side::white) == 100);
    CHECK(drawn.accuracy(Side::black) == 100);
}

TEST_CASE("in every variant each error is explained, and the annotated game can be read") {
    int errors = 0;
    for (const Variant& variant : all_variants()) {
        CAPTURE(variant.name);
        const PdnGame game = weak_game(make_variant(variant.name, 6), 30, 1);
        const GameReview review = Reviewer({.endgame_pieces = 0}, 300).review(game).value();
        REQUIRE(std::ssize(review.moves) == game.plies());
        for (const MoveReview& move : review.moves) {
            CHECK(move.reason.empty() == (move.verdict == Verdict::none));
            CHECK((!is_error(move.verdict) || !move.best_line.front().same_effect(move.move)));
            errors += is_error(move.verdict) ? 1 : 0;
        }
        const PdnGame marked = annotated(game, review);
        CHECK(read(format_pdn(marked)) == marked);
    }
    CHECK(errors > 20);
}

TEST_CASE("the threads do not change a review, and it can be stopped", "[threads]") {
    const PdnGame game = weak_game(english_variant(), 24, 2);
    CHECK(annotated(game, review_of(game, 3)) == annotated(game, review_of(game)));

    Reviewer reviewer({.threads = 2, .endgame_path = "none"}, 200);
    std::vector<int> steps;
    int total = 0;
    const auto note = [&](int done, int all) {
        steps.push_back(done);
        total = all;
    };
    CHECK(reviewer.review(game, {note}));
    CHECK(std::is_sorted(steps.begin(), steps.end()));
    CHECK(steps.back() == total);
    std::atomic<bool> stop = false;
    CHECK(!reviewer.review(game, {[&](int, int) { stop = true; }, [&] { return stop.load(); }}));
}

TEST_CASE("the puzzles that ship are distinct, graded and written as they are read") {
    const auto puzzles = built_in_puzzles();
    std::set<std::string> ids;
    std::vector<int> grades;
    for (const Puzzle& puzzle : puzzles) {
        ids.insert(puzzle.id());
        grades.push_back(puzzle.grade);
    }
    CHECK(ids.size() == 200);
    CHECK(std::is_sorted(grades.begin(), grades.end()));
    for (int grade = 1; grade <= max_grade; ++grade) {
        CHECK(std::count(grades.begin(), grades.end(), grade) == 40);
    }
    CHECK(parse_puzzles(TextSource::from_text(format_puzzles(puzzles))) == puzzles);
}

TEST_CASE("verification refuses a move that does not win, or not alone") {
    const auto puzzles = parse_puzzles(
        TextSource::from_text("# crownhead puzzles 1\n"
                              "W:W19,27,31:B5,12,17 # grade 1; 19-16 12x19 27-23; a shot\n"
                              "B:W21-32:B1-12 # grade 1; 11-15; no win\n"
                              "W:W21-32:B1 # grade 1; 22-18; any move wins\n"));
    const auto faults = verify_puzzles(puzzles, {{.endgame_path = "none"}, nodes});
    CHECK(faults.at(0).empty());
    CHECK(faults.at(1) == "11-15 does not win");
    CHECK_THAT(faults.at(2), ContainsSubstring("may win as well as 22-18"));
}
