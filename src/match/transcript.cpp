#include "crownhead/match/transcript.hpp"

#include <fmt/format.h>

#include <chrono>

#include "crownhead/base/text.hpp"

namespace crownhead::match {
namespace {

constexpr std::size_t lines_kept = 10;
constexpr std::size_t longest_kept_line = 200;

std::string time_of_day() {
    using namespace std::chrono;
    const auto moment = floor<microseconds>(system_clock::now());
    const hh_mm_ss time(moment - floor<days>(moment));
    return fmt::format("{:02}:{:02}:{:02}.{:06}", time.hours().count(), time.minutes().count(),
                       time.seconds().count(), time.subseconds().count());
}

}  // namespace

void EngineLog::add(std::int64_t game, std::string_view engine, Direction direction,
                    std::string_view line) {
    const std::lock_guard lock(mutex_);
    try {
        if (!failure_) {
            file_.append(fmt::format("{} game {} {} {} {}\n", time_of_day(), game, engine,
                                     static_cast<char>(direction), without_controls(line)));
        }
    } catch (const Error& error) {
        failure_ = error;
    }
}

void EngineLog::check() {
    const std::lock_guard lock(mutex_);
    if (failure_) {
        throw Error(*failure_);
    }
}

void Transcript::begin_game(std::int64_t number) {
    const std::lock_guard lock(mutex_);
    game_ = number;
}

void Transcript::add(Direction direction, std::string_view line) {
    const std::lock_guard lock(mutex_);
    if (log_ != nullptr) {
        log_->add(game_, engine_, direction, line);
    }
    if (direction == Direction::note || line.empty()) {
        return;
    }
    if (last_.size() == lines_kept) {
        last_.pop_front();
    }
    last_.push_back(fmt::format("{} {}{}", static_cast<char>(direction),
                                line.substr(0, longest_kept_line),
                                line.size() > longest_kept_line ? "..." : ""));
}

std::string Transcript::last_lines(std::string_view indent) const {
    const std::lock_guard lock(mutex_);
    std::string text;
    for (const std::string& line : last_) {
        text += fmt::format("{}{}\n", indent, without_controls(line));
    }
    return text;
}

}  // namespace crownhead::match
