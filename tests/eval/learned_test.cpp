#include <set>

#include "crownhead/base/random.hpp"
#include "crownhead/base/stored_file.hpp"
#include "crownhead/eval/chances.hpp"
#include "crownhead/eval/evaluation.hpp"
#include "crownhead/eval/pattern_features.hpp"
#include "support/catch.hpp"
#include "support/support.hpp"

using namespace crownhead;
using namespace crownhead::test;

namespace {

std::vector<int> features_of(const Variant& variant, const Position& position) {
    return with_family(variant, [&](const auto& family) {
        std::vector<int> indices;
        PatternFeatures(family).for_each(to_bits(family, position),
                                         [&](int feature) { indices.push_back(feature); });
        return indices;
    });
}

Score learned(std::string_view fen) {
    static const auto weights = EvalChoice().weights_for(english_variant());
    REQUIRE(weights);
    const EnglishFamily family;
    return AnyEvaluation<EnglishFamily>::make(family, weights.get())
        ->score(to_bits(family, game_from(fen).position()));
}

}  // namespace

TEST_CASE("both colours have the same features, each in a table of its own") {
    Random random(1);
    for (const char* name : {"english", "italian", "spanish", "international", "canadian"}) {
        const Variant variant = make_variant(name);
        const PatternLayout layout{variant.board.size()};
        for (Game game(variant); !game.result(); game.play(Move(random.pick(game.legal_moves())))) {
            CAPTURE(name, fen_of(game));
            const auto indices = features_of(variant, game.position());
            REQUIRE(indices ==
                    features_of(variant, with_colours_swapped(variant, game.position())));
            std::set<int> tables;
            for (const int feature : std::span(indices).subspan(2)) {
                tables.insert(feature / PatternLayout::pattern_states);
            }
            REQUIRE(tables.size() == indices.size() - 2);
            REQUIRE(*tables.rbegin() < layout.patterns());
            REQUIRE(indices[0] < layout.mobility_start());
            REQUIRE(indices[1] < layout.weight_count());
        }
    }
}

TEST_CASE("the patterns tell every piece on every square from every other") {
    for (const char* name : {"english", "italian", "international", "canadian"}) {
        const Variant variant = make_variant(name);
        std::set<std::vector<int>> seen;
        for (Square square = 1; square <= variant.board.square_count(); ++square) {
            for (const Piece piece :
                 {Piece::white_man, Piece::black_man, Piece::white_king, Piece::black_king}) {
                Position position;
                position[square] = piece;
                const auto indices = features_of(variant, position);
                seen.emplace(indices.begin() + 2, indices.end());
            }
        }
        CHECK(static_cast<int>(seen.size()) == 4 * variant.board.square_count());
    }
}

TEST_CASE("a pair of weights sums both halves, of either sign") {
    TaperedWeight sum(-5, 7);
    sum += {-300, -20};
    CHECK(sum.early() == -305);
    CHECK(sum.late() == -13);
}

TEST_CASE("weights read back as written, and a bad file is named with its fault") {
    PatternTables tables(PatternLayout{8}.weight_count());
    tables[1] = {-128, 127};
    tables.back() = {700, -700};
    const Weights weights{"russian", 300, tables};
    const std::string bytes = format_weights(weights);
    CHECK(parse_weights(bytes, "f").scale == weights.scale);
    CHECK((std::get<PatternTables>(parse_weights(bytes, "f").model) == tables));

    const auto refuses = [](const std::string& bad, const char* cause) {
        CHECK_THROWS_WITH(parse_weights(bad, "my.weights"),
                          ContainsSubstring("my.weights") && ContainsSubstring(cause));
    };
    refuses(bytes.substr(0, bytes.size() - 1), "cut short");
    refuses("", "not a Crownhead weights file");
    refuses(seal({"games", 1, 0}, {"russian", ""}), "not a Crownhead weights file");
    refuses(seal({"weights", 2, 0}, {"russian", ""}), "version");
    refuses(seal({"weights", 1, 0}, {"chess", ""}), "unknown variant");
    refuses(seal({"weights", 1, 0}, {"russian", "abc"}), "does not hold");
}

TEST_CASE("the weights that 0.1.0 stored give the scores that they gave then") {
    const auto check = [](const std::string& name, const std::vector<Score>& then, int rounding) {
        const auto weights = read_weights(project_path("tests/eval/released/" + name + ".weights"));
        const Variant variant = make_variant(name);
        const GeneralFamily family(variant);
        const auto evaluation = AnyEvaluation<GeneralFamily>::make(family, weights.get());
        auto expected = then.begin();
        for (const Square emptied : {1, 7, 12, 22, 30}) {
            Position position = variant.start_position();
            position[emptied] = Piece::none;
            CHECK(std::abs(evaluation->score(to_bits(family, position)) - *expected++) <= rounding);
        }
    };
    check("italian", {93, 95, 93, -88, -100}, 0);
    // A network's first layer now runs in eight bits.
    check("english", {-86, -82, -77, 78, 82}, 2);
}

TEST_CASE("every variant has a network for its usual board") {
    const EvalChoice choice;
    for (const Variant& variant : all_variants()) {
        CAPTURE(variant.name);
        const auto weights = choice.weights_for(variant);
        REQUIRE(weights);
        CHECK(weights->variant == (variant.name == "jamaican" ? "pool" : variant.name));
        CHECK(std::holds_alternative<Network>(weights->model));
    }
}

TEST_CASE("house rules get the network of the game that moves most alike") {
    const auto network = [](const char* name) { return network_name(variant_of_file(name, "")); };
    CHECK(network("english+optional-captures") == "english");
    CHECK(network("english+flying-kings") == "spanish");
    CHECK(network("english+flying-kings+backward-captures+most-pieces") == "brazilian");
    CHECK(network("frysk+most-pieces") == "frysk");
    CHECK(network("giveaway+flying-kings") == "giveaway");
}

TEST_CASE("a custom board, or asking for it, gets the hand-written evaluation") {
    CHECK_FALSE(EvalChoice().weights_for(make_variant("english", 10)));
    CHECK_FALSE(EvalChoice("hand").weights_for(english_variant()));
    CHECK_THROWS_WITH(EvalChoice("no-such.weights"), ContainsSubstring("no-such.weights"));
}

TEST_CASE("copies of a choice parse the built-in weights once") {
    const EvalChoice choice;
    CHECK(choice.weights_for(english_variant()) ==
          EvalChoice(choice).weights_for(english_variant()));
}

TEST_CASE("the English weights put the start level and a man near 100") {
    CHECK(learned("B:W21-32:B1-12") == Approx(0).margin(15));
    CHECK(learned("B:W21-25,27-32:B1-12") == Approx(100).margin(40));
    CHECK(learned("W:W21-25,27-32:B1-12") == Approx(-100).margin(40));
    CHECK(learned("W:WK14,K15,K18,K19,K22:BK1,K4") > 200);
}

TEST_CASE("chances sum to one, mirror with the score and rise with it") {
    double before = 0;
    for (Score score = -300; score <= 300; score += 10) {
        const Chances chances = chances_of(score);
        REQUIRE(chances.win + chances.draw + chances.loss == Approx(1));
        REQUIRE(chances.win == chances_of(-score).loss);
        REQUIRE(chances.points() > before);
        before = chances.points();
    }
    CHECK(chances_of(0).draw > 0.8);
    CHECK(chances_of(win_in(9)).win == 1);
}
