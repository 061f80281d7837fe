#pragma once

#include <cstdint>
#include <deque>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>

#include "crownhead/base/append_file.hpp"

namespace crownhead::match {

/// Each is its sign in a log.
enum class Direction : char { to_engine = '>', from_engine = '<', error_stream = '!', note = '=' };

/// The file of `--log`. Any thread may add to it.
class EngineLog {
public:
    EngineLog(const std::string& path, const OutputPolicy& policy) : file_(path, policy) {}

    /// `game` is from 1, or 0 outside any. A failure waits for `check`, since a thread that drains
    /// an engine could do nothing about it.
    void add(std::int64_t game, std::string_view engine, Direction direction,
             std::string_view line);
    /// Throws an Error if a line could not be written.
    void check();

private:
    std::mutex mutex_;
    AppendFile file_;
    std::optional<Error> failure_;
};

/// What passes between the runner and one running engine. Any thread may add to it.
class Transcript {
public:
    /// `log` may be null, and must outlive the engine.
    explicit Transcript(std::string engine = {}, EngineLog* log = nullptr)
        : engine_(std::move(engine)), log_(log) {}

    void begin_game(std::int64_t number);
    void add(Direction direction, std::string_view line);
    /// Each on a line of its own, after `indent`.
    std::string last_lines(std::string_view indent) const;

private:
    std::string engine_;
    EngineLog* log_;
    mutable std::mutex mutex_;
    std::int64_t game_ = 0;
    std::deque<std::string> last_;
};

}  // namespace crownhead::match
