#include "crownhead/match/tournament.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <future>
#include <mutex>
#include <set>

#include "crownhead/base/error.hpp"
#include "crownhead/base/program/process.hpp"
#include "crownhead/rules/house_rules.hpp"
#include "engine_files.hpp"

namespace crownhead::match {
namespace {

/// An engine that fails to come back this often in a row is broken, and would only fill the table
/// with forfeits.
constexpr int max_failed_starts = 5;
constexpr Milliseconds tick_interval{200};

class StartFailure : public Error {
public:
    using Error::Error;
};

/// The running engines that are between games. No more copies of an engine ever run than there
/// were games that needed it at once.
class EnginePool {
public:
    /// Starts one copy of each engine. Throws an Error when that fails in any way.
    EnginePool(const Tournament& tournament, std::function<EngineHooks(std::size_t)> hooks_of)
        : tournament_(tournament),
          hooks_of_(std::move(hooks_of)),
          files_(tournament.engines.begin(), tournament.engines.end()),
          copies_(tournament.engines.size()) {
        for (std::size_t engine = 0; engine < copies_.size(); ++engine) {
            Seat seat;
            start(engine, 0, 1, seat);
            copies_[engine].idle.push_back(std::move(seat));
        }
    }

    Plan plan() const {
        Plan plan = tournament_.plan();
        for (const FileWatch& files : files_) {
            plan.files.push_back(files.checksums());
        }
        return plan;
    }

    /// Fills `seat` for a game, counted from 1. Throws a Fault when the engine fails on its way.
    void take(std::size_t engine, std::int64_t game, Seat& seat) {
        if (const std::lock_guard lock(mutex_); !copies_[engine].idle.empty()) {
            seat = std::move(copies_[engine].idle.back());
            copies_[engine].idle.pop_back();
        }
        if (!seat.player) {
            start(engine, game, max_failed_starts, seat);
        }
        seat.transcript->begin_game(game);
        seat.player->new_game();
    }

    /// Takes the seat's player.
    void put_back(std::size_t engine, Seat& seat) {
        Seat idle{seat.spec, std::move(seat.player), seat.transcript};
        if (tournament_.engines[engine].restart) {
            idle.player->quit();
            return;
        }
        idle.transcript->begin_game(0);
        const std::lock_guard lock(mutex_);
        copies_[engine].idle.push_back(std::move(idle));
    }

    /// Lets the idle engines leave side by side, since each may take its time.
    void quit_all() {
        std::vector<std::future<void>> leaving;
        for (const Copies& copies : copies_) {
            for (const Seat& seat : copies.idle) {
                leaving.push_back(std::async(std::launch::async, &Player::quit, seat.player.get()));
            }
        }
    }

private:
    struct Copies {
        std::vector<Seat> idle;
        std::atomic<int> failed_starts = 0;
    };

    void start(std::size_t engine, std::int64_t game, int fatal_failures, Seat& seat) {
        const EngineSpec& spec = tournament_.engines[engine];
        const EngineHooks hooks = hooks_of_(engine);
        hooks.transcript->begin_game(game);
        seat = {&spec, nullptr, hooks.transcript};
        try {
            files_[engine].check();
            seat.player = start_player(spec, tournament_.openings.variant(), hooks);
            copies_[engine].failed_starts = 0;
        } catch (const Fault& fault) {
            if (++copies_[engine].failed_starts < fatal_failures) {
                throw;
            }
            throw StartFailure(fmt::format("cannot start {}: it {}", spec.name, fault.what()));
        } catch (const Error& error) {
            throw StartFailure(fmt::format("cannot start {}: {}", spec.name, error.what()));
        }
    }

    const Tournament& tournament_;
    std::function<EngineHooks(std::size_t)> hooks_of_;
    std::vector<FileWatch> files_;
    std::mutex mutex_;
    std::vector<Copies> copies_;
};

class Runner {
public:
    Runner(const Tournament& tournament, const Observer& observer)
        : tournament_(tournament),
          observer_(observer),
          warnings_(tournament.engines.size()),
          log_(tournament.outputs.open_log()),
          pool_(tournament, [this](std::size_t engine) { return hooks_of(engine); }),
          results_(pool_.plan(), tournament.outputs) {}

    Standings run() {
        try {
            play_all();
        } catch (const StartFailure& failure) {
            give_up(failure, true);
        } catch (const Error& error) {
            give_up(error, false);
        }
        pool_.quit_all();
        results_.write_report();
        return results_.standings();
    }

private:
    [[noreturn]] void give_up(const Error& cause, bool by_engine) {
        std::string message = cause.what();
        try {
            results_.write_report();
        } catch (const Error& error) {
            message += fmt::format("; and {}", error.what());
        }
        throw MatchFailure(message, results_.standings(), by_engine);
    }

