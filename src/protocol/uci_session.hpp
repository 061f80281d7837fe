#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "crownhead/wire/uci.hpp"
#include "session_host.hpp"

namespace crownhead {

/// Carries out the commands of the UCI-style protocol; UciServer decides when. This class keeps the
/// game and reports errors, and a subclass supplies the engine.
class UciSession {
public:
    UciSession(const UciSession&) = delete;
    UciSession& operator=(const UciSession&) = delete;
    virtual ~UciSession() = default;

    static uci::Command parse(std::string_view line);
    /// Whether the command sets the engine to work until it answers or is stopped.
    static bool starts_search(std::string_view name) {
        return name == "go" || name == "review" || name == "solve" || name == "addendgames";
    }

    /// Carries out one command, and reports any error to the host. True if a search started.
    virtual bool execute(const uci::Command& command);
    void refuse_position(std::string_view reason);

    /// Whether the last search started would end by itself.
    bool search_is_bounded() const { return !limits_ || limits_->is_bounded(searching_side_); }
    /// Safe from any thread.
    virtual void stop() = 0;

protected:
    explicit UciSession(SessionHost host) : host_(std::move(host)) {}

    /// Writes the `id` and `option` lines.
    virtual void identify() = 0;
    virtual void set_option(const uci::OptionValue& option) = 0;
    /// Called before `readyok`, during a search too.
    virtual void get_ready() {}
    virtual void new_game() = 0;
    /// Unless this throws an Error, a `bestmove` and the host's `on_answered` follow.
    virtual void start_search(const Limits& limits) = 0;
    virtual void ponder_hit() = 0;
    /// For any other command. True if a search started. By default it throws an Error.
    virtual bool execute_extension(std::string_view name, std::string_view arguments);

    const SessionHost& host() const { return host_; }
    const uci::Warn& warn() const { return warn_; }
    void write(std::string_view line) const { host_.write_line(line); }

    const Game& game() const { return game_; }
    /// The same, but throws an Error while it may not be the game that the host has in mind.
    const Game& checked_game() const;
    /// For an option that chooses the game. If `choose` throws, no move is given until the same
    /// option is set again.
    void set_variant(const std::string& option, const std::function<Variant()>& choose);

private:
    bool dispatch(std::string_view name, std::string_view arguments);
    void set_position(std::string_view arguments);
    void draw_board() const;

    SessionHost host_;
    uci::Warn warn_ = [this](const std::string& warning) { write(uci::format_warning(warning)); };
    Game game_;
    bool position_refused_ = false;
    /// The options of `set_variant` that stand refused, with the reasons.
    std::map<std::string, std::string> refused_options_;
    /// Of the last search, unless that was a review.
    std::optional<Limits> limits_;
    Side searching_side_ = Side::white;
};

/// A session with Crownhead's own engine.
std::unique_ptr<UciSession> make_engine_session(SessionHost host);
/// One with the CheckerBoard library at `path`. It needs threads, so it is defined under hosts/.
/// Throws an Error when the library cannot be loaded.
std::unique_ptr<UciSession> make_library_session(SessionHost host, const std::string& path);

}  // namespace crownhead
