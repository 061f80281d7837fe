#include <map>
#include <set>

#include "crownhead/base/random.hpp"
#include "nnue_evaluation.hpp"
#include "support/catch.hpp"
#include "support/support.hpp"

using namespace crownhead;
using namespace crownhead::test;

namespace {

Network random_network(const NetworkShape& shape, int largest) {
    Random random(1);
    Network network{shape};
    for (std::int16_t& weight : network.weights) {
        weight = static_cast<std::int16_t>(random.below(2 * largest + 1) - largest);
    }
    return network;
}

std::vector<Position> random_positions(const Variant& variant, std::size_t count) {
    Random random(2);
    std::vector<Position> positions;
    while (positions.size() < count) {
        for (Game game(variant); !game.result(); game.play(Move(random.pick(game.legal_moves())))) {
            positions.push_back(game.position());
        }
    }
    return positions;
}

/// The log-odds under "", and each legal plain move's logit under its squares as Black numbers
/// them.
template <class Family>
std::map<std::string, int> outputs(const Family& family, NnueEvaluation<Family>& nnue,
                                   const Position& position) {
    const auto bits = to_bits(family, position);
    std::map<std::string, int> found{{"", nnue.log_odds(bits)}};
    MoveList<Family> moves;
    moves.fill_plain_moves(family, bits);
    std::vector<int> logits(moves.size());
    std::array<bool, Family::max_moves> offers{};
    nnue.policy(bits, moves, logits.data(), offers.data());
    for (int i = 0; i < moves.size(); ++i) {
        REQUIRE(offers[i] == (capturers(family, make_move(family, bits, moves[i])) != 0));
    }
    const auto name = [&](int bit) {
        const int square = family.layout.square_of[bit];
        const int turned = family.layout.board.square_count() + 1 - square;
        return std::to_string(position.turn == Side::black ? square : turned);
    };
    for (int i = 0; i < moves.size(); ++i) {
        found[name(moves[i].from) + "-" + name(moves[i].to)] = logits[i];
    }
    return found;
}

}  // namespace

TEST_CASE("each instruction set, updating as it goes, agrees with scalar code from scratch") {
    const EnglishFamily family;
    const auto sets = nnue::instruction_sets();
    REQUIRE(sets.front().name == "scalar");
    // The second size takes the other way through the accumulator, with the widest vectors.
    for (const auto& [size, largest] : {std::pair{256, 200}, {128, Network::largest_weight}}) {
        const Network network = random_network({8, size}, largest);
        std::vector<NnueEvaluation<EnglishFamily>> updated;
        updated.reserve(sets.size());
        for (const nnue::InstructionSet& set : sets) {
            updated.emplace_back(family, network, 1, set);
        }
        std::set<int> values;
        for (const Position& position : random_positions(english_variant(), 80)) {
            NnueEvaluation fresh(family, network, 1, sets.front());
            const auto expected = outputs(family, fresh, position);
            for (std::size_t i = 0; i < sets.size(); ++i) {
                CAPTURE(sets[i].name, size);
                REQUIRE((outputs(family, updated[i], position) == expected));
            }
            values.insert(expected.at(""));
        }
        CHECK(values.size() > 50);
    }
}

TEST_CASE("on every board the network sees both colours alike, and each move as its own") {
    const auto check = []<class Family>(const Family& family, const Variant& variant) {
        CAPTURE(variant.name);
        const Network network = random_network({variant.board, 128}, 500);
        const NnueFeatures features(family, network.shape);
        NnueEvaluation nnue(family, network, 1);
        for (const Position& position : random_positions(variant, 60)) {
            REQUIRE((outputs(family, nnue, position) ==
                     outputs(family, nnue, with_colours_swapped(variant, position))));
            const auto bits = to_bits(family, position);
            MoveList<Family> moves;
            moves.fill_plain_moves(family, bits);
            std::set<int> different;
            for (const auto& move : moves) {
                different.insert(features.policy_output(bits, move) / 2);
            }
            REQUIRE(std::ssize(different) == moves.size());
            REQUIRE(different.lower_bound(network.shape.policy_outputs / 2) == different.end());
        }
    };
    for (const char* name : {"english", "italian", "spanish", "international", "canadian"}) {
        check(WideFamily(make_variant(name)), make_variant(name));
    }
    check(OrthogonalFamily(make_variant("turkish")), make_variant("turkish"));
}

TEST_CASE("the built-in network would rather play Old Faithful than the Edinburgh") {
    const EnglishFamily family;
    const auto weights = EvalChoice().weights_for(english_variant());
    NnueEvaluation nnue(family, std::get<Network>(weights->model), 1);
    const auto start = outputs(family, nnue, english_variant().start_position());
    CHECK(start.at("11-15") > start.at("9-13"));
}

TEST_CASE("a network reads back with its shape, unless it could overflow or is for another board") {
    Network network = random_network({10, 384}, Network::largest_weight);
    const auto read_back = [&](const char* variant) {
        return parse_weights(format_weights({.variant = variant, .model = network}), "f");
    };
    const Network read = std::get<Network>(read_back("frisian").model);
    CHECK((read.shape == network.shape && read.weights == network.weights));

    CHECK_THROWS_WITH(read_back("russian"), ContainsSubstring("does not hold"));
    CHECK_THROWS_WITH(read_back("canadian"), ContainsSubstring("does not hold"));
    network.weights[3] = Network::largest_weight + 1;
    CHECK_THROWS_WITH(read_back("frisian"), ContainsSubstring("does not hold"));
}
