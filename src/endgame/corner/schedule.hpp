#pragma once

#include <condition_variable>
#include <mutex>
#include <optional>
#include <vector>

namespace crownhead::endgame {

/// Hands out the units of a layer to threads. The units form a grid, in which each waits for those
/// of its row and its column that are further advanced. A thread keeps to its row while it can,
/// since setting a row up takes about as long as one of its units.
class Schedule {
public:
    struct Task {
        std::size_t row;
        std::size_t column;
    };

    /// The progress of each row and column, greatest first.
    Schedule(const std::vector<int>& rows, const std::vector<int>& columns);

    /// Marks `last` as done, and waits for another. Nothing when none is left, or after `cancel`.
    std::optional<Task> next(std::optional<Task> last);
    void cancel();
    bool is_done() const { return left_ == 0; }

private:
    struct Track {
        /// How many units of a crossing track must be done before this one's.
        std::size_t waits_for = 0;
        std::size_t done = 0;
        std::size_t started = 0;
    };

    static std::vector<Track> tracks(const std::vector<int>& progress);
    bool is_ready(std::size_t row) const;
    std::optional<std::size_t> ready_row(std::optional<Task> last);

    std::mutex mutex_;
    std::condition_variable changed_;
    std::vector<Track> rows_;
    std::vector<Track> columns_;
    std::size_t first_open_row_ = 0;
    std::size_t left_;
    bool cancelled_ = false;
};

}  // namespace crownhead::endgame
