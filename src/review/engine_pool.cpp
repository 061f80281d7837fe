#include <algorithm>

#include "crownhead/base/parallel.hpp"
#include "crownhead/review/review.hpp"

namespace crownhead::review {
namespace {

/// A table that is emptied for each position should be no larger than its searches can fill.
constexpr std::uint64_t nodes_per_megabyte = 40'000;

}  // namespace

EnginePool::EnginePool(const EngineSettings& settings, std::uint64_t nodes,
                       std::shared_ptr<Resources> resources)
    : settings_(settings),
      threads_(settings.threads),
      nodes_(nodes),
      resources_(std::move(resources)) {
    settings_.level = Level::master;
    settings_.skill = max_skill;
    settings_.own_book = false;
    settings_.threads = 1;
    settings_.lines = 1;
    settings_.hash_mb =
        static_cast<int>(std::min<std::uint64_t>(1 + nodes / nodes_per_megabyte, settings.hash_mb));
}

void EnginePool::for_each(std::size_t count, int weight, const Task& task) {
    while (engines_.size() < std::min(threads_, count)) {
        engines_.emplace_back(settings_, resources_);
    }
    const auto warn = [&](const std::string& text) {
        const std::lock_guard lock(mutex_);
        if (listener_.on_warning) {
            listener_.on_warning(text);
        }
    };
    const Listener listener{.should_stop = listener_.should_stop, .on_warning = warn};
    for_each_index(count, static_cast<int>(engines_.size()), [&](std::size_t index, int thread) {
        if (!is_stopped()) {
            task(index, engines_[thread], listener);
            const std::lock_guard lock(mutex_);
            set_work_done(done_ + weight);
        }
    });
}

void EnginePool::begin(ReviewListener listener, int total_work) {
    listener_ = std::move(listener);
    done_ = 0;
    total_ = total_work;
}

void EnginePool::set_work_done(int work) {
    done_ = work;
    if (listener_.on_progress) {
        listener_.on_progress(done_, total_);
    }
}

}  // namespace crownhead::review
