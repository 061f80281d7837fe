#include "crownhead/train/self_play.hpp"
#include "network_learner.hpp"
#include "regression.hpp"
#include "support/catch.hpp"
#include "support/support.hpp"

using namespace crownhead;
using namespace crownhead::train;

namespace {

Example example(int place, float early, float label) {
    return {.places = {place}, .count = 1, .early = early, .label = label};
}

float chance(float log_odds) { return 1 / (1 + std::exp(-log_odds)); }

}  // namespace

TEST_CASE("a label looks ahead as far as it is told, and not past a ply that stands alone") {
    TrainingGame game{{{{}, 0.5}, {{}, 0.4}, {{}, 0.8}}, Outcome::loss};
    CHECK(labels_of(game, 0) == std::vector{0.5, 0.4, 0.8});
    CHECK(labels_of(game, 1) == std::vector{1.0, 0.0, 1.0});
    CHECK(labels_of(game, 0.5)[1] == Approx((0.4 + 1 - 0.9) / 2));
    game.plies[1].stands_alone = true;
    CHECK(labels_of(game, 1)[0] == Approx(0.6));
}

TEST_CASE("the regression learns each phase, and carries a tile over to unseen patterns") {
    constexpr int seen = 5 + 81 * 7;
    Regression regression(FeatureLayout{8});
    for (int i = 0; i < 2000; ++i) {
        regression.learn(example(seen, 1, 0.8F), 0.1F, 0);
        regression.learn(example(seen, 0, 0.3F), 0.1F, 0);
    }
    CHECK(chance(regression.predict(example(seen, 1, 0))) == Approx(0.8).margin(0.01));
    CHECK(chance(regression.predict(example(seen, 0, 0))) == Approx(0.3).margin(0.01));
    const auto pairs = regression.rounded();
    CHECK(pairs[seen].early() == Approx(Weights::units_per_logit * std::log(4)).margin(5));
    CHECK(pairs[5 + 81 * 9].early() > 0);
    CHECK(pairs[6 + 81 * 9] == WeightPair());
}

TEST_CASE("the network learns its labels, and keeps them when it is rounded") {
    const auto bits = [](const char* fen) {
        return to_bits(EnglishFamily(), test::game_from(fen).position());
    };
    const std::array positions = {bits("B:W21-32:B1-12"), bits("W:W20-31:B1-12"),
                                  bits("W:WK3,30:BK18,5")};
    const std::array labels = {0.5F, 0.8F, 0.1F};
    NetworkLearner learner;
    constexpr int lessons = 150'000;
    for (int i = 0; i < lessons; ++i) {
        const float rate = 0.006F * static_cast<float>(lessons - i) / lessons;
        learner.learn(NetworkInput(positions[i % 3]), 0, labels[i % 3], {}, rate, 0);
    }
    const auto network = learner.rounded();
    NetworkRunner rounded(*network);
    for (int i = 0; i < 3; ++i) {
        const float log_odds = learner.predict(NetworkInput(positions[i]));
        CHECK(chance(log_odds) == Approx(labels[i]).margin(0.05));
        CHECK(rounded(positions[i]) / 1024.0 == Approx(log_odds).margin(0.05));
    }
}

TEST_CASE("the network learns how often each move is the best") {
    const EnglishFamily family;
    const auto start = to_bits(family, english_variant().start_position());
    MoveList<EnglishFamily> moves;
    moves.fill_plain_moves(family, start);
    const NetworkSteps steps(start, moves);
    NetworkLearner learner;
    constexpr int lessons = 60'000;
    for (int i = 0; i < lessons; ++i) {
        const float rate = 0.006F * static_cast<float>(lessons - i) / lessons;
        learner.learn(NetworkInput(start), 0, 0.5F, {steps.all(), i % 4 == 0 ? 2 : 5}, rate, 0);
    }
    const auto network = learner.rounded();
    std::array<int, 7> promises{};
    NetworkRunner(*network).rate(start, moves, promises.data());
    CHECK((promises[5] - promises[2]) / 1024.0 == Approx(std::log(3)).margin(0.2));
    for (const int never : {0, 1, 3, 4, 6}) {
        CHECK(promises[never] < promises[2] - 1024);
    }
}

TEST_CASE("a seed repeats its game, whose endings are labelled by the database") {
    const endgame::Database endgames(english_variant());
    SelfPlay player(english_variant(), EvalChoice("hand"), endgames, 300);
    int proven = 0;
    for (int seed = 1; seed <= 30; ++seed) {
        const TrainingGame game = player.play(seed);
        for (const JudgedPosition& ply : game.plies) {
            if (const auto outcome = endgames.outcome(ply.position)) {
                REQUIRE(ply.expected == static_cast<int>(*outcome) / 2.0);
                ++proven;
            }
        }
    }
    CHECK(proven > 0);
    CHECK(labels_of(player.play(1), 0) == labels_of(player.play(1), 0));
    CHECK(labels_of(player.play(1), 0) != labels_of(player.play(2), 0));
}
