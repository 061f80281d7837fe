#include "crownhead/search/search.hpp"

#include <fmt/format.h>

#include <cassert>
#include <system_error>
#include <thread>
#include <utility>

#include "crownhead/base/parallel.hpp"
#include "worker.hpp"

namespace crownhead {
namespace {

/// Runs the helper threads for as long as it lives.
class Helpers {
public:
    Helpers(const std::vector<std::unique_ptr<Worker>>& workers, SharedState& shared)
        : shared_(shared) {
        threads_.reserve(workers.size());
        try {
            for (std::size_t i = 1; i < workers.size(); ++i) {
                threads_.emplace_back(&Worker::run_helper, workers[i].get(), static_cast<int>(i));
            }
        } catch (const std::system_error&) {
            // The system has no more threads to give. A move from fewer is better than none.
        }
    }

    ~Helpers() {
        shared_.finished = true;
        for (std::thread& thread : threads_) {
            thread.join();
        }
    }

private:
    SharedState& shared_;
    std::vector<std::thread> threads_;
};

}  // namespace

Search::Search(int hash_mb) : table_(hash_mb) {}

Search::~Search() = default;

void Search::resize_hash(int megabytes) {
    table_ = TranspositionTable(megabytes);
    workers_.clear();
    // Touch the memory now, and not in the middle of a timed search.
    table_.clear();
    needs_full_clear_ = false;
}

void Search::clear() {
    for (const auto& worker : workers_) {
        needs_full_clear_ |= !worker->clear();
    }
    if (std::exchange(needs_full_clear_, false)) {
        table_.clear();
    }
}

void Search::evaluate_with(const EvalChoice& choice) {
    if (choice != evaluation_) {
        drop_workers();
        evaluation_ = choice;
    }
}

void Search::tune(const ParameterValues& values) {
    if (values != tuning_) {
        drop_workers();
        tuning_ = values;
    }
}

void Search::drop_workers() {
    if (variant_) {
        clear();
        workers_.clear();
        variant_.reset();
    }
}

/// Threads that have to take turns add nothing, and keep the main one from its clock.
int Search::usable_threads(int wanted, const Listener& listener) {
    static const int most = std::max(all_cores(), 2);
    if (std::exchange(threads_wanted_, wanted) != wanted && wanted > most && listener.on_warning) {
        listener.on_warning(fmt::format(
            "using {} threads, since this machine cannot run {} at once", most, wanted));
    }
    return std::min(wanted, most);
}

void Search::prepare_workers(const Variant& variant, int threads) {
    if (variant_ != variant) {
        drop_workers();
        weights_ = evaluation_.weights_for(variant);
        variant_ = variant;
    }
    while (workers_.size() < static_cast<std::size_t>(threads)) {
        workers_.push_back(with_family(variant, [&](const auto& family) {
            return make_worker(family,
                               {weights_.get(), SearchParameters(variant, tuning_), table_});
        }));
    }
    needs_full_clear_ |= workers_.size() > static_cast<std::size_t>(threads);
    workers_.resize(threads);
}

Report Search::run(const Game& game, const std::vector<Move>& moves, int lines, int threads,
                   Control& control, const endgame::Database* endgames) {
    assert(!moves.empty() && lines >= 1 && threads >= 1);
    prepare_workers(game.variant(), usable_threads(threads, control.listener()));
    table_.begin_search();
    SharedState shared;
    EndgameRoot root(endgames, game, moves, control);
    for (const auto& worker : workers_) {
        worker->prepare(game, root, shared);
    }
    const Helpers helpers(workers_, shared);
    return workers_.front()->run_main(lines, control);
}

Report Search::think(const Game& game, const std::vector<Move>& moves, int lines,
                     const Limits& limits, const endgame::Database* endgames) {
    const Signals signals;
    const Listener listener;
    Control control(limits, {}, signals, listener);
    return run(game, moves, lines, 1, control, endgames);
}

}  // namespace crownhead
