#include <fstream>

#include "crownhead/base/stored_file.hpp"
#include "crownhead/train/fit.hpp"
#include "crownhead/train/game_folder.hpp"
#include "game_record.hpp"
#include "samples.hpp"
#include "support/catch.hpp"
#include "support/scratch_folder.hpp"
#include "support/support.hpp"

using namespace crownhead;
using namespace crownhead::train;

namespace {

TrainingGame random_game(Game game, Random& random) {
    TrainingGame record{.outcome = static_cast<Outcome>(random.below(3))};
    for (; !game.result(); game.play(Move(random.pick(game.legal_moves())))) {
        record.plies.push_back({game.position(), random.fraction(), random.below(8) == 0});
    }
    return record;
}

std::vector<TrainingGame> read_back(const Variant& variant, const std::string& bytes) {
    const test::ScratchFolder folder;
    folder.write("my.games", bytes);
    std::vector<TrainingGame> games;
    with_family(variant, [&](const auto& family) {
        replay_games(family, variant, folder.path("my.games"), [&](const auto& game) {
            games.push_back({.outcome = game.outcome});
            for (const auto& ply : game.plies) {
                games.back().plies.push_back(
                    {from_bits(family, ply.position), ply.expected, ply.ends_return});
            }
        });
    });
    return games;
}

void check_round_trip(const Variant& variant, const TrainingGame& game) {
    const TrainingGame read = read_back(variant, format_games(variant, {game}, {})).at(0);
    REQUIRE(read.outcome == game.outcome);
    REQUIRE(read.plies.size() == game.plies.size());
    for (std::size_t i = 0; i < game.plies.size(); ++i) {
        REQUIRE((read.plies[i].position == game.plies[i].position));
        REQUIRE(read.plies[i].expected == Approx(game.plies[i].expected).margin(1e-5));
        REQUIRE(read.plies[i].ends_return == game.plies[i].ends_return);
    }
}

std::vector<std::string> write_random_files(const test::ScratchFolder& folder, int files) {
    Random random(1);
    for (int file = 0; file < files; ++file) {
        std::vector<TrainingGame> games;
        while (games.size() < 100) {
            games.push_back(random_game(Game(), random));
        }
        folder.write(std::to_string(file) + ".games", format_games(english_variant(), games, {}));
    }
    return game_files({folder.path()});
}

}  // namespace

TEST_CASE("games of every variant read back, at about four bytes a ply") {
    Random random(1);
    for (const Variant& variant : all_variants()) {
        CAPTURE(variant.name);
        const TrainingGame game = random_game(Game(variant), random);
        check_round_trip(variant, game);
        CHECK(format_games(variant, {game}, {}).size() < 120 + 4 * game.plies.size());
    }
}

TEST_CASE("two captures with the same ends are stored apart") {
    const Game game = test::game_from("B:W6,7,14,15,32:B2");
    REQUIRE(game.legal_moves().size() == 2);
    for (const Move& move : game.legal_moves()) {
        REQUIRE(move.to() == 18);
        Game after = game;
        after.play(move);
        check_round_trip(game.variant(), {{{game.position()}, {after.position()}}});
    }
}

TEST_CASE("a game with an illegal move is refused by name") {
    const Variant& variant = english_variant();
    const std::string ply = pack_position(variant.board, variant.start_position());
    const std::string twice = std::string("\0\0\0", 3) + ply + std::string("\2\0\0", 3) + ply;
    CHECK_THROWS_WITH(read_back(variant, seal({"games", 1, 0}, {"english", twice})),
                      ContainsSubstring("my.games") && ContainsSubstring("not legal"));
}

TEST_CASE("games that version 0.1.0 played are read whole") {
    // The first four games in the body of a file that it wrote.
    std::ifstream file(test::project_path("tests/train/released/russian-plies.bin"),
                       std::ios::binary);
    const std::string body(std::istreambuf_iterator<char>(file), {});
    const Variant variant = make_variant("russian");
    const auto games = read_back(variant, seal({"games", 1, 0}, {"russian", body}));
    CHECK(games.size() == 4);
    ByteReader bytes(body, "the file");
    for (const TrainingGame& game : games) {
        for (const TrainingPly& ply : game.plies) {
            const int flags = bytes.number<std::uint8_t>();
            REQUIRE(ply.ends_return == (flags % 2 == 1));
            REQUIRE((flags < 2 || flags / 4 == static_cast<int>(game.outcome)));
            REQUIRE(ply.expected == bytes.number<std::uint16_t>() / 65535.0);
            REQUIRE(pack_position(variant.board, ply.position) == bytes.take(17));
        }
    }
    CHECK(bytes.ended());
}

TEST_CASE("an epoch streams every sample once, in pools that fit the memory") {
    const test::ScratchFolder folder;
    const EnglishFamily family;
    const FitSettings settings{.threads = 2, .memory_mb = 1};
    std::uint64_t unseen = 0;
    SampleStream stream(family, english_variant(), write_random_files(folder, 8), settings,
                        [&](const auto& sample) { unseen += hash_key(family, sample.position); });
    CHECK(stream.pools(1).size() > 1);
    CHECK(stream.pools(1) != stream.pools(2));
    for (const auto& pool : stream.pools(1)) {
        const auto samples = stream.load(pool, Random(1));
        CHECK(samples.size_bytes() <= 1 << 20);
        for (const auto& sample : samples) {
            unseen -= hash_key(family, sample.position);
        }
    }
    CHECK(unseen == 0);
}

TEST_CASE("a fit that is broken off carries on to the same weights") {
    const test::ScratchFolder folder;
    const auto files = write_random_files(folder, 1);
    FitSettings settings{.model = GENERATE(Model::patterns, Model::network),
                         .epochs = 3,
                         .accumulator = 128,
                         .threads = 2};
    std::vector<int> epochs;
    int warnings = 0;
    const auto fit = [&](int fatal_epoch) {
        epochs.clear();
        const FitListener listener{[&](const FitProgress& now) {
                                       epochs.push_back(now.epoch);
                                       if (now.epoch == fatal_epoch) {
                                           throw Error("killed");
                                       }
                                   },
                                   [&](const std::string&) { ++warnings; }};
        return format_weights(fit_weights(english_variant(), files, settings, listener));
    };
    const std::string whole = fit(-1);
    settings.checkpoint = folder.path("fit.checkpoint");
    CHECK_THROWS_WITH(fit(2), "killed");
    CHECK((fit(-1) == whole));
    CHECK(epochs == std::vector{0, 2, 3});
    CHECK(warnings == 0);

    settings.rate = 2;
    CHECK((fit(-1) != whole));
    CHECK(warnings == 1);
}
