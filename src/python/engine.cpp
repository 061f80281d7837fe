#include "crownhead/engine/engine.hpp"

#include <nanobind/stl/shared_ptr.h>

#include <atomic>
#include <condition_variable>
#include <mutex>
#include <utility>

#include "board.hpp"
#include "crownhead/base/time.hpp"
#include "crownhead/endgame/advice.hpp"
#include "crownhead/engine/options.hpp"

namespace crownhead::python {
namespace {

using Unlocked = nb::call_guard<nb::gil_scoped_release>;

/// One line of a report.
struct BoundLine {
    Line line;
    int rank;
    int depth;
    std::uint64_t nodes;
    double seconds;
    Variant variant;
};

/// What a search has said so far. Its thread never calls Python, so it never needs Python's lock.
class Job {
public:
    explicit Job(const Variant& variant) : variant_(variant) {}

    void add(const Report& report, bool is_last) {
        const std::lock_guard lock(mutex_);
        latest_.clear();
        for (const Line& line : report.lines) {
            latest_.push_back({line, static_cast<int>(latest_.size()) + 1, report.depth,
                               report.nodes, report.elapsed.count(), variant_});
        }
        if (!is_last) {
            unread_.insert(unread_.end(), latest_.begin(), latest_.end());
        }
        is_done_ = is_last;
        changed_.notify_all();
    }

    void warn(const std::string& text) {
        const std::lock_guard lock(mutex_);
        warnings_.push_back(text);
    }

    /// The new lines, which may be none after `seconds`. Nothing once the search is over.
    std::optional<std::vector<BoundLine>> poll(double seconds) {
        std::unique_lock lock(mutex_);
        changed_.wait_for(lock, Seconds(seconds), [&] { return is_done_ || !unread_.empty(); });
        return is_done_ && unread_.empty() ? std::nullopt
                                           : std::optional(std::exchange(unread_, {}));
    }

    std::vector<BoundLine> latest() {
        const std::lock_guard lock(mutex_);
        return latest_;
    }

    std::vector<std::string> take_warnings() {
        const std::lock_guard lock(mutex_);
        return std::exchange(warnings_, {});
    }

