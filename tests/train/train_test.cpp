#include "crownhead/eval/evaluation.hpp"
#include "crownhead/eval/material.hpp"
#include "crownhead/train/self_play.hpp"
#include "finishing.hpp"
#include "network_learner.hpp"
#include "regression.hpp"
#include "support/catch.hpp"
#include "support/support.hpp"
#include "transplant.hpp"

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

TEST_CASE("a network that starts from a smaller one says the same at first") {
    const auto weights = EvalChoice().weights_for(english_variant());
    const auto& network = std::get<Network>(weights->model);
    NetworkLearner same(network.shape);
    NetworkLearner wider(NetworkShape(8, network.shape.accumulator + 128));
    same.start_from(network);
    wider.start_from(network);
    for (const char* fen : {"B:W21-32:B1-12", "W:WK3,30:BK18,5"}) {
        const NetworkExample example(features, to_bits(english, test::game_from(fen).position()));
        CHECK(wider.predict(example) == Approx(same.predict(example)).margin(1e-4));
    }
}

TEST_CASE("on another board, a square learns from the one as far from the same edges") {
    Network relative{NetworkShape(10, 128)};
    for (int input = 0; input < relative.shape.inputs; ++input) {
        relative.weights[relative.shape.input_row(input)] = static_cast<std::int16_t>(input);
    }
    const auto teachers = [&](int board_size, const std::vector<int>& inputs) {
        Network network{NetworkShape(board_size, 128)};
        transplant(relative, network);
        std::vector<int> found;
        found.reserve(inputs.size());
        for (const int input : inputs) {
            found.push_back(network.weights[network.shape.input_row(input)]);
        }
        return found;
    };
    // Both ends of the first and the last rank, and then the first square of the next piece.
    CHECK(teachers(8, {0, 3, 28, 31, 32}) == std::vector{0, 4, 45, 49, 50});
    CHECK(teachers(12, {0, 5, 66, 71, 72}) == std::vector{0, 4, 45, 49, 50});
}

TEST_CASE("the plies to a win are counted from where it was no longer in doubt") {
    const std::vector labels{0.99, 0.4, 0.98, 0.01, 1.0};
    CHECK(plies_to_win(labels, Outcome::loss) == std::vector{0, 0, 3, -2, 1});
    CHECK(plies_to_win(labels, Outcome::draw) == std::vector(5, 0));
    CHECK(plies_to_win({0.5, 0.0}, Outcome::win) == std::vector{0, -1});
}

TEST_CASE("of two won positions, the network comes to prefer the one nearer the end") {
    const std::array fens = {"W:WK14,K15,K18:BK1,K4", "W:WK29,K30,K31:BK1,K4"};
    const std::array plies = {10, 50};
    const auto example_of = [&](int i) {
        NetworkExample example(features, to_bits(english, test::game_from(fens[i]).position()));
        example.finishing_log_odds = finishing_log_odds(plies[i], 4);
        return example;
    };
    const NetworkLearner learner =
        fitted([&](NetworkLearner& student, int i) { student.learn(example_of(i % 2), 4, 1); });
    CHECK(learner.predict(example_of(0)) > learner.predict(example_of(1)) + 1);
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
    const auto evaluation = AnyEvaluation<EnglishFamily>::make(english, &weights);
    REQUIRE(evaluation->has_policy);
    std::array<bool, 7> offers{};
    evaluation->policy(start, moves, logits.data(), offers.data());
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

TEST_CASE("games from small endings are mostly wins, played to their last move") {
    const Variant& russian = usual_variant("russian");
    const endgame::Database endgames(russian);
    SelfPlay player(russian, EvalChoice("hand"), endgames, 300);
    int won = 0;
    std::size_t longest = 0;
    for (int seed = 1; seed <= 40; ++seed) {
        const TrainingGame game = player.play_ending(seed);
        const auto outcome = endgames.outcome(game.plies.front().position);
        REQUIRE(outcome);
        const std::vector<int> plies = plies_to_win(labels_of(game, 0), game.outcome);
        if (outcome == Outcome::win && plies.front() == std::ssize(game.plies)) {
            ++won;
            longest = std::max(longest, game.plies.size());
        }
    }
    CHECK(won > 20);
    CHECK(longest > 15);
}
