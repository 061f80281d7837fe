#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "crownhead/match/openings.hpp"
#include "crownhead/match/referee.hpp"
#include "crownhead/match/results.hpp"

namespace crownhead::match {

inline constexpr int max_concurrency = 1024;
/// From one engine, which might otherwise bury the rest.
inline constexpr std::size_t max_warnings = 20;

/// The files that they play with.
std::vector<std::string> files_of_engines(const std::vector<EngineSpec>& engines);

struct Tournament {
    std::vector<EngineSpec> engines;
    Openings openings;
    /// The round whose opening the first games have. Only for a match that is not saved.
    std::int64_t first_round = 0;
    Format format = Format::round_robin;
    /// For each pairing.
    std::int64_t games = 2;
    Adjudication adjudication{};
    std::optional<Sprt> sprt{};
    Shard shard{};
    /// Games in progress at once.
    int concurrency = 1;
    Outputs outputs{};

    /// Without the checksums of the engines' files.
    Plan plan() const;
    /// The files that it reads: the openings and the engines' own.
    std::vector<std::string> inputs() const;
};

/// Calls come from several threads, but only those of `should_stop` ever overlap.
struct Observer {
    ShouldStop should_stop = [] { return false; };
    std::function<void(const Standings&, const GameRecord&)> on_game = [](auto&, auto&) {};
    /// A game is void and starts again, because the process was suspended while its clocks ran.
    std::function<void(const Fixture&)> on_replay = [](auto&) {};
    /// Something is amiss, in an engine's words or the runner's. Each warning comes only once.
    std::function<void(const std::string&)> on_warning = [](auto&) {};
    /// When play begins, and then a few times a second.
    std::function<void(const Standings&)> on_tick = [](auto&) {};
};

/// Plays what is left of the match, or until told to stop; games in progress are then dropped.
/// Throws a UsageError for settings that exclude each other, an Error when an engine cannot start,
/// which is tried before any file is written, and a MatchFailure for whatever goes wrong once play
/// has begun.
Standings run_tournament(const Tournament& tournament, const Observer& observer);

}  // namespace crownhead::match
