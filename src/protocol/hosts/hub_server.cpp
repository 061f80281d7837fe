#include "crownhead/protocol/line_server.hpp"

#include <atomic>
#include <map>
#include <mutex>
#include <set>
#include <thread>
#include <utility>

#include "crownhead/base/error.hpp"
#include "crownhead/base/text.hpp"
#include "crownhead/base/version.hpp"
#include "crownhead/engine/engine.hpp"
#include "host_time.hpp"
#include "hub_params.hpp"

namespace crownhead {
namespace {

constexpr Milliseconds end_of_input_grace{2000};

Limits limits_at_level(const hub::Level& level, const hub::Line& go, Side side) {
    Limits limits;
    if (level.depth) {
        limits.depth = std::clamp(*level.depth, 1, max_search_depth);
    }
    if (level.nodes) {
        limits.nodes = std::max<std::uint64_t>(*level.nodes, 1);
    }
    if (level.move_time) {
        limits.move_time = time_limit(*level.move_time);
    }
    if (level.time) {
        // This move's increment is already ours. A negative one is a host's way of correcting
        // `time`, not a charge on later moves.
        limits.clocks[index(side)] = {
            time_limit(*level.time + level.increment),
            level.increment > 0 ? time_limit(level.increment) : Milliseconds(0)};
        limits.moves_to_go = level.moves;
    }
    limits.analysis = go.has("analyze");
    if (!limits.is_bounded(side)) {
        if (level.infinite || limits.analysis) {
            limits.infinite = true;
        } else {
            limits.move_time = default_move_time;
        }
    }
    limits.ponder = go.has("ponder");
    return limits;
}

hub::Line info_line(const Report& report, const SquareMap& map) {
    const Line& best = report.lines.front();
    hub::Info info{report.depth, best.score, report.nodes, report.elapsed.count()};
    for (const Move& move : best.moves) {
        info.pv.push_back(hub::write_move(move, map));
    }
    return hub::write_info(info);
}

/// pydraughts reads these fields by position, and fails on any other.
hub::Line done_line(const Report& report, const SquareMap& map) {
    hub::Line line{"done"};
    if (const auto move = report.best_move()) {
        line.add("move", hub::write_move(*move, map));
    }
    if (const auto reply = report.ponder_move()) {
        line.add("ponder", hub::write_move(*reply, map));
    }
    return line;
}

/// Hosts show only an `error`, but py-draughts gives up the game on one. It sets no parameter, so
/// trouble in a folder that the host never chose is told more quietly.
hub::Line warning_line(std::string_view warning, std::string_view endgame_path) {
    const bool chosen = endgame_path != EngineSettings{}.endgame_path;
    return chosen ? hub::write_error(warning) : hub::Line{"info"}.add("message", warning);
}

/// Writes lines from any thread, no faster than the host asked for.
class PacedOutput {
public:
    PacedOutput(LineServer::WriteLine write_line, std::function<void()> await_reader)
        : write_line_(std::move(write_line)), await_reader_(std::move(await_reader)) {}

    void set_delay(Milliseconds delay) { delay_ = delay; }
    bool is_broken() const { return broken_; }
    /// Only once no other thread writes.
    void rethrow_failure() const {
        if (failure_) {
            std::rethrow_exception(failure_);
        }
    }
    /// Whether a line would go out without waiting.
    bool is_due() const { return now() >= last_line_.load() + delay_.load(); }

    void send(const hub::Line& line) {
        const bool awaited =
            line.command == "wait" || line.command == "ready" || line.command == "done";
        const std::lock_guard lock(mutex_);
        std::this_thread::sleep_until(last_line_.load() + delay_.load());
        try {
            if (awaited) {
                await_reader_();
            }
            write_line_(line.text());
        } catch (const std::exception&) {
            failure_ = std::current_exception();
            broken_ = true;
        }
        last_line_ = now();
    }

private:
    LineServer::WriteLine write_line_;
    std::function<void()> await_reader_;
    std::mutex mutex_;
    std::atomic<Milliseconds> delay_{};
    std::atomic<Instant> last_line_{};
    std::atomic<bool> broken_ = false;
    std::exception_ptr failure_;
};

class HubServer final : public LineServer {
public:
    HubServer(WriteLine write_line, std::function<void()> await_reader)
        : output_(std::move(write_line), std::move(await_reader)) {}

    /// False for an unknown name. Throws an Error for a bad value.
    bool set_param(std::string_view name, std::string_view value) {
        const auto param = std::ranges::find(params_, to_lower(name), &HubParam::name);
        if (param == params_.end()) {
            return false;
        }
        try {
            param->set(settings_, value);
        } catch (const Error& error) {
            if (param->describes_game()) {
                refused_params_[param->name] = error.what();
            }
            throw;
        }
        refused_params_.erase(param->name);
        param->value = value;
        output_.set_delay(settings_.line_delay);
        changed_params_.insert(&*param);
        return true;
    }

    bool receive(std::string_view text) override {
        const hub::Line line = hub::Line::parse(text);
        if (line.command == "quit") {
            stop();
            return false;
        }
        report_error([&] { dispatch(line); });
        return !output_.is_broken();
    }

    void refuse(std::string_view reason) override {
        position_ = std::nullopt;
        output_.send(hub::write_error(reason));
    }

    void finish() override {
        deadline_ = now() + end_of_input_grace;
        finish_search();
        output_.rethrow_failure();
    }

private:
    template <class Action>
    void report_error(Action action) {
        try {
            action();
        } catch (const std::exception& error) {
            output_.send(hub::write_error(error.what()));
        }
    }

