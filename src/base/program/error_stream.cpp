#include "error_stream.hpp"

#include <utility>

#include "crownhead/base/text.hpp"

namespace crownhead {
namespace {

constexpr std::size_t longest_error_line = 1024;
/// Only a process that has escaped its group keeps the stream open this long after its parent.
constexpr Seconds final_wait{0.5};

}  // namespace

ErrorStream::ErrorStream(Read read, LineHandler on_line)
    : on_line_(std::move(on_line)),
      draining_(std::async(std::launch::async, &ErrorStream::drain, this, std::move(read))) {}

ErrorStream::~ErrorStream() { deadline_ = from_now(final_wait); }

std::string ErrorStream::last_line() const {
    draining_.wait_for(final_wait);
    const std::lock_guard lock(mutex_);
    return last_line_;
}

void ErrorStream::drain(const Read& read) {
    std::string text;
    while (now() < deadline_.load() && read(text, final_wait)) {
        const std::vector<std::string_view> lines = split(text, '\n');
        for (std::size_t i = 0; i + 1 < lines.size(); ++i) {
            take_line(lines[i]);
        }
        text = std::string(lines.back().substr(0, longest_error_line));
    }
    take_line(text);
}

void ErrorStream::take_line(std::string_view line) {
    line = trim(line.substr(0, longest_error_line));
    if (line.empty()) {
        return;
    }
    on_line_(line);
    const std::lock_guard lock(mutex_);
    last_line_ = line;
}

}  // namespace crownhead
