#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <thread>

#include "crownhead/base/json.hpp"
#include "crownhead/engine/engine.hpp"
#include "crownhead/notation/pdn.hpp"
#include "session_host.hpp"
#include "solve_command.hpp"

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
    /// The same, for a proof.
    void start_solve(std::string_view arguments, const Game& game, const Engine& engine);
    /// The same, for the short build that would add the position to the databases.
    void start_build(const Game& game, Engine& engine);
    /// Safe from any thread.
    void stop_work() { stopping_ = true; }

private:
    /// Writes the answer of `command`, which is null if `work` throws.
    void start(std::string_view command, std::function<Json()> work);
    bool should_stop() const {
        return host_.has_threads() ? stopping_.load() : host_.should_stop();
    }
    const endgame::Database& database_for(const Game& game, const Engine& engine);
    Json run_review(const PdnGame& subject, const EngineSettings& settings, std::uint64_t nodes,
                    const std::shared_ptr<Resources>& resources) const;
    Json run_build(const Variant& variant, const std::string& folder, int pieces) const;
    void wait();

    const SessionHost& host_;
    /// Held so that it stays open between probes.
    std::shared_ptr<const endgame::Database> database_;
    SolveCommand solving_;
    std::atomic<bool> stopping_ = false;
    std::thread working_;
};

}  // namespace crownhead