    void dispatch(const hub::Line& line) {
        const std::string& command = line.command;
        if (command == "hub") {
            identify();
        } else if (command == "set-param") {
            set_param(line.value("name"), line.value_with_spaces("value"));
        } else if (command == "init") {
            finish_search();
            prepare_engine();
            report_error([&] { engine_.check_fits(settings_.chosen_variant()); });
            output_.send({"ready"});
        } else if (command == "new-game") {
            is_new_game_ = true;
            // At the next `go`, clearing a large hash table would be on the clock.
            if (!engine_.is_searching()) {
                prepare_engine();
            }
        } else if (command == "pos") {
            position_ = line;
            current_game();
        } else if (command == "level") {
            level_ = hub::read_level(line, level_);
        } else if (command == "go") {
            go(line);
        } else if (command == "ponder-hit") {
            is_bounded_ = is_bounded_after_hit_;
            engine_.ponder_hit();
        } else if (command == "stop") {
            stop();
        } else if (command == "ping") {
            output_.send({"pong"});
        }
    }

    void identify() {
        output_.send(hub::Line{"id"}
                         .add("name", program_name)
                         .add("version", program_version())
                         .add("author", program_author));
        for (const HubParam& param : params_) {
            output_.send(param.declaration());
        }
        output_.send({"wait"});
    }

    /// Waiting here is what queues the host's next lines behind the `done`.
    void stop() {
        engine_.stop();
        engine_.wait();
    }

    void finish_search() {
        if (!is_bounded_) {
            engine_.stop();
        }
        engine_.wait();
    }

    /// A setting that cannot be had is reported and keeps its last good value. It must not take the
    /// others with it, so they go one at a time.
    void prepare_engine() {
        for (const HubParam* param : std::exchange(changed_params_, {})) {
            report_error([&] {
                HubSettings changed{.engine = engine_.settings()};
                param->set(changed, param->value);
                engine_.configure(changed.engine);
            });
        }
        if (std::exchange(is_new_game_, false)) {
            engine_.new_game();
        }
    }

    /// Answers with exactly one `done` whatever happens, since hosts wait for it without end.
    void go(const hub::Line& line) {
        finish_search();
        try {
            start_search(line, std::exchange(level_, {}));
        } catch (const std::exception& error) {
            output_.send(hub::write_error(error.what()));
            output_.send({"done"});
        }
    }

    /// Throws an Error when the last `pos` is no good for the variant.
    Game current_game() const {
        if (!refused_params_.empty()) {
            throw Error(refused_params_.begin()->second);
        }
        if (!position_) {
            throw Error("there is no position to search");
        }
        const Variant variant = settings_.chosen_variant();
        return hub::read_pos(*position_, variant, SquareMap(variant, settings_.numbering));
    }

    void start_search(const hub::Line& go, const hub::Level& level) {
        const Game game = current_game().continued();
        const SquareMap map(game.variant(), settings_.numbering);
        Limits limits = limits_at_level(level, go, game.turn());
        limits.infinite = limits.infinite && !game.is_won();
        is_bounded_ = limits.is_bounded(game.turn());
        is_bounded_after_hit_ = !limits.infinite;
        prepare_engine();

        reported_ = std::nullopt;
        const Listener listener{
            [this, map](const Report& report) {
                // Progress is dropped rather than delayed, since waiting would cost thinking time.
                if (output_.is_due()) {
                    send_info(report, map);
                }
            },
            [this] { return output_.is_broken() || now() >= deadline_.load(); },
            [this, path = engine_.settings().endgame_path](const std::string& warning) {
                output_.send(warning_line(warning, path));
            }};
        engine_.start(game, limits, listener, [this, map](const Report& report) {
            send_info(report, map);
            output_.send(done_line(report, map));
        });
    }

    void send_info(const Report& report, const SquareMap& map) {
        const std::pair progress(report.depth, report.nodes);
        if (std::exchange(reported_, progress) != progress) {
            output_.send(info_line(report, map));
        }
    }

    PacedOutput output_;
    std::vector<HubParam> params_ = hub_params();
    HubSettings settings_;
    /// Those that the engine has yet to hear of.
    std::set<const HubParam*> changed_params_;
    /// With the reasons. While one that describes the game stands refused, no move is given.
    std::map<std::string, std::string> refused_params_;
    /// Also at first, since clearing the hash table makes the system hand over its memory.
    bool is_new_game_ = true;
    /// Kept even when it is bad, so that `go` never gives a move for an earlier board.
    std::optional<hub::Line> position_ = hub::Line{"pos"};
    hub::Level level_;
    bool is_bounded_ = true;
    bool is_bounded_after_hit_ = true;
    /// The depth and nodes of the running search's last `info`.
    std::optional<std::pair<int, std::uint64_t>> reported_;
    std::atomic<Instant> deadline_ = Instant::max();
    /// Last, so that its search ends before anything that the callbacks use is destroyed.
    Engine engine_;
};

}  // namespace

std::unique_ptr<LineServer> make_hub_server(LineServer::WriteLine write_line,
                                            const std::vector<std::string>& params,
                                            std::function<void()> await_reader) {
    auto server = std::make_unique<HubServer>(std::move(write_line), std::move(await_reader));
    for (const std::string& param : params) {
        const std::size_t equals = param.find('=');
        if (equals == std::string::npos) {
            throw UsageError("--set takes NAME=VALUE, not " + excerpt(param));
        }
        try {
            if (!server->set_param(param.substr(0, equals), param.substr(equals + 1))) {
                throw Error("there is no parameter " + excerpt(param.substr(0, equals)));
            }
        } catch (const Error& error) {
            throw UsageError(error.what());
        }
    }
    return server;
}

}  // namespace crownhead
