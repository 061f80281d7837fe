#pragma once

#include <memory>
#include <vector>

#include "crownhead/endgame/corner.hpp"
#include "crownhead/search/search.hpp"
#include "effort.hpp"

namespace crownhead::solve {

struct SampleGame {
    /// From the root.
    std::vector<endgame::BitBoard> boards;
    /// Whether the prover seemed to reach its goal.
    bool succeeded = false;
};

/// The engine's search, as a guide. Nothing that it says counts as proven.
class Adviser {
public:
    /// `database` must outlive this.
    Adviser(const EvalChoice& evaluation, const endgame::Database& database, int threads,
            int hash_mb)
        : evaluation_(evaluation), database_(database), hash_mb_(hash_mb), searches_(threads) {}

    void forget();

    /// For a game that is not over.
    Score score(const Game& game, std::uint64_t nodes, Effort& effort);
    Move best_of(const Game& game, const std::vector<Move>& moves, std::uint64_t nodes,
                 Effort& effort);

    /// Plays on from each of `starts` in turn. The opponent varies its moves, and keeps to those
    /// against which the prover failed in `failed`, if there is such a corner.
    std::vector<SampleGame> play(std::span<const Game> starts, std::size_t count,
                                 endgame::CornerGoal goal, const endgame::Corner* failed,
                                 Effort& effort);

private:
    class Playout;

    Line think(int thread, const Game& game, const std::vector<Move>& moves, std::uint64_t nodes,
               Effort& effort);

    const EvalChoice& evaluation_;
    const endgame::Database& database_;
    int hash_mb_;
    /// By thread, each made when it is first needed.
    std::vector<std::unique_ptr<Search>> searches_;
    std::uint64_t games_played_ = 0;
};

}  // namespace crownhead::solve
