#include "crownhead/eval/network.hpp"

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
            values.insert(expected);
            for (NetworkRunner& runner : runners) {
                REQUIRE(judge(runner, position) == expected);
            }
        }
        CHECK(values.size() > 50);
    }
}

TEST_CASE("the network sees both colours alike") {
    const auto network = random_network(500);
    NetworkRunner runner(*network);
    for (const Position& position : positions_of_random_games()) {
        REQUIRE(judge(runner, position) ==
                judge(runner, with_colours_swapped(english_variant(), position)));
    }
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
