#include "crownhead/match/console.hpp"

#include <fmt/format.h>

#include "crownhead/base/program/interrupt.hpp"
#include "crownhead/base/program/progress.hpp"
#include "crownhead/base/text.hpp"
#include "crownhead/match/report.hpp"

namespace crownhead::match {
namespace {

/// A live line on a terminal, and elsewhere a line now and then, which suits a log.
class MatchProgress {
public:
    explicit MatchProgress(std::int64_t games_before) : games_before_(games_before) {
        if (games_before > 0) {
            print_note(fmt::format("Resuming after {} games.", games_before));
        }
    }

    void update(const Standings& standings) {
        const auto played = static_cast<double>(standings.games() - games_before_);
        const double share = played > 0 ? played / (played + standings.games_left()) : 0;
        const std::string line = progress_line(standings);
        live_.update(static_cast<std::uint64_t>(share * steps), line);
        if (!is_terminal(stderr) && share > 0 && now() >= next_log_line_) {
            const double minutes_left = seconds_since(start_) * (1 / share - 1) / 60;
            print_note(fmt::format("match: {:.1f} min left, {}", minutes_left, line));
            next_log_line_ = from_now(log_interval);
        }
    }

private:
    static constexpr std::uint64_t steps = 1'000'000'000;
    static constexpr Seconds log_interval{10};

    std::int64_t games_before_;
    Progress live_{"match", steps};
    Instant start_ = now();
    Instant next_log_line_ = from_now(log_interval);
};

Standings play_with_progress(const Tournament& tournament, bool json) {
    std::optional<MatchProgress> progress;
    const auto on_game = [&](const Standings& standings, const GameRecord& game) {
        if (is_forfeit(game.ending)) {
            print_note(trim(text_game(standings, game) + '\n' + game.replay));
        }
        if (json) {
            clear_status();  // A pipe may well lead back to the terminal.
            print_line(json_game(standings, game));
        }
    };
    const auto on_replay = [](const Fixture& fixture) {
        print_note(fmt::format("Game {} starts again, since the match was suspended.",
                               fixture.number + 1));
    };
    const auto on_tick = [&](const Standings& standings) {
        (progress ? *progress : progress.emplace(standings.games())).update(standings);
    };
    return run_tournament(tournament, {interrupted, on_game, on_replay, print_warning, on_tick});
}

/// If standard output fails, the standings go to standard error and this returns why.
std::optional<Error> print_standings(const Standings& standings, bool json) {
    try {
        print(json ? json_report(standings) + "\n" : text_report(standings));
        return std::nullopt;
    } catch (const Error& error) {
        print_note(text_report(standings));
        return error;
    }
}

/// Prints the standings that `play` gives, or those that it reached before it failed.
template <class Play>
Standings print_standings_of(Play play, bool json) {
    try {
        Standings standings = play();
        if (const auto error = print_standings(standings, json)) {
            throw Error(*error);
        }
        return standings;
    } catch (const MatchFailure& failure) {
        if (failure.standings().games() > 0 && failure.by_engine()) {
            print_note(text_report(failure.standings()));
        } else if (failure.standings().games() > 0) {
            print_standings(failure.standings(), json);
        }
        throw;
    }
}

void warn_of_bias(const Tournament& tournament, const Standings& standings) {
    const std::int64_t rounds =
        standings.played_end() / 2 / std::ssize(standings.schedule().pairings());
    if (const auto size = tournament.openings.size(); size && rounds > *size) {
        print_warning(
            fmt::format("{} openings served {} rounds. Engines that repeat their games "
                        "make the interval too narrow.",
                        *size, rounds));
    }
    if (tournament.games % 2 == 1) {
        print_warning("--games is odd, so the last opening has only one colour.");
    }
}

}  // namespace

bool run_on_console(Tournament tournament, bool json) {
    tournament.outputs.inputs = tournament.inputs();
    check_standard_output(tournament.outputs.inputs);
    const InterruptCatcher interrupt;
    const Standings standings =
        print_standings_of([&] { return play_with_progress(tournament, json); }, json);
    warn_of_bias(tournament, standings);
    if (!standings.complete()) {
        print_note(tournament.outputs.results.empty()
                       ? "Interrupted. With --pdn or --results, a match can be resumed."
                       : "Interrupted. To carry on, run the same command with --resume.");
    }
    return standings.complete();
}

void merge_on_console(const std::vector<std::string>& paths, const Outputs& outputs, bool json) {
    check_standard_output(paths);
    print_standings_of([&] { return merge_shards(paths, outputs); }, json);
}

}  // namespace crownhead::match
