#include "schedule.hpp"

namespace crownhead::endgame {

Schedule::Schedule(const std::vector<int>& rows, const std::vector<int>& columns)
    : rows_(tracks(rows)), columns_(tracks(columns)), left_(rows.size() * columns.size()) {}

std::vector<Schedule::Track> Schedule::tracks(const std::vector<int>& progress) {
    std::vector<Track> list(progress.size());
    for (std::size_t i = 1; i < list.size(); ++i) {
        list[i].waits_for = progress[i] == progress[i - 1] ? list[i - 1].waits_for : i;
    }
    return list;
}

bool Schedule::is_ready(std::size_t row) const {
    const std::size_t column = rows_[row].started;
    return column < columns_.size() && rows_[row].done >= columns_[column].waits_for &&
           columns_[column].done >= rows_[row].waits_for;
}

std::optional<std::size_t> Schedule::ready_row(std::optional<Task> last) {
    if (last && is_ready(last->row)) {
        return last->row;
    }
    while (first_open_row_ < rows_.size() && rows_[first_open_row_].started == columns_.size()) {
        ++first_open_row_;
    }
    std::optional<std::size_t> busy;
    for (std::size_t row = first_open_row_; row < rows_.size(); ++row) {
        if (is_ready(row) && rows_[row].started == rows_[row].done) {
            return row;
        }
        busy = !busy && is_ready(row) ? row : busy;
    }
    return busy;
}

std::optional<Schedule::Task> Schedule::next(std::optional<Task> last) {
    std::unique_lock lock(mutex_);
    if (last) {
        ++rows_[last->row].done;
        ++columns_[last->column].done;
        --left_;
        changed_.notify_all();
    }
    while (left_ > 0 && !cancelled_) {
        if (const auto row = ready_row(last)) {
            return Task{*row, rows_[*row].started++};
        }
        changed_.wait(lock);
    }
    return std::nullopt;
}

void Schedule::cancel() {
    const std::lock_guard lock(mutex_);
    cancelled_ = true;
    changed_.notify_all();
}

}  // namespace crownhead::endgame
