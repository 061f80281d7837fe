#include "crownhead/protocol/line_server.hpp"

#include <atomic>
#include <cassert>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <optional>
#include <thread>

#include "uci_session.hpp"

namespace crownhead {
namespace {

// Beyond these the reader waits, so that a script of any length takes bounded memory.
constexpr std::size_t max_waiting_commands = 1024;
constexpr std::size_t max_waiting_bytes = 4 << 20;

/// With no name, it stands for a line that could not be read, and `arguments` says why.
struct HostCommand : uci::Command {
    std::size_t bytes() const { return name.size() + arguments.size() + skipped.size(); }
    bool ends_search() const { return name == "stop" || name == "quit"; }
    bool needs_idle_engine() const {
        return UciSession::starts_search(name) || name == "setoption" || name == "ucinewgame";
    }
};

/// Carries out the commands in order, on a thread of its own.
class UciServer final : public LineServer {
public:
    UciServer(WriteLine write_line, const std::optional<std::string>& library,
              std::shared_ptr<collection::GameArchive> games)
        : write_line_(std::move(write_line)),
          session_(library ? make_library_session(host({}), *library)
                           : make_engine_session(host(std::move(games)))),
          thread_([this] { serve(); }) {}

    ~UciServer() override {
        add({{"quit", ""}});
        close();
    }

    bool receive(std::string_view line) override {
        uci::Command command = UciSession::parse(line);
        return command.name.empty() || add({std::move(command)});
    }

    void refuse(std::string_view reason) override { add({{"", std::string(reason)}}); }

    void finish() override {
        close();
        if (failure_) {
            std::rethrow_exception(failure_);
        }
    }

private:
    bool add(HostCommand command) {
        std::unique_lock lock(mutex_);
        changed_.wait(lock, [&] { return !is_full(); });
        const bool is_last = command.name == "quit";
        waiting_bytes_ += command.bytes();
        waiting_.push_back(std::move(command));
        changed_.notify_all();
        return !is_last && !failed_;
    }

    void close() {
        {
            const std::lock_guard lock(mutex_);
            input_ended_ = true;
            changed_.notify_all();
        }
        if (thread_.joinable()) {
            thread_.join();
        }
    }

    SessionHost host(std::shared_ptr<collection::GameArchive> games) {
        return {[this](std::string_view line) { write(line); },
                [this] { on_answered(); },
                {},
                std::move(games)};
    }

    bool is_full() const {
        return waiting_.size() >= max_waiting_commands || waiting_bytes_ >= max_waiting_bytes;
    }

    void write(std::string_view line) {
        const std::lock_guard lock(write_mutex_);
        try {
            if (!failed_) {
                write_line_(line);
            }
        } catch (...) {
            failure_ = std::current_exception();
            failed_ = true;
            session_->stop();
        }
    }

    void on_answered() {
        const std::lock_guard lock(mutex_);
        searching_ = false;
        changed_.notify_all();
    }

    void serve() {
        std::unique_lock lock(mutex_);
        while (searching_ || !waiting_.empty() || !input_ended_) {
            if (const auto command = take_next()) {
                changed_.notify_all();
                execute(*command, lock);
            } else {
                changed_.wait(lock);
            }
        }
    }

    void execute(const HostCommand& command, std::unique_lock<std::mutex>& lock) {
        const bool is_go = UciSession::starts_search(command.name);
        assert(!searching_ || !command.needs_idle_engine());
        // Set first, since the search may answer before `execute` returns.
        searching_ = searching_ || is_go;
        stopping_ = stopping_ && !is_go;
        lock.unlock();
        bool started = false;
        if (command.name.empty()) {
            session_->refuse_position(command.arguments);
        } else if (!failed_) {
            started = session_->execute(command);
        }
        lock.lock();
        if (is_go && !started) {
            searching_ = false;
        }
    }

    std::optional<HostCommand> take_next() {
        const auto next = searching_ ? next_during_search() : waiting_.begin();
        if (next == waiting_.end()) {
            return std::nullopt;
        }
        HostCommand command = std::move(*next);
        waiting_.erase(next);
        waiting_bytes_ -= command.bytes();
        return command;
    }

    /// Commands keep their order, except that the urgent ones pass any that wait for the search.
    std::deque<HostCommand>::iterator next_during_search() {
        const auto end = waiting_.end();
        // After a `stop`, the answer comes at once and everything else follows it.
        if (stopping_) {
            return end;
        }
        if (!waiting_.empty() && !waiting_.front().needs_idle_engine() &&
            !waiting_.front().ends_search()) {
            return waiting_.begin();
        }
        bool behind_another_go = false;
        for (auto command = waiting_.begin(); command != end; ++command) {
            if (command->name == "isready" ||
                (command->name == "ponderhit" && !behind_another_go)) {
                return command;
            }
            // It stays in the queue, to end each search that was asked for before it.
            if (command->ends_search()) {
                stop_search();
                return end;
            }
            behind_another_go = behind_another_go || UciSession::starts_search(command->name);
        }
        // No `stop` can arrive any more.
        if ((input_ended_ || is_full()) && !session_->search_is_bounded()) {
            stop_search();
        }
        return end;
    }

    void stop_search() {
        stopping_ = true;
        session_->stop();
    }

    WriteLine write_line_;
    std::mutex write_mutex_;
    std::atomic<bool> failed_ = false;
    std::exception_ptr failure_;

    std::mutex mutex_;
    std::condition_variable changed_;
    std::deque<HostCommand> waiting_;
    std::size_t waiting_bytes_ = 0;
    bool searching_ = false;
    bool stopping_ = false;
    bool input_ended_ = false;

    std::unique_ptr<UciSession> session_;
    std::thread thread_;
};

}  // namespace

std::unique_ptr<LineServer> make_uci_server(LineServer::WriteLine write_line,
                                            const std::optional<std::string>& library,
                                            std::shared_ptr<collection::GameArchive> games) {
    return std::make_unique<UciServer>(std::move(write_line), library, std::move(games));
}

}  // namespace crownhead
