#pragma once

#include <atomic>
#include <cstdint>
#include <functional>

#include "proof_table.hpp"

namespace crownhead::solve {

enum class Attempt : std::uint8_t {
    unfinished,
    proven,
    /// The search has nothing left to try. That does not prove the opposite.
    exhausted,
};

/// The nodes that the threads of one turn may search between them.
class Budget {
public:
    /// Any of the threads may ask `should_stop`.
    Budget(std::uint64_t nodes, const ProofTable& table, std::function<bool()> should_stop)
        : allowed_(nodes), table_(table), should_stop_(std::move(should_stop)) {}

    bool is_over() const { return over_.load(std::memory_order_relaxed); }
    void end() { over_ = true; }
    std::uint64_t spent() const { return spent_; }

    /// One thread's count, which it adds to the total now and then.
    class Meter {
    public:
        explicit Meter(Budget& budget) : budget_(budget) {}
        Meter(const Meter&) = delete;
        Meter& operator=(const Meter&) = delete;
        ~Meter() { budget_.spent_ += nodes_ % batch; }

        void count() {
            if (++nodes_ % batch == 0) {
                budget_.add_batch();
            }
        }
        std::uint64_t nodes() const { return nodes_; }
        bool is_over() const { return budget_.is_over() || budget_.table_.is_crowded(); }

    private:
        Budget& budget_;
        std::uint64_t nodes_ = 0;
    };

private:
    static constexpr std::uint64_t batch = 64;

    void add_batch() {
        if ((spent_ += batch) >= allowed_ || (should_stop_ && should_stop_())) {
            end();
        }
    }

    std::uint64_t allowed_;
    const ProofTable& table_;
    std::function<bool()> should_stop_;
    std::atomic<bool> over_ = false;
    alignas(64) std::atomic<std::uint64_t> spent_ = 0;
};

}  // namespace crownhead::solve
