#pragma once

#include <deque>
#include <mutex>
#include <thread>
#include <vector>

#include "entry.hpp"
#include "move_merit.hpp"

namespace crownhead::solve {

/// By the number of a round of a HoldSearch: whether it ended as a proof. There is no round 0.
using ProvenRounds = std::vector<bool>;

/// What the threads of a HoldSearch share, and what it keeps from one turn to the next.
template <class Family>
class HoldRounds {
public:
    using Node = NodeOf<Family>;
    static constexpr int levels = 16;

    /// A position whose replies must be answered. Lower levels come first.
    struct Task {
        Node node;
        int level;
    };

    /// What one thread has done since it last reported.
    struct Tally {
        /// Positions that an earlier round answered too, and ones that none did.
        std::uint64_t old_nodes = 0;
        std::uint64_t new_nodes = 0;
        std::uint64_t failures = 0;
    };

    explicit HoldRounds(const Family& family) : merit(family) {}

    bool is_at(const Node& node) const {
        return root.position == node.position && root.clock == node.clock;
    }

    void start(std::uint32_t round) {
        queues_ = {};
        tally_ = {};
        queued_ = 0;
        working_ = 0;
        number = round;
    }

    /// Takes in what a thread has found, which ends the work on its last `batch`.
    void report(std::vector<Task>& found, Tally& tally, std::vector<Node>& batch) {
        const std::lock_guard lock(mutex_);
        for (const Task& task : found) {
            queues_[task.level].push_back(task.node);
        }
        queued_ += found.size();
        tally_.old_nodes += tally.old_nodes;
        tally_.new_nodes += tally.new_nodes;
        tally_.failures += tally.failures;
        working_ -= batch.empty() ? 0 : 1;
        found.clear();
        batch.clear();
        tally = {};
    }

    /// False once the round is over. An empty batch means that other threads may yet find work.
    bool take(std::vector<Node>& batch) {
        const std::lock_guard lock(mutex_);
        if (is_over()) {
            return false;
        }
        const auto first = std::find_if(queues_.begin(), queues_.end(),
                                        [](const auto& queue) { return !queue.empty(); });
        if (first != queues_.end()) {
            const auto end =
                first->begin() + std::min<std::ptrdiff_t>(std::ssize(*first) / 4 + 1, 16);
            batch.assign(first->begin(), end);
            first->erase(first->begin(), end);
            queued_ -= batch.size();
            ++working_;
        }
        return true;
    }

    /// Many failures leave work in the queue that nothing needs any more, so they end a round too.
    bool is_over() const {
        return (queued_ == 0 && working_ == 0) ||
               (tally_.new_nodes > 20'000 + tally_.old_nodes &&
                tally_.failures * 200 > tally_.old_nodes + tally_.new_nodes);
    }
    bool is_proof() const { return is_over() && tally_.failures == 0; }
    std::uint64_t bytes() const { return queued_ * sizeof(Node); }

    Node root{};
    /// 0 when no round is under way.
    std::uint32_t number = 0;
    /// The prover gives up a position in which the opponent can force a lower score.
    Score floor = 0;
    MoveMerit<Family> merit;

private:
    std::mutex mutex_;
    std::array<std::deque<Node>, levels> queues_;
    std::size_t queued_ = 0;
    int working_ = 0;
    Tally tally_;
};

}  // namespace crownhead::solve
