#include "crownhead/base/program/progress.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace crownhead {
namespace {

constexpr std::chrono::milliseconds first_draw_delay{500};
constexpr std::chrono::milliseconds draw_interval{200};

/// "4:05", or "1:04:05" from an hour up.
std::string clock_time(double seconds) {
    const auto whole = static_cast<std::int64_t>(std::min(seconds + 0.5, 1e9));
    return whole < 3600 ? fmt::format("{}:{:02}", whole / 60, whole % 60)
                        : fmt::format("{}:{:02}:{:02}", whole / 3600, whole / 60 % 60, whole % 60);
}

}  // namespace

Progress::Progress(std::string label, std::uint64_t total)
    : label_(std::move(label)),
      total_(total),
      on_terminal_(is_terminal(stderr)),
      next_draw_(start_ + first_draw_delay) {}

bool Progress::due() const { return on_terminal_ && now() >= next_draw_; }

void Progress::update(std::uint64_t done, std::string_view detail) {
    if (!due()) {
        return;
    }
    next_draw_ = now() + draw_interval;
    const double seconds = seconds_since(start_);
    std::string line = label_ + ": ";
    if (total_ == 0 || done == 0) {
        line += clock_time(seconds) + " so far";
    } else {
        const double share = std::min(1.0, static_cast<double>(done) / static_cast<double>(total_));
        line += fmt::format("{}%, {} left", static_cast<int>(100 * share),
                            clock_time(seconds * (1 - share) / share));
    }
    if (!detail.empty()) {
        line += fmt::format(", {}", detail);
    }
    show_status(line);
}

}  // namespace crownhead
