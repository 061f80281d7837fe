#include "crownhead/match/referee.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cassert>

namespace crownhead::match {
namespace {

/// A CheckerBoard library aims at a time on average, and single moves take several times that.
constexpr int library_time_factor = 4;

/// Never zero, which some engines take for no limit at all.
Milliseconds sendable(Seconds time) {
    return std::max(std::chrono::floor<Milliseconds>(time + Seconds(1e-6)), Milliseconds(1));
}

class Referee {
public:
    Referee(Game opening, std::array<Seat, 2>& seats, const Adjudication& adjudication)
        : played_{.game = std::move(opening)}, seats_(seats), adjudication_(adjudication) {
        for (std::size_t i = 0; i < seats.size(); ++i) {
            if (const EngineSpec& spec = *seats[i].spec; spec.clock) {
                clocks_[i].emplace(*spec.clock, spec.margin);
            }
        }
    }

    PlayedGame run() && {
        std::optional<Verdict> verdict;
        while (!verdict) {
            verdict = play_move();
        }
        played_.verdict = *verdict;
        return std::move(played_);
    }

private:
    std::optional<Verdict> play_move() {
        const Side side = played_.game.turn();
        Seat& seat = seats_[index(side)];
        try {
            const Reply reply = ask(side);
            if (!reply.move) {
                return Verdict{opponent(side), Ending::resignation, seat.spec->name + " resigned"};
            }
            played_.game.play(*reply.move);
            played_.replies.push_back(reply);
        } catch (const Fault& fault) {
            seat.player.reset();
            return forfeit(seat, side, fault);
        }
        return adjudication_.judge(played_.game, played_.replies);
    }

    Limits limits_for(Side side) const {
        const EngineSpec& spec = *seats_[index(side)].spec;
        Limits limits{.depth = spec.depth, .nodes = spec.nodes};
        if (spec.move_time) {
            limits.move_time = sendable(*spec.move_time);
        }
        if (const auto& own = clocks_[index(side)]) {
            limits.moves_to_go = own->moves_to_go();
            for (std::size_t i = 0; i < clocks_.size(); ++i) {
                const Clock& clock = clocks_[i] ? *clocks_[i] : *own;
                limits.clocks[i] = {sendable(clock.remaining()),
                                    std::chrono::round<Milliseconds>(clock.control().increment)};
            }
        }
        return limits;
    }

    /// Nothing for an engine that is limited only by depth or nodes.
    std::optional<Seconds> time_allowed(Side side) const {
        const EngineSpec& spec = *seats_[index(side)].spec;
        if (spec.move_time) {
            const int stretch = spec.protocol == Protocol::checkerboard ? library_time_factor : 1;
            return *spec.move_time * stretch + spec.margin;
        }
        const auto& clock = clocks_[index(side)];
        return clock ? std::optional(clock->allowance()) : std::nullopt;
    }

    Reply ask(Side side) {
        const Seat& seat = seats_[index(side)];
        const std::optional<Seconds> allowed = time_allowed(side);
        const Seconds time_limit = allowed.value_or(seat.spec->move_timeout);
        const auto count_time = [&](Seconds time) { played_.time[index(side)] += {1, time, time}; };
        const auto late = [&] {
            return Fault(Ending::time,
                         fmt::format("lost on time, with no move in the {:.0f} ms it had",
                                     time_limit.count() * 1000));
        };
        Reply reply;
        try {
            reply = seat.player->think(played_.game, limits_for(side), time_limit);
        } catch (const Fault& fault) {
            if (fault.ending() != Ending::hang || !allowed) {
                throw;
            }
            count_time(time_limit);
            throw late();
        }
        count_time(reply.time);
        auto& clock = clocks_[index(side)];
        if (clock) {
            clock->credit(reply.extra_time);
        }
        if (clock ? !clock->charge(reply.time) : allowed && reply.time > *allowed) {
            throw late();
        }
        return reply;
    }

    PlayedGame played_;
    std::array<Seat, 2>& seats_;
    const Adjudication& adjudication_;
    std::array<std::optional<Clock>, 2> clocks_;
};

}  // namespace

Verdict forfeit(const Seat& seat, Side side, const Fault& fault) {
    return {opponent(side), fault.ending(), fmt::format("{} {}", seat.spec->name, fault.what())};
}

PlayedGame play_game(Game opening, std::array<Seat, 2>& seats, const Adjudication& adjudication) {
    assert(seats[0].player && seats[1].player && !opening.is_won());
    return Referee(std::move(opening), seats, adjudication).run();
}

}  // namespace crownhead::match
