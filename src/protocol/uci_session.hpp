#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "crownhead/engine/engine.hpp"
#include "study_words.hpp"

namespace crownhead {

/// What each word of the UCI-style protocol does. UciServer decides when.
class UciSession {
public:
    /// `on_answered` is called on the searching thread, after each `bestmove` of a started search.
    UciSession(std::function<void(std::string_view)> write_line, std::function<void()> on_answered);

    /// Whether the word sets the engine to work until it answers or is stopped.
    static bool starts_search(std::string_view word) { return word == "go" || word == "review"; }

    /// Carries out one command, and reports any error to the host. True if a search started.
    bool execute(std::string_view word, std::string_view arguments);
    void refuse_position(std::string_view reason);

    /// Whether the last search started would end by itself.
    bool search_is_bounded() const { return reviewing_ || limits_.is_bounded(searching_side_); }
    void stop() {
        engine_.stop();
        study_.stop_review();
    }

private:
    void answer(std::string_view word, std::string_view arguments);
    void identify();
    void set_option(std::string_view arguments);
    void choose_game(std::string_view variant, int size, int rows);
    void set_position(std::string_view arguments);
    void require_position() const;
    void start_review(std::string_view arguments);
    void start_search(std::string_view arguments);
    void draw_board();

    std::function<void(std::string_view)> write_;
    std::function<void()> on_answered_;
    Game game_;
    /// As the host set them: 0 for the variant's usual.
    int board_size_ = 0;
    int start_rows_ = 0;
    /// `game_` is not the board that the host has in mind.
    bool position_refused_ = false;
    Limits limits_;
    Side searching_side_ = Side::white;
    bool reviewing_ = false;
    /// Last, so that their threads end before the rest is destroyed.
    StudyWords study_{write_, on_answered_};
    Engine engine_;
};

}  // namespace crownhead
