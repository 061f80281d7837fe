#pragma once

#include <deque>
#include <mutex>
#include <set>

#include "crownhead/review/review.hpp"

namespace crownhead::review {

/// Engines that share out independent searches, one to a thread and each at full strength.
class Crew {
public:
    /// `nodes` is the usual size of a search.
    Crew(const EngineSettings& settings, std::uint64_t nodes, std::shared_ptr<Resources> resources);

    /// The engine is the task's own for the time, and the hooks are for its searches.
    using Task = std::function<void(std::size_t index, Engine& engine, const Listener& hooks)>;

    /// Runs `task` for each index below `count`, until the listener says to stop. Each task adds
    /// `weight` to the progress.
    void share_out(std::size_t count, int weight, const Task& task);

    void begin(ReviewListener listener, int total_work);
    void set_work_done(int work);
    bool is_stopped() const { return listener_.should_stop && listener_.should_stop(); }
    std::uint64_t nodes() const { return nodes_; }

private:
    void warn(const std::string& text);

    EngineSettings settings_;
    std::size_t threads_;
    std::uint64_t nodes_;
    std::shared_ptr<Resources> resources_;
    std::deque<Engine> engines_;
    ReviewListener listener_;

    std::mutex mutex_;
    int done_ = 0;
    int total_ = 0;
    std::set<std::string> warnings_;
};

}  // namespace crownhead::review
