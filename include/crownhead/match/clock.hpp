#pragma once

#include <string>
#include <string_view>

#include "crownhead/base/time.hpp"

namespace crownhead::match {

struct TimeControl {
    /// Moves in each period; 0 when the time is for the whole game.
    int moves = 0;
    Seconds time{};
    Seconds increment{};

    /// Reads `[MOVES/]TIME[+INCREMENT]` in seconds, where TIME may also be `MINUTES:SECONDS`.
    /// Throws an Error for anything else.
    static TimeControl parse(std::string_view text);
    std::string text() const;
};

/// One player's clock.
class Clock {
public:
    /// The player may fall `margin` below zero. That is a debt, not a gift on every move.
    Clock(const TimeControl& control, Seconds margin);

    const TimeControl& control() const { return control_; }
    /// Never below zero.
    Seconds remaining() const;
    /// Moves left in this period, the next one included; 0 when there are no periods.
    int moves_to_go() const { return moves_to_go_; }
    /// The longest that the next move may take.
    Seconds allowance() const { return balance_ + margin_; }
    /// Charges a move. Returns false when the flag fell, whatever that move would have earned.
    bool charge(Seconds used);
    void credit(Seconds time) { balance_ += time; }

private:
    TimeControl control_;
    Seconds margin_;
    Seconds balance_;
    int moves_to_go_;
};

}  // namespace crownhead::match
