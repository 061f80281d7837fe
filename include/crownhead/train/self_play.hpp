#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "crownhead/base/random.hpp"
#include "crownhead/endgame/database.hpp"
#include "crownhead/eval/weights.hpp"
#include "crownhead/search/search.hpp"
#include "crownhead/train/games.hpp"

namespace crownhead::train {

/// What a file of games records of a SelfPlay with these arguments.
PlaySettings play_settings(const Variant& variant, const EvalChoice& evaluation,
                           const endgame::Database& endgames, std::uint64_t nodes);

/// One thread's games against itself.
class SelfPlay {
public:
    /// Each move gets about `nodes`. `endgames` must outlive this.
    SelfPlay(const Variant& variant, const EvalChoice& evaluation,
             const endgame::Database& endgames, std::uint64_t nodes);

    /// A game from a random but playable opening, or now and then from an ending. The same seed
    /// gives the same game.
    TrainingGame play(std::uint64_t seed);
    /// A game from a small ending, most often a long win, which the databases play out.
    TrainingGame play_ending(std::uint64_t seed);

private:
    struct SearchedPly {
        TrainingPly ply;
        Move best;
    };

    std::optional<SearchedPly> look_up(const Game& game) const;
    SearchedPly search(const Game& game, int nodes_factor = 1);
    Game open_ending(Random& random) const;
    Game playable_opening(Random& random);
    TrainingGame play_on(Game game, bool finishes, Random& random);
    bool try_random_move(Game& game, const SearchedPly& before, Random& random);

    Variant variant_;
    std::shared_ptr<const Weights> weights_;
    const endgame::Database& endgames_;
    std::uint64_t nodes_;
    Search search_;
};

}  // namespace crownhead::train
