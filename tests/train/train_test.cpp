#include "crownhead/eval/evaluation.hpp"
#include "crownhead/eval/material.hpp"
#include "crownhead/train/self_play.hpp"
#include "network_learner.hpp"
#include "regression.hpp"
#include "support/catch.hpp"
#include "support/support.hpp"

using namespace crownhead;
using namespace crownhead::train;

namespace {

PatternExample example(int feature, float early, float label) {
    return {.indices = {feature}, .count = 1, .early = early, .label = label};
}

float chance(float log_odds) { return 1 / (1 + std::exp(-log_odds)); }

constexpr EnglishFamily english;
constexpr NetworkShape small_shape(8, 128);
const NnueFeatures<EnglishFamily> features(english, small_shape);

/// `teach` gives the learner its `i`th example.
template <class Teach>
NetworkLearner fitted(Teach teach) {
    constexpr int batches = 73;
    NetworkLearner learner(small_shape);
    for (int batch = 0; batch < batches; ++batch) {
        for (int i = 0; i < 2048; ++i) {
            teach(learner, i);
        }
        learner.step(0.006F * static_cast<float>(batches - batch) / batches, 0);
    }
    return learner;
}

}  // namespace

TEST_CASE("a label looks ahead as far as it is told, and not past the end of a return") {
    TrainingGame game{{{{}, 0.5}, {{}, 0.4}, {{}, 0.8}}, Outcome::loss};
    CHECK(labels_of(game, 0) == std::vector{0.5, 0.4, 0.8});
    CHECK(labels_of(game, 1) == std::vector{1.0, 0.0, 1.0});
    CHECK(labels_of(game, 0.5)[1] == Approx((0.4 + 1 - 0.9) / 2));
    game.plies[1].ends_return = true;
    CHECK(labels_of(game, 1)[0] == Approx(0.6));
}

TEST_CASE("the regression learns each phase, and carries a tile over to unseen patterns") {
    constexpr int seen = 5 + 81 * 7;
    Regression regression(PatternLayout{8});
    for (int i = 0; i < 2000; ++i) {
        regression.learn(example(seen, 1, 0.8F), 0.1F, 0);
        regression.learn(example(seen, 0, 0.3F), 0.1F, 0);
    }
    CHECK(chance(regression.predict(example(seen, 1, 0))) == Approx(0.8).margin(0.01));
    CHECK(chance(regression.predict(example(seen, 0, 0))) == Approx(0.3).margin(0.01));
    const auto pairs = regression.quantised();
    CHECK(pairs[seen].early() == Approx(Weights::units_per_logit * std::log(4)).margin(5));
    CHECK(pairs[5 + 81 * 9].early() > 0);
    CHECK(pairs[6 + 81 * 9] == TaperedWeight());
}

TEST_CASE("the network learns its labels, and keeps them when it is quantised") {
    const auto bits = [](const char* fen) {
        return to_bits(english, test::game_from(fen).position());
    };
    const std::array positions = {bits("B:W21-32:B1-12"), bits("W:W20-31:B1-12"),
                                  bits("W:WK3,30:BK18,5")};
    const std::array labels = {0.5F, 0.8F, 0.1F};
    const NetworkLearner learner = fitted([&](NetworkLearner& student, int i) {
        student.learn({features, positions[i % 3]}, 0, labels[i % 3]);
    });
    const Weights weights{.variant = "english", .model = learner.quantised()};
    const auto evaluation = AnyEvaluation<EnglishFamily>::make(english, &weights);
    const Material material(english);
    for (int i = 0; i < 3; ++i) {
        const float log_odds = learner.predict({features, positions[i]});
        CHECK(chance(log_odds) == Approx(labels[i]).margin(0.05));
        const double units = evaluation->score(positions[i]) * 1024.0 / weights.scale;
        CHECK((units - material(positions[i])) / Weights::units_per_logit ==
              Approx(log_odds).margin(0.05));
    }
}

TEST_CASE("a learner that starts from a network holds that network") {
    const auto weights = EvalChoice().weights_for(english_variant());
    const auto& network = std::get<Network>(weights->model);
    NetworkLearner learner(network.shape);
    learner.start_from(network);
    CHECK((learner.quantised().weights == network.weights));
}

TEST_CASE("the policy learns how often each move is the best") {
    const auto start = to_bits(english, english_variant().start_position());
    MoveList<EnglishFamily> moves;
    moves.fill_plain_moves(english, start);
    const NetworkLearner learner = fitted([&](NetworkLearner& student, int i) {
        NetworkExample example(features, start);
        example.add_moves(features, start, moves, i % 4 == 0 ? 2 : 5);
        student.learn(example, 0, 0.5F);
    });
    const Weights weights{.variant = "english", .model = learner.quantised()};
    std::array<int, 7> logits{};
    REQUIRE(
        AnyEvaluation<EnglishFamily>::make(english, &weights)->policy(start, moves, logits.data()));
    CHECK((logits[5] - logits[2]) / 1024.0 == Approx(std::log(3)).margin(0.2));
    for (const int never : {0, 1, 3, 4, 6}) {
        CHECK(logits[never] < logits[2] - 1024);
    }
}

TEST_CASE("a seed repeats its game, whose endings are labelled by the database") {
    const endgame::Database endgames(english_variant());
    SelfPlay player(english_variant(), EvalChoice("hand"), endgames, 300);
    int proven = 0;
    for (int seed = 1; seed <= 30; ++seed) {
        const TrainingGame game = player.play(seed);
        for (const TrainingPly& ply : game.plies) {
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
