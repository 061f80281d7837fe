#pragma once

#include "crownhead/match/spsa.hpp"
#include "crownhead/match/tournament.hpp"

namespace crownhead::match {

/// An SPSA run. Each trial is a match of two games, between two copies of one engine.
struct Tuning {
    /// Has the one engine, and the games of the whole run.
    Tournament match;
    std::vector<Tunable> tunables;
    double rate = 0;
    std::uint64_t seed = 1;
    /// Where the run is saved after each trial, and carried on from; empty for nowhere.
    std::string state{};
};

struct TuningProgress {
    std::int64_t games = 0;
    std::vector<Tunable> tunables;
};

/// Calls come from several threads, but only those of `should_stop` ever overlap.
struct TuningObserver {
    ShouldStop should_stop;
    /// When the run begins, and after each trial.
    std::function<void(const TuningProgress&)> on_progress;
    /// Each comes only once.
    std::function<void(const std::string&)> on_warning;
};

/// Plays what is left of the run, or until told to stop. Throws as `run_tournament` does, and an
/// Error when the state is that of another run.
TuningProgress run_tuning(const Tuning& tuning, const TuningObserver& observer);

}  // namespace crownhead::match
