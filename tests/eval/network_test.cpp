#include "crownhead/eval/network.hpp"

#include <map>
#include <set>

#include "crownhead/base/random.hpp"
#include "crownhead/eval/weights.hpp"
#include "support/catch.hpp"
#include "support/support.hpp"

using namespace crownhead;
using namespace crownhead::test;

namespace {

std::shared_ptr<Network> random_network(int largest) {
    Random random(1);
    auto network = std::make_shared<Network>();
    Network::for_each_row(*network, [&](auto& row) {
        for (std::int16_t& weight : row) {
            weight = static_cast<std::int16_t>(random.below(2 * largest + 1) - largest);
        }
    });
    return network;
}

std::vector<Position> positions_of_random_games() {
    Random random(2);
    std::vector<Position> positions;
    while (positions.size() < 600) {
        for (Game game; !game.result(); game.play(Move(random.pick(game.legal_moves())))) {
            positions.push_back(game.position());
        }
    }
    return positions;
}

int judge(NetworkRunner& runner, const Position& position) {
    return runner(to_bits(EnglishFamily(), position));
}

/// The promise of each legal plain move, by its squares as Black would number them.
std::map<std::string, int> promises(NetworkRunner& runner, const Position& position) {
    const EnglishFamily family;
    const auto bits = to_bits(family, position);
    if (capturers(family, bits) != 0) {
        return {};
    }
    MoveList<EnglishFamily> moves;
    moves.fill_plain_moves(family, bits);
    std::vector<int> rated(moves.size());
    runner.rate(bits, moves, rated.data());

    std::map<std::string, int> by_move;
    for (int i = 0; i < moves.size(); ++i) {
        const Move move = from_bits(family, bits, moves[i]);
        const auto own = [&](int square) {
            return std::to_string(position.turn == Side::black ? square : 33 - square);
        };
        by_move[own(move.from()) + "-" + own(move.to())] = rated[i];
    }
    return by_move;
}

}  // namespace

TEST_CASE("every kernel, updating as it goes, agrees with the scalar one from scratch") {
    const std::vector<NetworkKernel> kernels = network_kernels();
    REQUIRE(kernels.front().name == "scalar");
#if defined(__aarch64__)
    REQUIRE(kernels.back().name == "neon");
#elif defined(__x86_64__)
    REQUIRE(kernels.back().name == (__builtin_cpu_supports("avx2") ? "avx2" : "sse2"));
#endif
    for (const int largest : {200, Network::largest_weight}) {
        const auto network = random_network(largest);
        std::vector<NetworkRunner> runners;
        runners.reserve(kernels.size());
        for (const NetworkKernel& kernel : kernels) {
            runners.emplace_back(*network, kernel);
        }
        std::set<int> values;
        for (const Position& position : positions_of_random_games()) {
            NetworkRunner fresh(*network, kernels.front());
            const int expected = judge(fresh, position);
            const auto expected_promises = promises(fresh, position);
            values.insert(expected);
            for (NetworkRunner& runner : runners) {
                REQUIRE(judge(runner, position) == expected);
                REQUIRE((promises(runner, position) == expected_promises));
            }
        }
        CHECK(values.size() > 50);
    }
}

TEST_CASE("the network sees both colours alike") {
    const auto network = random_network(500);
    NetworkRunner runner(*network);
    for (const Position& position : positions_of_random_games()) {
        const Position swapped = with_colours_swapped(english_variant(), position);
        REQUIRE(judge(runner, position) == judge(runner, swapped));
        REQUIRE((promises(runner, position) == promises(runner, swapped)));
    }
}

TEST_CASE("each plain move of a position is a step of its own") {
    const EnglishFamily family;
    for (const Position& position : positions_of_random_games()) {
        const auto bits = to_bits(family, position);
        MoveList<EnglishFamily> moves;
        moves.fill_plain_moves(family, bits);
        const NetworkSteps steps(bits, moves);
        const std::set<int> different(steps.all().begin(), steps.all().end());
        REQUIRE(std::ssize(different) == moves.size());
        REQUIRE(different.lower_bound(Network::steps) == different.end());
    }
}

TEST_CASE("the built-in network would rather play Old Faithful than the Edinburgh") {
    const auto weights = EvalChoice().weights_for(english_variant());
    NetworkRunner runner(*weights->network);
    const auto start = promises(runner, english_variant().start_position());
    CHECK(start.at("11-15") > start.at("9-13"));
}

TEST_CASE("a network reads back, unless it could overflow or is for another game") {
    const auto network = random_network(Network::largest_weight);
    const std::string bytes = format_weights({.variant = "english", .network = network});
    CHECK((format_weights(parse_weights(bytes, "f")) == bytes));

    const auto refused = ContainsSubstring("does not hold");
    CHECK_THROWS_WITH(
        parse_weights(format_weights({.variant = "russian", .network = network}), "f"), refused);
    network->sum_bias[3] = Network::largest_weight + 1;
    CHECK_THROWS_WITH(
        parse_weights(format_weights({.variant = "english", .network = network}), "f"), refused);
}
