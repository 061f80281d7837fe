#include "crownhead/engine/bench.hpp"

#include "crownhead/base/random.hpp"
#include "crownhead/engine/engine.hpp"
#include "crownhead/notation/fen_file.hpp"
#include "embedded/bench_positions.hpp"

namespace crownhead {
namespace {

std::vector<Game> english_games() {
    std::vector<Game> games;
    FenReader reader(english_variant(),
                     TextSource::from_text(std::string(embedded::bench_positions)));
    while (const auto record = reader.next()) {
        games.emplace_back(english_variant(), record->position.value());
    }
    return games;
}

/// Other variants have no stored positions: theirs come from seeded random games.
std::vector<Game> random_games(const Variant& variant) {
    std::vector<Game> games;
    Random random(1);
    for (int plies = 0; plies < 48; plies += 4) {
        Game& game = games.emplace_back(variant);
        while (game.plies() < plies && !game.result()) {
            game.play(Move(random.pick(game.legal_moves())));
        }
    }
    return games;
}

}  // namespace

Report bench(const Variant& variant, const BenchSettings& settings) {
    const bool english = variant == english_variant();
    const Limits limits{.depth = settings.depth.value_or(english ? 28 : 20)};
    // Other variants might solve their small endings while they are being timed.
    Engine engine({.hash_mb = settings.hash_mb,
                   .threads = settings.threads,
                   .endgame_path = "none",
                   .endgame_pieces = english ? EngineSettings{}.endgame_pieces : 0});
    Report total;
    for (const Game& game : english ? english_games() : random_games(variant)) {
        engine.new_game();
        const Report report = engine.think(game, limits);
        total.nodes += report.nodes;
        total.elapsed += report.elapsed;
    }
    return total;
}

}  // namespace crownhead
