#pragma once

#include <map>
#include <string>
#include <string_view>

#include "crownhead/engine/engine.hpp"
#include "crownhead/wire/uci.hpp"
#include "study_commands.hpp"

namespace crownhead {

/// What each word of the UCI-style protocol does. UciServer decides when.
class UciSession {
public:
    explicit UciSession(SessionHost host) : host_(std::move(host)) {}

    static uci::Command parse(std::string_view line);
    /// Whether the word sets the engine to work until it answers or is stopped.
    static bool starts_search(std::string_view word) { return word == "go" || word == "review"; }

    /// Carries out one command, and reports any error to the host. True if a search started.
    bool execute(const uci::Command& command);
    void refuse_position(std::string_view reason);

    /// Whether the last search started would end by itself.
    bool search_is_bounded() const { return reviewing_ || limits_.is_bounded(searching_side_); }
    void stop() {
        engine_.stop();
        study_.stop_review();
    }

private:
    void answer(std::string_view word, std::string_view arguments);
    void answer_own_word(std::string_view word, std::string_view arguments);
    void identify();
    void set_option(std::string_view arguments);
    void set_game_option(const std::string& name, std::string_view value);
    void choose_game(std::string_view variant, int size, int rows);
    void set_position(std::string_view arguments);
    void require_position() const;
    void start_review(std::string_view arguments);
    void start_search(std::string_view arguments);
    void search_here(const Listener& listener);
    void draw_board();
    void write(std::string_view line) const { host_.write_line(line); }

    SessionHost host_;
    uci::Warn warn_ = [this](const std::string& warning) { write(uci::format_warning(warning)); };
    Game game_;
    /// As the host set them: 0 for the variant's usual.
    int board_size_ = 0;
    int start_rows_ = 0;
    /// `game_` is not the board that the host has in mind.
    bool position_refused_ = false;
    /// Nor is it while any option that chooses the game stands refused: these, with the reasons.
    std::map<std::string, std::string> refused_options_;
    Limits limits_;
    Side searching_side_ = Side::white;
    bool reviewing_ = false;
    /// Without threads, the answer to `go infinite` waits here for the next command.
    std::string held_answer_;
    /// Last, so that their threads end before the rest is destroyed.
    StudyCommands study_{host_};
    Engine engine_;
};

}  // namespace crownhead
