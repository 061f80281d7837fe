#pragma once

#include <atomic>
#include <functional>
#include <future>
#include <mutex>
#include <string>

#include "crownhead/base/program/process.hpp"

namespace crownhead {

/// Drains a child's standard error on a thread of its own, so that the child never blocks on it.
class ErrorStream {
public:
    /// Appends what has come within the time given. Returns false at the end of the stream.
    using Read = std::function<bool(std::string&, Seconds)>;

    ErrorStream(Read read, LineHandler on_line);
    ErrorStream(const ErrorStream&) = delete;
    ErrorStream& operator=(const ErrorStream&) = delete;
    /// Reads on for a moment if the stream has not ended.
    ~ErrorStream();

    /// The last that has something in it. It waits a moment for what a dying child writes.
    std::string last_line() const;

private:
    void drain(const Read& read);
    void take_line(std::string_view line);

    LineHandler on_line_;
    mutable std::mutex mutex_;
    std::string last_line_;
    std::atomic<Instant> deadline_ = Instant::max();
    /// Last, so that the thread ends before the rest is destroyed.
    std::future<void> draining_;
};

}  // namespace crownhead
