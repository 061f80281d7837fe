#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "crownhead/match/engine_spec.hpp"
#include "crownhead/match/standings.hpp"
#include "crownhead/match/transcript.hpp"
#include "crownhead/rules/thinking.hpp"

namespace crownhead::match {

/// An engine's own failure, which costs it the game. The text follows its name: "exited with
/// status 3". What would fail every game, such as an unknown option, is an Error instead.
class Fault : public std::runtime_error {
public:
    Fault(Ending ending, const std::string& text) : std::runtime_error(text), ending_(ending) {}
    Ending ending() const { return ending_; }

private:
    Ending ending_;
};

/// Asked from any thread during every wait. Once it is true, the wait throws Stopped.
using ShouldStop = std::function<bool()>;
class Stopped : public std::exception {};

/// What a running engine needs of the runner.
struct EngineHooks {
    ShouldStop should_stop = [] { return false; };
    /// Hears, from any thread, a warning or an error that the engine gave and played on after.
    std::function<void(const std::string&)> on_warning = [](const std::string&) {};
    /// Hears all that is said.
    std::shared_ptr<Transcript> transcript = std::make_shared<Transcript>();
};

/// A move that an engine came to prefer during its search.
struct Preference {
    Move move;
    Seconds time{};
    std::optional<int> depth{};
};

struct Reply {
    /// A legal move, or nothing to resign or when there is none.
    std::optional<Move> move{};
    std::optional<Score> score{};
    std::optional<int> depth{};
    /// From the request to the answer.
    Seconds time{};
    /// Time beyond its clock that the engine was told it had, because its protocol cannot say less.
    Seconds extra_time{};
    /// Each time that its best line began with another move.
    std::vector<Preference> preferences{};
};

/// A running engine, whatever its protocol. After a Fault it must not be used again.
class Player {
public:
    Player() = default;
    Player(const Player&) = delete;
    Player& operator=(const Player&) = delete;
    virtual ~Player() = default;

    virtual void new_game() = 0;
    /// Throws a Fault, which is `Ending::hang` when no answer comes within `time_limit`.
    virtual Reply think(const Game& game, const Limits& limits, Seconds time_limit) = 0;
    /// Starts an endless search, and stops it `after` a while. Not for DXP. Throws a Fault.
    virtual Reply think_until_stopped(const Game& /*game*/, Seconds /*after*/,
                                      Seconds /*time_limit*/) {
        throw std::logic_error("this protocol cannot stop a search");
    }
    virtual void end_game(Outcome /*for_this_player*/) {}
    /// Asks the engine to exit, and waits briefly. Destruction alone kills it.
    virtual void quit() = 0;
};

/// Starts the engine and sets it up for `variant`. Throws a Fault or an Error.
std::unique_ptr<Player> start_player(const EngineSpec& spec, const Variant& variant,
                                     const EngineHooks& hooks);

}  // namespace crownhead::match
