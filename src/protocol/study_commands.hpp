#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <thread>

#include "crownhead/engine/settings.hpp"
#include "crownhead/notation/pdn.hpp"
#include "session_host.hpp"

namespace crownhead {

namespace endgame {
class Database;
}

/// The protocol words of an analysis board. docs/study-protocol.md describes them.
class StudyCommands {
public:
    /// `host` must outlive this.
    explicit StudyCommands(const SessionHost& host);
    StudyCommands(const StudyCommands&) = delete;
    StudyCommands& operator=(const StudyCommands&) = delete;
    ~StudyCommands();

    /// The answer's line, or nothing for another word. Throws an Error for bad arguments.
    std::optional<std::string> answer(std::string_view word, std::string_view arguments,
                                      const Game& game, const EngineSettings& settings);

    /// Unless this throws an Error, one answer follows.
    void start_review(std::string_view arguments, const std::function<Game()>& last_position,
                      const EngineSettings& settings);
    /// Safe from any thread.
    void stop_review() { stopping_ = true; }

    static constexpr std::string_view no_review = "review null";

private:
    const endgame::Database& endgames(const Variant& variant, const EngineSettings& settings);
    void run_review(const PdnGame& subject, const EngineSettings& settings, std::uint64_t nodes);
    void wait();

    const SessionHost& host_;
    std::unique_ptr<endgame::Database> endgames_;
    /// Those that `endgames_` was opened with.
    EngineSettings endgame_settings_;
    std::atomic<bool> stopping_ = false;
    std::thread reviewing_;
};

}  // namespace crownhead
