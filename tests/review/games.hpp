#pragma once

#include "crownhead/notation/pdn_reader.hpp"
#include "crownhead/review/report.hpp"
#include "support/catch.hpp"

// Games for the tests of reviews.
namespace crownhead::test {

inline constexpr std::uint64_t quick_nodes = 3000;
/// Black's first move lets White give one man for two.
inline constexpr const char* into_a_shot = "[FEN \"B:W27,31,32:B1,15,17\"] 15-19 27-23 19x26 31x13";

inline PdnGame read_game(const std::string& text) {
    const auto record = PdnReader(TextSource::from_text(text)).next().value();
    INFO((record.error ? record.error->message : ""));
    REQUIRE(!record.error);
    return record.game;
}

inline review::GameReview review_of(const PdnGame& game, int threads = 1,
                                    std::uint64_t nodes = quick_nodes) {
    review::EnginePool pool({.threads = threads, .endgame_path = "none"}, nodes);
    return review::review_game(pool, game).value();
}

inline PdnGame weak_game(const Variant& variant, int plies, std::uint64_t seed) {
    Engine engine({.level = Level::hard, .seed = seed, .hash_mb = 1});
    Game game(variant);
    while (!game.result() && game.plies() < plies) {
        game.play(engine.think(game, {}).best_move().value());
    }
    return PdnGame(game);
}

}  // namespace crownhead::test
