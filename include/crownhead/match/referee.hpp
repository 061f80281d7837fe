#pragma once

#include <array>
#include <memory>
#include <vector>

#include "crownhead/match/adjudication.hpp"

namespace crownhead::match {

struct Seat {
    const EngineSpec* spec = nullptr;
    /// Null until the engine is running.
    std::unique_ptr<Player> player{};
    /// That of the last player, which outlives it.
    std::shared_ptr<Transcript> transcript{};
};

/// Asks for one move within the limits of `spec`, with full clocks. The opponent's is the same
/// unless it is given. Throws a Fault.
Reply ask_for_move(Player& player, const EngineSpec& spec, const Game& game,
                   const std::optional<TimeControl>& opponents_clock = {});
/// Throws an Error if the protocol cannot tell the engine of the counters that `game` starts with.
void check_counters_reach(const EngineSpec& spec, const Game& game);

/// Indented lines that give the position, the moves that led there, and the last that was said.
std::string replay_of(const Game& game, const Transcript& transcript);

/// The verdict on the engine that has `side` and committed `fault`.
Verdict forfeit(const Seat& seat, Side side, const Fault& fault);

struct PlayedGame {
    /// The opening's moves come first.
    Game game;
    /// One for each move after the opening.
    std::vector<Reply> replies{};
    /// By side.
    std::array<TimeUsed, 2> time{};
    Verdict verdict{};
};

/// Referees `opening` to its end. `seats` is by side, and both players are ready. A player that
/// may no longer be trusted is removed from its seat.
PlayedGame play_game(Game opening, std::array<Seat, 2>& seats, const Adjudication& adjudication);

/// What is kept of a game, its PDN included. `seats` is by side.
GameRecord record_of(const Fixture& fixture, const std::string& opening,
                     const std::array<Seat, 2>& seats, const PlayedGame& played);

}  // namespace crownhead::match
