// Seeded comparisons of the bitboard generator with the slow one, and of the families.

#include "crownhead/base/random.hpp"
#include "crownhead/notation/fen.hpp"
#include "crownhead/notation/move_text.hpp"
#include "crownhead/rules/generate.hpp"
#include "crownhead/rules/house_rules.hpp"
#include "crownhead/rules/perft.hpp"
#include "slow_rules.hpp"
#include "support/catch.hpp"
#include "support/support.hpp"

using namespace crownhead;
using namespace crownhead::test;

namespace {

Position random_position(const Variant& variant, Random& random) {
    const Board& board = variant.board;
    const double crowded = 0.15 + 0.45 * random.fraction();
    const double kings = variant.rules.goal == Goal::first_king ? 0 : 0.4 * random.fraction();
    Position position;
    position.turn = random.below(2) == 0 ? Side::white : Side::black;
    for (Square square = 1; square <= board.square_count(); ++square) {
        const Side side = random.below(2) == 0 ? Side::white : Side::black;
        if (random.fraction() >= crowded) {
            continue;
        }
        if (random.fraction() < kings) {
            position[square] = king_of(side);
        } else if (!board.is_crowning_square(side, square)) {
            position[square] = man_of(side);
        }
    }
    return position;
}

/// Returns whether the position had a capture.
bool check_against_slow_rules(Game game) {
    const Position position = game.position();
    CAPTURE(game.variant().name, game.variant().board.size(), fen_of(game));
    SlowRules slow(game.variant(), position);
    std::set<Effect> found;
    bool boards_agree = true;
    for (const Move& move : std::vector(game.legal_paths())) {
        game.play(move);
        const Effect effect{move.from(),
                            move.to(),
                            {move.captured.begin(), move.captured.end()},
                            is_king(game.position()[move.to()])};
        boards_agree = boards_agree && game.position() == slow.after(effect);
        found.insert(effect);
        game.undo();
    }
    REQUIRE(found == slow.moves());
    REQUIRE(boards_agree);
    REQUIRE(game.position() == position);
    return !found.empty() && !found.begin()->victims.empty();
}

std::uint64_t count_by_playing(Game& game, int depth) {
    if (depth == 1) {
        return game.legal_paths().size();
    }
    std::uint64_t leaves = 0;
    for (const Move& move : std::vector(game.legal_paths())) {
        game.play(move);
        leaves += count_by_playing(game, depth - 1);
        game.undo();
    }
    return leaves;
}

}  // namespace

TEST_CASE("English moves agree with the slow generator") {
    Random random(1);
    int captures = 0;
    for (int i = 0; i < 2000; ++i) {
        const Game game(english_variant(), random_position(english_variant(), random));
        captures += check_against_slow_rules(game) ? 1 : 0;
    }
    CHECK(captures > 500);
    CHECK(captures < 1900);
}

TEST_CASE("every variant on every board agrees with the slow generator") {
    Random random(2);
    for (const Variant& usual : all_variants()) {
        for (int size = usual.board.min_size(); size <= usual.board.max_size(); ++size) {
            const Variant variant = make_variant(usual.name, size);
            for (int i = 0; i < (size == usual.board.size() ? 150 : 15); ++i) {
                check_against_slow_rules(Game(variant, random_position(variant, random)));
            }
        }
    }
}

TEST_CASE("house rules agree with the slow generator, in every combination") {
    Random random(7);
    const auto rules = all_house_rules();
    for (const Variant& usual : all_variants()) {
        for (unsigned chosen = 1; chosen < 1U << rules.size(); ++chosen) {
            Variant variant = usual;
            for (std::size_t i = 0; i < rules.size(); ++i) {
                variant = with_house_rules(variant, (chosen >> i & 1) != 0 ? rules[i].name : "");
            }
            CAPTURE(house_rules_text(variant));
            for (int i = 0; i < 4; ++i) {
                check_against_slow_rules(Game(variant, random_position(variant, random)));
            }
        }
    }
}

TEST_CASE("random English games agree with the slow generator to their end") {
    Random random(3);
    for (int i = 0; i < 20; ++i) {
        Game game;
        while (!game.result()) {
            check_against_slow_rules(game);
            game.play(Move(random.pick(game.legal_moves())));
        }
    }
}

TEST_CASE("perft's short cuts count what playing each move counts") {
    Random random(4);
    std::vector<Variant> variants = house_variants();
    variants.insert(variants.end(), all_variants().begin(), all_variants().end());
    for (const Variant& variant : variants) {
        for (int i = 0; i < (variant == english_variant() ? 200 : 8); ++i) {
            Game game(variant, random_position(variant, random));
            CAPTURE(variant.name, fen_of(game));
            const int depth = variant.board.is_orthogonal() || variant.is_custom() ? 2
                              : variant.rules.flying_kings                         ? 3
                                                                                   : 4;
            REQUIRE(perft(game, depth).leaves == count_by_playing(game, depth));
        }
    }
}

TEST_CASE("English has the same moves through the general families") {
    const auto paths_in = [](const auto& family, const Position& position) {
        std::vector<Move> paths;
        list_paths(family, to_bits(family, position), paths);
        std::multiset<std::string> texts;
        for (const Move& move : paths) {
            texts.insert(format_move(english_variant(), move));
        }
        return texts;
    };
    const GeneralFamily general(english_variant());
    const WideFamily wide(english_variant());
    Random random(5);
    for (int i = 0; i < 1000; ++i) {
        const Position position = random_position(english_variant(), random);
        CAPTURE(format_fen(english_variant(), position));
        const auto fast = paths_in(EnglishFamily(), position);
        REQUIRE(paths_in(general, position) == fast);
        REQUIRE(paths_in(wide, position) == fast);
    }
}

TEST_CASE("a FEN and each move's text read back as what was written") {
    Random random(6);
    for (const Variant& variant : all_variants()) {
        for (int i = 0; i < 40; ++i) {
            const Game game(variant, random_position(variant, random));
            CAPTURE(variant.name, fen_of(game));
            REQUIRE(parse_fen(variant, fen_of(game)) == game.position());
            for (const Move& move : game.legal_moves()) {
                REQUIRE(parse_move(game, format_move(variant, move)).same_effect(move));
            }
        }
    }
}

TEST_CASE("perft counts the same with threads and a hash table", "[threads]") {
    CHECK(perft(Game(), 8, {.threads = 3, .hash_mb = 1}).leaves == 845'931);
    CHECK(perft(Game(make_variant("international")), 6, {.threads = 2}).leaves == 167'140);
}
