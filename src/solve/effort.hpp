#pragma once

#include <atomic>
#include <mutex>

#include "crownhead/solve/solver.hpp"

namespace crownhead::solve {

/// The limits of one root, what has been spent of them, and the listener. Any thread may ask it.
class Effort {
public:
    Effort(const SolveLimits& limits, SolveListener listener)
        : limits_(limits), listener_(std::move(listener)) {}

    const SolveLimits& limits() const { return limits_; }
    void spend(std::uint64_t nodes) { nodes_ += nodes; }
    std::uint64_t nodes() const { return nodes_; }
    Seconds elapsed() const { return now() - start_; }

    /// The largest number without a limit.
    double seconds_left() const {
        return limits_.time ? (*limits_.time - elapsed()).count()
                            : std::numeric_limits<double>::max();
    }
    std::uint64_t nodes_left() const {
        const std::uint64_t most =
            limits_.nodes.value_or(std::numeric_limits<std::uint64_t>::max());
        return most - std::min(most, nodes());
    }

    bool is_told_to_stop() const { return listener_.should_stop && listener_.should_stop(); }
    bool is_over() const { return seconds_left() <= 0 || nodes_left() == 0 || is_told_to_stop(); }

    void warn(const std::string& message) const {
        if (listener_.on_warning) {
            listener_.on_warning(message);
        }
    }

    /// Only while no other thread is at work.
    void set_bounds(const Bounds& bounds) { bounds_ = bounds; }

    /// Tells the listener what `describe` returns, if it is time to.
    template <class Describe>
    void report(Describe describe) {
        const std::unique_lock lock(mutex_, std::try_to_lock);
        if (lock && listener_.on_progress && now() >= next_report_) {
            next_report_ = from_now(Seconds(0.25));
            listener_.on_progress({bounds_, nodes(), elapsed(), describe()});
        }
    }

private:
    SolveLimits limits_;
    SolveListener listener_;
    Instant start_ = now();
    std::atomic<std::uint64_t> nodes_ = 0;
    Bounds bounds_;
    std::mutex mutex_;
    Instant next_report_ = from_now(Seconds(0.25));
};

/// "does White win?"
inline std::string as_question(Side prover, bool to_win) {
    return std::string("does ") + side_name(prover) + (to_win ? " win?" : " draw?");
}

}  // namespace crownhead::solve