    std::atomic<bool> stopping = false;

private:
    Variant variant_;
    std::mutex mutex_;
    std::condition_variable changed_;
    std::vector<BoundLine> unread_;
    std::vector<BoundLine> latest_;
    std::vector<std::string> warnings_;
    bool is_done_ = false;
};

Milliseconds milliseconds_of(double seconds) {
    constexpr double longest = 1e9;
    return std::chrono::ceil<Milliseconds>(Seconds(seconds > 0 ? std::min(seconds, longest) : 0));
}

Limits limits_of(std::optional<double> time, std::optional<int> depth,
                 std::optional<std::uint64_t> nodes,
                 const std::vector<std::optional<double>>& clocks,
                 const std::vector<double>& increments, int moves_to_go, bool analysis) {
    if (depth.value_or(1) < 1 || nodes.value_or(1) < 1 || moves_to_go < 0) {
        throw Error("a limit must be positive");
    }
    Limits limits{.nodes = nodes, .moves_to_go = moves_to_go, .analysis = analysis};
    if (depth) {
        limits.depth = std::min(*depth, max_search_depth);
    }
    if (time) {
        limits.move_time = milliseconds_of(*time);
    }
    for (std::size_t side = 0; side < limits.clocks.size(); ++side) {
        if (const auto clock = clocks.at(side)) {
            limits.clocks[side] = {milliseconds_of(*clock), milliseconds_of(increments.at(side))};
        }
    }
    return limits;
}

std::shared_ptr<Job> start(Engine& engine, const BoundBoard& board, Limits limits,
                           const std::vector<BoundMove>& only) {
    const Game game = board.game;
    if (!limits.analysis && !limits.is_bounded(game.turn())) {
        throw Error("the limit must end the search of the side to move");
    }
    for (const BoundMove& move : only) {
        limits.only_moves.push_back(move.move);
    }
    auto job = std::make_shared<Job>(game.variant());
    const Listener listener{[job](const Report& report) { job->add(report, false); },
                            [job] { return job->stopping.load(); },
                            [job](const std::string& text) { job->warn(text); }};
    const nb::gil_scoped_release unlocked;
    engine.start(game, limits, listener, [job](const Report& report) { job->add(report, true); });
    return job;
}

/// 1 for a win, 0 for a draw and -1 for a loss.
std::optional<int> wdl_of(std::optional<Outcome> outcome) {
    return outcome ? std::optional(static_cast<int>(*outcome) - 1) : std::nullopt;
}

void bind_search(nb::module_& module) {
    using L = const BoundLine&;
    nb::class_<BoundLine>(module, "Line")
        .def_ro("rank", &BoundLine::rank)
        .def_ro("depth", &BoundLine::depth)
        .def_ro("nodes", &BoundLine::nodes)
        .def_ro("seconds", &BoundLine::seconds)
        .def_prop_ro("score", [](L l) { return l.line.score; })
        .def_prop_ro("wdl", [](L l) { return wdl_of(l.line.outcome); })
        .def_prop_ro("plies",
                     [](L l) {
                         return has_distance(l.line.score)
                                    ? std::optional(plies_to_end(l.line.score))
                                    : l.line.length;
                     })
        .def_prop_ro("moves", [](L l) { return MoveMaker::of(l.variant).list(l.line.moves); });
    nb::class_<Job>(module, "Job")
        .def("poll", &Job::poll, Unlocked())
        .def("latest", &Job::latest)
        .def("take_warnings", &Job::take_warnings)
        .def("stop", [](Job& job) { job.stopping = true; });
    nb::class_<Limits>(module, "Limits")
        .def(nb::new_(&limits_of), "time"_a.none(), "depth"_a.none(), "nodes"_a.none(), "clocks"_a,
             "increments"_a, "moves_to_go"_a, "analysis"_a);
    nb::class_<Engine>(module, "Engine")
        .def(nb::init<>())
        .def(
            "set_option",
            [](Engine& engine, const std::string& name, const std::string& value) {
                EngineSettings settings = engine.settings();
                set_option(settings, name, value);
                engine.configure(settings);
            },
            Unlocked())
        .def("new_game", &Engine::new_game, Unlocked())
        .def("start", start)
        .def("evaluate", [](const Engine& engine, const BoundBoard& board) {
            return engine.evaluate(board.game);
        });
}

void bind_databases(nb::module_& module) {
    using endgame::Database;
    using endgame::MoveValue;
    using endgame::ProbeResult;
    nb::class_<MoveValue>(module, "MoveValue")
        .def("move",
             [](const MoveValue& value, const BoundBoard& board) {
                 return BoundMove{value.move, &board.moves->variant()};
             })
        .def_prop_ro("theory", [](const MoveValue& value) { return wdl_of(value.outcome).value(); })
        .def_prop_ro("wdl", [](const MoveValue& value) { return wdl_of(value.outcome_in_game()); })
        .def_ro("distance", &MoveValue::distance);
    nb::class_<ProbeResult>(module, "ProbeResult")
        .def_prop_ro("theory",
                     [](const ProbeResult& result) { return wdl_of(result.theory).value(); })
        .def_prop_ro("wdl", [](const ProbeResult& result) { return wdl_of(result.outcome); })
        .def_ro("distance", &ProbeResult::distance)
        .def_ro("moves", &ProbeResult::moves);
    nb::class_<Database>(module, "Database")
        .def("__init__",
             [](Database* self, const BoundBoard& board, const std::string& folder) {
                 new (self) Database(board.game.variant(), endgame::resolve_folder(folder));
             })
        .def("take_warnings", &Database::take_warnings)
        .def("theory",
             [](const Database& database, const BoundBoard& board) {
                 const Position position = board.game.position();
                 const nb::gil_scoped_release unlocked;
                 return wdl_of(database.outcome(position));
             })
        .def("probe", [](const Database& database, const BoundBoard& board) {
            const Game game = board.game;
            const nb::gil_scoped_release unlocked;
            return endgame::probe(database, game);
        });
}

}  // namespace

void bind_engine(nb::module_& module) {
    bind_search(module);
    bind_databases(module);
}

}  // namespace crownhead::python
