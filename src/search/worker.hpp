#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <vector>

#include "crownhead/eval/weights.hpp"
#include "crownhead/rules/family.hpp"
#include "crownhead/search/control.hpp"
#include "crownhead/search/parameters.hpp"
#include "crownhead/search/transposition_table.hpp"
#include "endgame_root.hpp"

namespace crownhead {

/// What the threads of one search share, apart from the transposition table.
struct SharedState {
    /// The main thread sets it, and every thread reads it now and then.
    std::atomic<bool> finished = false;
    /// Helper threads add to these now and then.
    alignas(64) std::atomic<std::uint64_t> helper_nodes = 0;
    std::atomic<std::uint64_t> helper_hits = 0;
};

/// One thread's search, with its board family and processor hidden.
class Worker {
public:
    virtual ~Worker() = default;

    /// Forgets the move-ordering statistics, and what it has put in the transposition table. False
    /// when that was too much to keep track of.
    virtual bool clear() = 0;
    /// Takes its own copy of what it needs from `game`. `root` has the moves to search.
    virtual void prepare(const Game& game, EndgameRoot& root, SharedState& shared) = 0;
    /// Deepens as the main thread until `control` says to stop.
    virtual Report run_main(int lines, Control& control) = 0;
    /// Deepens until the main thread has finished, only to fill the transposition table. `number`
    /// is from 1.
    virtual void run_helper(int number) = 0;
};

struct WorkerSetup {
    /// As for `AnyEvaluation::make`.
    const Weights* weights;
    SearchParameters parameters;
    TranspositionTable& table;
};

// Each family is compiled in a file of its own.
std::unique_ptr<Worker> make_worker(const EnglishFamily& family, const WorkerSetup& setup);
std::unique_ptr<Worker> make_worker(const GeneralFamily& family, const WorkerSetup& setup);
std::unique_ptr<Worker> make_worker(const WideFamily& family, const WorkerSetup& setup);
std::unique_ptr<Worker> make_worker(const OrthogonalFamily& family, const WorkerSetup& setup);

}  // namespace crownhead
