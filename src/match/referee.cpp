#include "crownhead/match/referee.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cassert>

#include "crownhead/notation/fen.hpp"
#include "crownhead/wire/uci.hpp"

namespace crownhead::match {
namespace {

/// A CheckerBoard library aims at a time on average, and single moves take several times that.
constexpr int library_time_factor = 4;

/// Never zero, which some engines take for no limit at all.
Milliseconds sendable(Seconds time) {
    return std::max(std::chrono::floor<Milliseconds>(time + Seconds(1e-6)), Milliseconds(1));
}

/// By side. Nothing for an engine that plays without one.
using Clocks = std::array<std::optional<Clock>, 2>;

Limits limits_for(const EngineSpec& spec, const Clocks& clocks, Side side) {
    Limits limits{.depth = spec.depth, .nodes = spec.nodes};
    if (spec.move_time) {
        limits.move_time = sendable(*spec.move_time);
    }
    if (const auto& own = clocks[index(side)]) {
        limits.moves_to_go = own->moves_to_go();
        for (std::size_t i = 0; i < clocks.size(); ++i) {
            const Clock& clock = clocks[i] ? *clocks[i] : *own;
            limits.clocks[i] = {sendable(clock.remaining()),
                                std::chrono::round<Milliseconds>(clock.control().increment)};
        }
    }
    return limits;
}

/// Nothing for an engine that is limited only by depth or nodes.
std::optional<Seconds> time_allowed(const EngineSpec& spec, const std::optional<Clock>& clock) {
    if (spec.move_time) {
        const int stretch = spec.protocol == Protocol::checkerboard ? library_time_factor : 1;
        return *spec.move_time * stretch + spec.margin;
    }
    return clock ? std::optional(clock->allowance()) : std::nullopt;
}

/// Asks the side to move, and charges it the time. Throws a Fault.
Reply ask(Player& player, const EngineSpec& spec, const Game& game, Clocks& clocks,
          TimeUsed& used) {
    const Side side = game.turn();
    std::optional<Clock>& clock = clocks[index(side)];
    const std::optional<Seconds> allowed = time_allowed(spec, clock);
    const Seconds time_limit = allowed.value_or(spec.move_timeout);
    const auto count_time = [&](Seconds time) { used += {1, time, time}; };
    const auto late = [&] {
        return Fault(Ending::time, fmt::format("lost on time, with no move in the {:.0f} ms it had",
                                               time_limit.count() * 1000));
    };
    Reply reply;
    try {
        reply = player.think(game, limits_for(spec, clocks, side), time_limit);
    } catch (const Fault& fault) {
        if (fault.ending() != Ending::hang || !allowed) {
            throw;
        }
        count_time(time_limit);
        throw late();
    }
    count_time(reply.time);
    if (clock) {
        clock->credit(reply.extra_time);
    }
    if (clock ? !clock->charge(reply.time) : allowed && reply.time > *allowed) {
        throw late();
    }
    return reply;
}

/// Returns the verdict if the game is then over.
std::optional<Verdict> play_move(Seat& seat, PlayedGame& played, Clocks& clocks,
                                 const Adjudication& adjudication) {
    const Side side = played.game.turn();
    try {
        const Reply reply =
            ask(*seat.player, *seat.spec, played.game, clocks, played.time[index(side)]);
        if (!reply.move) {
            return Verdict{opponent(side), Ending::resignation, seat.spec->name + " resigned"};
        }
        played.game.play(*reply.move);
        played.replies.push_back(reply);
    } catch (const Fault& fault) {
        seat.player.reset();
        return forfeit(seat, side, fault);
    }
    return adjudication.judge(played.game, played.replies);
}

}  // namespace

Reply ask_for_move(Player& player, const EngineSpec& spec, const Game& game,
                   const std::optional<TimeControl>& opponents_clock) {
    Clocks clocks;
    if (spec.clock) {
        clocks[index(game.turn())].emplace(*spec.clock, spec.margin);
        clocks[index(opponent(game.turn()))].emplace(opponents_clock.value_or(*spec.clock),
                                                     spec.margin);
    }
    TimeUsed used;
    return ask(player, spec, game, clocks, used);
}

void check_counters_reach(const EngineSpec& spec, const Game& game) {
    const Variant& variant = game.variant();
    // DXP is not told the opening's moves either, and of what they count only a king's run decides
    // which moves are legal.
    const bool run_is_lost = spec.protocol == Protocol::dxp && variant.rules.king_run_limit > 0 &&
                             game.position().counters.runs != Counters{}.runs;
    if (spec.protocol != Protocol::uci && (run_is_lost || needs_counters(variant, game.start()))) {
        throw Error(
            fmt::format("the position has counts of kings' moves, which {}'s protocol cannot carry",
                        spec.name));
    }
}

std::string replay_of(const Game& game, const Transcript& transcript) {
    return fmt::format("  FEN:    {}\n  Replay: {}\n{}",
                       format_fen(game.variant(), game.position()), uci::format_position(game),
                       transcript.last_lines("  "));
}

Verdict forfeit(const Seat& seat, Side side, const Fault& fault) {
    return {opponent(side), fault.ending(), fmt::format("{} {}", seat.spec->name, fault.what())};
}

PlayedGame play_game(Game opening, std::array<Seat, 2>& seats, const Adjudication& adjudication) {
    assert(seats[0].player && seats[1].player && !opening.is_won());
    Clocks clocks;
    for (std::size_t i = 0; i < seats.size(); ++i) {
        if (const EngineSpec& spec = *seats[i].spec; spec.clock) {
            clocks[i].emplace(*spec.clock, spec.margin);
        }
    }
    PlayedGame played{.game = std::move(opening)};
    std::optional<Verdict> verdict;
    while (!verdict) {
        verdict = play_move(seats[index(played.game.turn())], played, clocks, adjudication);
    }
    played.verdict = *verdict;
    return played;
}

}  // namespace crownhead::match
