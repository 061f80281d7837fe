#include "crownhead/match/tuning.hpp"

#include <fmt/format.h>

#include <atomic>
#include <bit>
#include <mutex>
#include <set>

#include "crownhead/base/bytes.hpp"
#include "crownhead/base/checksum.hpp"
#include "crownhead/base/parallel.hpp"
#include "crownhead/base/stored_file.hpp"
#include "crownhead/base/text.hpp"

namespace crownhead::match {
namespace {

constexpr FileFormat tuning_format{"tuning", 1, 1 << 20};

/// Of all that decides the games, but for how many are played at once.
std::uint64_t identity_of(const Tuning& tuning) {
    const Plan plan = tuning.match.plan();
    std::string text =
        fmt::format("{}\n{}\n{}\n{}\n{} {} {}", plan.variant, plan.engines.front().settings,
                    plan.openings, plan.adjudication, plan.games, tuning.rate, tuning.seed);
    for (const Tunable& tunable : tuning.tunables) {
        text += '\n' + tunable.text();
    }
    return checksum(text);
}

class Tuner {
public:
    Tuner(const Tuning& tuning, const TuningObserver& observer)
        : tuning_(tuning), observer_(observer), spsa_(trials_, tuning.rate, tuning.seed) {
        if (!tuning.state.empty()) {
            state_.emplace(tuning.state, OutputPolicy{.if_present = IfPresent::extend,
                                                      .inputs = tuning.match.inputs()});
            restore();
        }
    }

    TuningProgress run() {
        observer_.on_progress(progress_);
        const std::int64_t first = progress_.games / 2;
        const int threads = tuning_.match.concurrency;
        std::atomic<std::int64_t> next = first;
        for_each_index(threads, threads, [&](std::size_t /*index*/, int /*thread*/) {
            try {
                for (std::int64_t number = 0; (number = next++) < trials_ && !should_stop();) {
                    play_trial(number);
                }
            } catch (...) {
                failed_ = true;
                throw;
            }
        });
        return progress_;
    }

private:
    bool should_stop() const { return failed_ || observer_.should_stop(); }

    void restore() {
        const std::string& path = tuning_.state;
        if (!holds_data(path)) {
            return;
        }
        const std::string contents = read_stored_file(tuning_format, path);
        ByteReader bytes(unseal(tuning_format, contents, path).body, path);
        if (bytes.number<std::uint64_t>() != identity_) {
            throw Error(path + " is the state of a run with other parameters or settings");
        }
        progress_.games = bytes.number<std::int64_t>();
        for (Tunable& tunable : progress_.tunables) {
            tunable.value = std::bit_cast<double>(bytes.number<std::uint64_t>());
        }
    }

    void save() {
        if (!state_) {
            return;
        }
        std::string body;
        append_number<std::uint64_t>(body, identity_);
        append_number<std::uint64_t>(body, progress_.games);
        for (const Tunable& tunable : progress_.tunables) {
            append_number<std::uint64_t>(body, std::bit_cast<std::uint64_t>(tunable.value));
        }
        state_->write(seal(tuning_format, {stored_name(tuning_.match.openings.variant()), body}));
        state_->commit();
    }

    EngineSpec engine_with(const std::vector<std::int64_t>& values) const {
        EngineSpec engine = tuning_.match.engines.front();
        for (std::size_t i = 0; i < values.size(); ++i) {
            engine.options.emplace_back(tuning_.tunables[i].name, std::to_string(values[i]));
        }
        return engine;
    }

    void warn_once(const std::string& warning) {
        const std::lock_guard lock(mutex_);
        if (warnings_.insert(warning).second) {
            observer_.on_warning(warning);
        }
    }

    /// Others go on meanwhile, so a trial may begin from values that are a little out of date.
    void play_trial(std::int64_t number) {
        std::unique_lock lock(mutex_);
        const Spsa::Trial trial = spsa_.trial(progress_.tunables, number);
        lock.unlock();

        const Tournament pair{.engines = {engine_with(trial.plus), engine_with(trial.minus)},
                              .openings = tuning_.match.openings,
                              .first_round = number,
                              .adjudication = tuning_.match.adjudication};
        const auto on_game = [&](const Standings& /*standings*/, const GameRecord& game) {
            if (is_forfeit(game.ending)) {
                warn_once("a game counted as lost, since " + game.reason);
            }
        };
        const Standings standings =
            run_tournament(pair, {.should_stop = [&] { return should_stop(); },
                                  .on_game = on_game,
                                  .on_warning = [&](const auto& text) { warn_once(text); }});
        if (standings.complete()) {
            const Tally& tally = standings.entries().front().tally;
            lock.lock();
            spsa_.learn(progress_.tunables, trial, tally.wins - tally.losses);
            progress_.games += 2;
            save();
            observer_.on_progress(progress_);
        }
    }

    const Tuning& tuning_;
    const TuningObserver& observer_;
    const std::int64_t trials_ = tuning_.match.games / 2;
    const std::uint64_t identity_ = identity_of(tuning_);
    const Spsa spsa_;
    std::atomic<bool> failed_ = false;
    /// Guards the observer and all that follows.
    std::mutex mutex_;
    TuningProgress progress_{.tunables = tuning_.tunables};
    std::optional<AtomicFile> state_;
    std::set<std::string> warnings_;
};

}  // namespace

TuningProgress run_tuning(const Tuning& tuning, const TuningObserver& observer) {
    const EngineSpec& engine = tuning.match.engines.at(0);
    if (tuning.match.games % 2 != 0) {
        throw UsageError("--games must be even, since each opening is played with both colours");
    }
    if (engine.protocol == Protocol::dxp) {
        throw UsageError("DXP has no options to tune");
    }
    for (const Tunable& tunable : tuning.tunables) {
        for (const auto& [name, value] : engine.options) {
            if (equals_ignoring_case(name, tunable.name)) {
                throw UsageError(fmt::format("{} is tuned, so --engine cannot set it", name));
            }
        }
    }
    return Tuner(tuning, observer).run();
}

}  // namespace crownhead::match
