#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "crownhead/rules/game.hpp"

#ifdef _WIN32
#define CROWNHEAD_CHECKERBOARD_CALL __stdcall
#else
#define CROWNHEAD_CHECKERBOARD_CALL
#endif

// The values of CheckerBoard's engine interface, version 2, for hosts and for engines.
namespace crownhead::checkerboard {

inline constexpr int white = 1;
inline constexpr int black = 2;
inline constexpr int man = 4;
inline constexpr int king = 8;

/// What `getmove` returns, for the side that moved. Anything but `unknown` can end a match game.
enum class Result : std::uint8_t { draw, win, loss, unknown };

/// The size of the status and reply buffers, with the closing NUL.
inline constexpr std::size_t text_size = 1024;
/// CheckerBoard gives some replies a buffer of only this size.
inline constexpr std::size_t short_text_size = 250;
/// CheckerBoard reads a move list into an array of this size, and does not check.
inline constexpr std::size_t max_listed_moves = 28;
/// The `maxtime` that stands for "infinite".
inline constexpr double infinite_seconds = 8'600'000;

/// Laid out as the interface's `int board[8][8]`, indexed `[x][y]`.
using Grid = std::array<std::array<int, 8>, 8>;

struct Point {
    int x;
    int y;

    bool operator==(const Point&) const = default;
};

/// Laid out as the interface's `CBmove`.
struct MoveRecord {
    static constexpr int max_jumps = 11;

    int jumps;
    int new_piece;
    int old_piece;
    Point from;
    Point to;
    /// The start, then each landing square.
    std::array<Point, max_jumps + 1> path;
    std::array<Point, max_jumps + 1> captured;
    std::array<int, max_jumps + 1> captured_pieces;
};
static_assert(sizeof(MoveRecord) == 268 && sizeof(Grid) == 256);

/// The exports that a host calls, `getmove` and `enginecommand`.
using GetMove = int CROWNHEAD_CHECKERBOARD_CALL(Grid* board, int colour, double max_time,
                                                char* status, int* play_now, int info,
                                                int more_info, MoveRecord* move);
using EngineCommand = int CROWNHEAD_CHECKERBOARD_CALL(const char* command, char* reply);

constexpr int write_side(Side side) { return side == Side::white ? white : black; }

/// CheckerBoard lets Black begin a Brazilian game, though the rules say White, so that is what
/// libraries and their books expect. For a host, these turn such a game or a move in it half a
/// circle and swap the colours, which undoes itself. An engine needs neither, since it can play the
/// board that it is given.
Game with_host_colours(const Game& game);
Move with_host_colours(Move move, const Variant& variant);

/// These throw an Error unless `variant` is played on 8x8.
Grid write_grid(const Position& position, const Variant& variant);
/// Throws an Error for an unknown piece or colour, or a piece on a square that is not in play.
Position read_grid(const Grid& grid, int colour, const Variant& variant);

/// The board after a legal move, which is how `getmove` answers.
Grid grid_after(const Game& game, const Move& move);
/// The legal move that leads to `after`, if there is one.
std::optional<Move> find_move(const Game& game, const Grid& after);
/// Of a capture with more than `max_jumps` jumps, only the first ones are recorded.
MoveRecord write_move(const Game& game, const Move& move);

/// The arguments `maxtime`, `info` and `moreinfo` of `getmove`. Times are in seconds.
struct TimeControl {
    struct Clock {
        double left = 0;
        /// Credited after the move.
        double increment = 0;
    };

    /// A target for the average move.
    double max_time = 0;
    /// `max_time` must not be exceeded.
    bool exact = false;
    /// The position does not follow from the last one searched.
    bool new_game = false;
    std::optional<Clock> clock{};
};

struct TimeArguments {
    double max_time = 0;
    int info = 0;
    int more_info = 0;
};

/// A clock is rounded down to the finest unit that holds it, and cut to 6,553 seconds.
TimeArguments write_time(const TimeControl& control);
TimeControl read_time(const TimeArguments& arguments);

/// What follows `set gamehist`: the position after the last capture or man's move, then the
/// kings' moves since.
std::string write_history(const Game& game);
/// Throws an Error for a bad position or move.
Game read_history(std::string_view text, const Variant& variant);

/// As many of the legal moves as CheckerBoard has room for. Three flying kings can have more.
std::vector<Move> listed_moves(const Game& game);
/// The reply to `get movelist`, which names the `listed_moves`.
std::string write_move_list(const Game& game);

}  // namespace crownhead::checkerboard
