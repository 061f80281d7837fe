#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <thread>

#include "crownhead/engine/engine.hpp"
#include "crownhead/notation/pdn.hpp"
#include "session_host.hpp"

namespace crownhead {

/// The protocol commands of an analysis board. docs/study-protocol.md describes them.
class StudyCommands {
public:
    /// `host` must outlive this.
    explicit StudyCommands(const SessionHost& host) : host_(host) {}
    StudyCommands(const StudyCommands&) = delete;
    StudyCommands& operator=(const StudyCommands&) = delete;
    ~StudyCommands();

    /// The answer's line, or nothing for another command. Throws an Error for bad arguments.
    std::optional<std::string> answer(std::string_view command, std::string_view arguments,
                                      const Game& game, const Engine& engine);

    /// Unless this throws an Error, one answer follows.
    void start_review(std::string_view arguments, const std::function<Game()>& last_position,
                      const Engine& engine);
    /// Safe from any thread.
    void stop_review() { stopping_ = true; }

    static constexpr std::string_view no_review = "review null";

private:
    void run_review(const PdnGame& subject, const EngineSettings& settings, std::uint64_t nodes,
                    const std::shared_ptr<Resources>& resources);
    void wait();

    const SessionHost& host_;
    /// Held so that it stays open between probes.
    std::shared_ptr<const endgame::Database> database_;
    std::atomic<bool> stopping_ = false;
    std::thread reviewing_;
};

}  // namespace crownhead
