#pragma once

#include <mutex>
#include <optional>
#include <string>
#include <string_view>

#include "crownhead/engine/engine.hpp"
#include "crownhead/wire/checkerboard.hpp"

namespace crownhead {

/// The engine's side of CheckerBoard's interface: one method for each export. None throws, and
/// commands may come from a second thread during a search.
class CheckerBoardServer {
public:
    /// CheckerBoard saves no engine option, so the file at `settings_path`, if there is one, gives
    /// them in lines of `name = value`. A bad line is reported in the first search's status.
    explicit CheckerBoardServer(const Variant& variant, const std::string& settings_path = "");

    /// `status`, `play_now` and `move` may be null. On an error `board` is left alone and `status`
    /// says why.
    checkerboard::Result get_move(checkerboard::Grid& board, int colour,
                                  const checkerboard::TimeArguments& time, char* status,
                                  int* play_now, checkerboard::MoveRecord* move) noexcept;
    /// Whether the command was carried out.
    bool command(std::string_view text, char* reply) noexcept;
    bool is_legal(const checkerboard::Grid& board, int colour, Square from, Square to,
                  checkerboard::MoveRecord* move) noexcept;

private:
    /// What the host has told us. A search works from its own copy.
    struct Options {
        Variant variant;
        EngineSettings engine{};
        int book = 0;
        bool all_scores = false;
        bool use_databases = true;
        /// CheckerBoard shows 24 as "No limit".
        int database_pieces = 24;
        /// The rest is for the next search only.
        std::string history{};
        /// The position whose move list the host last asked for.
        std::optional<Position> listed{};
        std::string warning{};
    };

    void load_settings(const std::string& path);
    /// Nothing for a command that is not known.
    std::optional<std::string> answer(std::string_view text);
    std::optional<std::string> get(std::string_view name, std::string_view argument);
    std::optional<std::string> set(std::string_view name, std::string_view value);
    std::string move_list(std::string_view fen);
    Options take_options();
    /// Returns a warning when the options cannot be had.
    std::string prepare_engine(const Options& options);
    Report search(const Game& game, const Options& options,
                  const checkerboard::TimeControl& control, char* status, int* play_now);

    std::mutex options_mutex_;
    Options options_;

    std::mutex search_mutex_;
    /// Made by the first search, since hosts also load a library just to ask its name.
    std::optional<Engine> engine_;
};

}  // namespace crownhead
