#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "crownhead/base/error.hpp"
#include "crownhead/base/program/process.hpp"
#include "crownhead/base/text.hpp"
#include "crownhead/match/player.hpp"

// What the players of all protocols share.
namespace crownhead::match {

/// How long an engine gets to leave by itself.
inline constexpr Seconds exit_grace{1};

/// One wait for an answer, bounded in time and in the output that may come first.
class Wait {
public:
    /// `awaited` must outlive this object.
    Wait(std::string_view awaited, Seconds limit, const ShouldStop& should_stop)
        : awaited_(awaited), limit_(limit), should_stop_(should_stop) {}

    /// How long to block before asking again. Throws Stopped, or a Fault when time is up.
    Seconds next_slice() const;
    /// Throws a Fault once the engine has sent more than any honest answer takes.
    void count_output(std::size_t bytes);
    Seconds elapsed() const { return now() - start_; }

private:
    std::string_view awaited_;
    Seconds limit_;
    const ShouldStop& should_stop_;
    Instant start_ = now();
    std::size_t output_ = 0;
};

/// The Fault of a process that has gone, or has closed its pipes.
Fault crash_of(Process& process);

/// Passes on an engine's warning.
void report_warning(std::string_view warning, const EngineHooks& hooks);
void report_if_warning(std::string_view text, const EngineHooks& hooks);

/// The program or library, then its arguments. `usual_arguments` apply when the spec gives none.
std::vector<std::string> command_line_of(const EngineSpec& spec,
                                         const std::vector<std::string>& usual_arguments = {});
ProcessSettings process_settings(const EngineSpec& spec, const EngineHooks& hooks,
                                 const std::vector<std::string>& usual_arguments = {});

/// Runs `read`, whose Error then means that the engine's move was illegal.
template <class Read>
Move checked_move(std::string_view text, Read read) {
    try {
        return read();
    } catch (const Error& error) {
        throw Fault(Ending::illegal,
                    "made the illegal move " + excerpt(text) + ": " + error.what());
    }
}

std::unique_ptr<Player> start_dxp_player(const EngineSpec& spec, const Variant& variant,
                                         const EngineHooks& hooks);

}  // namespace crownhead::match