    EngineHooks hooks_of(std::size_t engine) {
        return {
            [this] { return should_stop(); },
            [this, engine](const std::string& warning) { report_warning_once(engine, warning); },
            std::make_shared<Transcript>(tournament_.engines[engine].name, log_.get())};
    }

    void report_warning_once(std::size_t engine, const std::string& warning) {
        const std::lock_guard lock(mutex_);
        std::set<std::string>& seen = warnings_[engine];
        if (seen.size() <= max_warnings && seen.insert(warning).second) {
            observer_.on_warning(fmt::format(
                "{}: {}", tournament_.engines[engine].name,
                seen.size() > max_warnings ? "further warnings are not shown" : warning));
        }
    }

    void play_all() {
        if (results_.has_unchecked_games()) {
            const std::lock_guard lock(mutex_);
            observer_.on_warning(fmt::format(
                "{} does not record the engines' files, so nothing shows that they are unchanged",
                tournament_.outputs.results));
        }
        tick();
        std::vector<std::future<void>> workers;
        stopping_others_on_error([&] {
            for (int i = 0; i < tournament_.concurrency; ++i) {
                workers.push_back(std::async(std::launch::async, [this] { work(); }));
            }
            for (auto& worker : workers) {
                while (worker.wait_for(tick_interval) != std::future_status::ready) {
                    tick();
                }
                worker.get();
                tick();
            }
        });
    }

    bool should_stop() const { return failed_ || observer_.should_stop(); }

    template <class Action>
    void stopping_others_on_error(Action action) {
        try {
            action();
        } catch (const Stopped&) {
            return;
        } catch (...) {
            failed_ = true;
            throw;
        }
    }

    void tick() {
        const std::lock_guard lock(mutex_);
        observer_.on_tick(results_.standings());
    }

    void work() {
        stopping_others_on_error([&] {
            while (const auto fixture = next_fixture()) {
                const GameRecord game = play_without_suspension(*fixture);
                const std::lock_guard lock(mutex_);
                // What stopped us may have killed an engine too, which is not its fault.
                if (should_stop() && is_forfeit(game.ending)) {
                    return;
                }
                results_.add(game);
                observer_.on_game(results_.standings(), game);
                if (log_) {
                    log_->add(game.number + 1, "referee", Direction::note, game.reason);
                    log_->check();
                }
            }
        });
    }

    /// Once the SPRT has decided, hands out only the games that complete a pair.
    std::optional<Fixture> next_fixture() {
        const std::lock_guard lock(mutex_);
        const Standings& standings = results_.standings();
        const bool decided = standings.verdict() != Sprt::Verdict::undecided;
        const std::int64_t end = decided ? std::max(standings.played_end(), last_started_ + 1) + 1
                                         : standings.schedule().end();
        while (next_number_ < end && !should_stop()) {
            const std::int64_t number = next_number_++;
            const std::int64_t partner = number ^ 1;
            if (standings.schedule().contains(number) && !standings.has(number) &&
                (!decided || standings.has(partner) || partner == last_started_)) {
                last_started_ = number;
                return standings.schedule().fixture(number);
            }
        }
        return std::nullopt;
    }

    /// Clocks run on while the runner is suspended, so such a game is no fair one.
    GameRecord play_without_suspension(const Fixture& fixture) {
        const bool timed = std::ranges::any_of(fixture.engines, [&](int engine) {
            return tournament_.engines[engine].clock || tournament_.engines[engine].move_time;
        });
        while (true) {
            const int suspensions = times_suspended();
            GameRecord game = play(fixture);
            if (times_suspended() == suspensions || !(timed || game.ending == Ending::hang)) {
                return game;
            }
            const std::lock_guard lock(mutex_);
            observer_.on_replay(fixture);
        }
    }

