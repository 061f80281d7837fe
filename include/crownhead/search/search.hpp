#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "crownhead/eval/weights.hpp"
#include "crownhead/search/control.hpp"
#include "crownhead/search/parameters.hpp"
#include "crownhead/search/transposition_table.hpp"

namespace crownhead {

namespace endgame {
class Database;
}
class Worker;

/// The full-strength search, with what it remembers from move to move.
class Search {
public:
    explicit Search(int hash_mb);
    Search(const Search&) = delete;
    Search& operator=(const Search&) = delete;
    ~Search();

    /// Throws an Error, and keeps the old table, when the memory cannot be had.
    void resize_hash(int megabytes);
    void clear();
    /// A change forgets what earlier searches learned.
    void evaluate_with(const EvalChoice& choice);
    /// Likewise. Each value must be within its parameter's range.
    void tune(const ParameterValues& values);

    /// Finds the best `lines` of `moves`, which are legal in `game` and at least one. With one
    /// thread and no time limit, the same calls always give the same reports. `endgames`, if
    /// any, must be of the game's variant.
    Report run(const Game& game, const std::vector<Move>& moves, int lines, int threads,
               Control& control, const endgame::Database* endgames = nullptr);
    /// The same on one thread, to a depth or a node count, with nobody listening.
    Report think(const Game& game, const std::vector<Move>& moves, int lines, const Limits& limits,
                 const endgame::Database* endgames);

private:
    void drop_workers();
    int usable_threads(int wanted, const Listener& listener);
    void prepare_workers(const Variant& variant, int threads);

    TranspositionTable table_;
    /// The table holds what no worker can take out, or has yet to be handed over by the system.
    bool needs_full_clear_ = true;
    int threads_wanted_ = 1;
    EvalChoice evaluation_;
    ParameterValues tuning_;
    /// What the workers were made for.
    std::optional<Variant> variant_;
    std::shared_ptr<const Weights> weights_;
    std::vector<std::unique_ptr<Worker>> workers_;
};

}  // namespace crownhead
