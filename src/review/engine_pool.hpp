#pragma once

#include <deque>
#include <mutex>

#include "crownhead/review/review.hpp"

namespace crownhead::review {

/// Runs independent searches in parallel, with one full-strength engine for each thread.
class EnginePool {
public:
    /// `nodes` is the usual size of a search.
    EnginePool(const EngineSettings& settings, std::uint64_t nodes,
               std::shared_ptr<Resources> resources);

    /// A task has the engine to itself while it runs, and passes `listener` to its searches.
    using Task = std::function<void(std::size_t index, Engine& engine, const Listener& listener)>;

    /// Runs `task` for each index below `count`, until the listener says to stop. Each task adds
    /// `weight` to the progress.
    void for_each(std::size_t count, int weight, const Task& task);

    void begin(ReviewListener listener, int total_work);
    void set_work_done(int work);
    bool is_stopped() const { return listener_.should_stop && listener_.should_stop(); }
    std::uint64_t nodes() const { return nodes_; }

private:
    EngineSettings settings_;
    std::size_t threads_;
    std::uint64_t nodes_;
    std::shared_ptr<Resources> resources_;
    std::deque<Engine> engines_;
    ReviewListener listener_;

    std::mutex mutex_;
    int done_ = 0;
    int total_ = 0;
};

}  // namespace crownhead::review