    GameRecord play(const Fixture& fixture) {
        const Variant& variant = tournament_.openings.variant();
        const Opening opening =
            tournament_.openings.for_round(tournament_.first_round + fixture.round);
        const auto engine_of = [&](Side side) {
            return fixture.engines[side == variant.first_mover ? 0 : 1];
        };
        std::array seats{Seat{&tournament_.engines[engine_of(Side::white)]},
                         Seat{&tournament_.engines[engine_of(Side::black)]}};
        PlayedGame played{.game = opening.game(variant)};
        Side readying = Side::white;
        try {
            for (const Side side : {Side::white, Side::black}) {
                readying = side;
                pool_.take(engine_of(side), fixture.number + 1, seats[index(side)]);
            }
            played = play_game(played.game, seats, tournament_.adjudication);
        } catch (const Fault& fault) {
            seats[index(readying)].player.reset();
            played.verdict = forfeit(seats[index(readying)], readying, fault);
        }
        for (const Side side : {Side::white, Side::black}) {
            release(engine_of(side), seats[index(side)], outcome_of(played.verdict.winner, side));
        }
        return record_of(fixture, opening.label(variant), seats, played);
    }

    void release(int engine, Seat& seat, Outcome outcome) {
        try {
            if (seat.player) {
                seat.player->end_game(outcome);
                pool_.put_back(engine, seat);
            }
        } catch (const Fault&) {
            // The game is over and stands. The next one will start the engine anew.
            return;
        }
    }

    const Tournament& tournament_;
    const Observer& observer_;
    std::atomic<bool> failed_ = false;
    /// Guards the observer, and all that follows but the pool, which must not be called under it.
    std::mutex mutex_;
    /// By engine: those passed on.
    std::vector<std::set<std::string>> warnings_;
    std::unique_ptr<EngineLog> log_;
    EnginePool pool_;
    Results results_;
    std::int64_t next_number_ = 0;
    std::int64_t last_started_ = -1;
};

void check_settings_agree(const Tournament& tournament) {
    if (tournament.sprt && (tournament.engines.size() != 2 || tournament.shard.count > 1)) {
        throw UsageError("--sprt needs two engines and no --shard, since it must see every result");
    }
    if (tournament.shard.count > 1 && tournament.outputs.results.empty()) {
        throw UsageError("--shard needs --results or --pdn, or there would be nothing to merge");
    }
    for (const EngineSpec& engine : tournament.engines) {
        if ((engine.connect || engine.listen) && tournament.concurrency > 1) {
            throw UsageError(
                fmt::format("{} has a fixed port, so --concurrency must be 1", engine.name));
        }
    }
}

/// An engine that is not told the counters could lose by a rule that it cannot see.
void check_counters_can_be_sent(const EngineSpec& engine, const Openings& openings) {
    const Variant& variant = openings.variant();
    const bool dxp = engine.protocol == Protocol::dxp;
    if (dxp && engine.clock && engine.clock->moves > 0 && variant.rules.king_run_limit > 0) {
        throw Error(
            fmt::format("{} cannot play {} in periods, since at each new one DXP forgets how often "
                        "a king has moved",
                        engine.name, variant.name));
    }
    for (const Opening& opening : openings.list()) {
        try {
            check_counters_reach(engine, opening.game(variant));
        } catch (const Error& error) {
            throw Error(fmt::format("{}, {}: {}", openings.file(), opening.name, error.what()));
        }
    }
}

}  // namespace

Plan Tournament::plan() const {
    const Variant& variant = openings.variant();
    Plan result{.variant = name_with_rules(variant),
                .engines = {},
                .format = format,
                .games = games,
                .openings = openings.description(),
                .adjudication = adjudication.text(),
                .sprt = sprt,
                .shard = shard};
    if (variant.has_custom_board()) {
        result.variant +=
            fmt::format(", {0}x{0}, {1} rows", variant.board.size(), variant.start_rows);
    }
    for (const EngineSpec& engine : engines) {
        result.engines.push_back({engine.name, engine.text()});
    }
    return result;
}

std::vector<std::string> files_of_engines(const std::vector<EngineSpec>& engines) {
    std::vector<std::string> paths;
    for (const EngineSpec& engine : engines) {
        for (const EngineFile& file : files_of(engine)) {
            paths.push_back(file.path.string());
        }
    }
    return paths;
}

std::vector<std::string> Tournament::inputs() const {
    std::vector<std::string> paths = files_of_engines(engines);
    if (!openings.file().empty()) {
        paths.push_back(openings.file());
    }
    return paths;
}

Standings run_tournament(const Tournament& tournament, const Observer& observer) {
    check_settings_agree(tournament);
    for (const EngineSpec& engine : tournament.engines) {
        if (engine.protocol != Protocol::uci) {
            check_counters_can_be_sent(engine, tournament.openings);
        }
    }
    tournament.outputs.check(tournament.plan());
    times_suspended();
    try {
        return Runner(tournament, observer).run();
    } catch (const Stopped&) {
        return Standings(tournament.plan());
    }
}

}  // namespace crownhead::match
