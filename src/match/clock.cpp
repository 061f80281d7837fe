#include "crownhead/match/clock.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cassert>

#include "crownhead/base/error.hpp"
#include "crownhead/base/text.hpp"

namespace crownhead::match {
namespace {

constexpr double max_seconds = 1'000'000;

/// Negative when `text` is not a time.
double read_seconds(std::string_view text) {
    double total = 0;
    for (const std::string_view part : split(text, ':')) {
        const double number = to_real(part).value_or(-1);
        total = total * 60 + number;
        if (number < 0 || total > max_seconds) {
            return -1;
        }
    }
    return total;
}

}  // namespace

TimeControl TimeControl::parse(std::string_view text) {
    TimeControl control;
    std::string_view rest = text;
    if (const std::size_t slash = rest.find('/'); slash != std::string_view::npos) {
        control.moves =
            static_cast<int>(parse_integer(rest.substr(0, slash), "the moves in a period", 1, 999));
        rest.remove_prefix(slash + 1);
    }
    const std::size_t plus = rest.find('+');
    control.time = Seconds(read_seconds(rest.substr(0, plus)));
    if (plus != std::string_view::npos) {
        control.increment = Seconds(read_seconds(rest.substr(plus + 1)));
    }
    if (control.time <= Seconds::zero() || control.increment < Seconds::zero()) {
        throw Error(fmt::format("tc must be seconds above zero, as in 60, 10+0.1 or 40/60, not {}",
                                excerpt(text)));
    }
    return control;
}

std::string TimeControl::text() const {
    return (moves > 0 ? fmt::format("{}/", moves) : "") + fmt::format("{}", time.count()) +
           (increment > Seconds::zero() ? fmt::format("+{}", increment.count()) : "");
}

Clock::Clock(const TimeControl& control, Seconds margin)
    : control_(control), margin_(margin), balance_(control.time), moves_to_go_(control.moves) {}

Seconds Clock::remaining() const { return std::max(balance_, Seconds::zero()); }

bool Clock::charge(Seconds used) {
    assert(used >= Seconds::zero());
    if (used > allowance()) {
        return false;
    }
    balance_ += control_.increment - used;
    if (control_.moves > 0 && --moves_to_go_ == 0) {
        balance_ += control_.time;
        moves_to_go_ = control_.moves;
    }
    return true;
}

}  // namespace crownhead::match
