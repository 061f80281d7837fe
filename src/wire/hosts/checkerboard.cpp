#include "crownhead/wire/checkerboard.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <vector>

#include "crownhead/base/error.hpp"
#include "crownhead/base/text.hpp"
#include "crownhead/notation/fen.hpp"
#include "crownhead/notation/move_text.hpp"
#include "crownhead/wire/numbering.hpp"

namespace crownhead::checkerboard {
namespace {

constexpr int grid_size = 8;
/// In the order of Piece.
constexpr std::array piece_codes = {0, white | man, black | man, white | king, black | king};

constexpr int new_game_bit = 1;
constexpr int exact_bit = 2;
constexpr int unit_shift = 2;
/// Clock ticks in a second, by the two unit bits of `info`; the first value means no clock.
constexpr std::array<double, 4> ticks_per_second = {0, 1000, 100, 10};
constexpr unsigned most_ticks = 0xffff;

int code_of(Piece piece) { return piece_codes[static_cast<std::size_t>(piece)]; }

/// The grid is seen from Black's side, and mirrored where that puts [0][0] in play.
Point point_of(Square square, const Board& board) {
    const auto [file, rank] = board.coordinates(square);
    return {board.a1_in_play() ? grid_size - 1 - file : file, grid_size - 1 - rank};
}

void check_board(const Variant& variant) {
    if (variant.board.size() != grid_size) {
        throw Error("the CheckerBoard interface has only an 8x8 board");
    }
}

bool host_swaps_colours(const Variant& variant) { return variant.name == "brazilian"; }

Position position_after(Game game, const Move& move) {
    game.play(move);
    return game.position();
}

std::string move_list_entry(const Game& game, const Move& move) {
    const MoveRecord record = write_move(game, move);
    std::string entry = fmt::format("{},{},{},{},{}", record.jumps, record.old_piece,
                                    record.new_piece, move.from(), move.to());
    for (int i = 0; i < record.jumps; ++i) {
        entry +=
            fmt::format(",{},{},{}", move.path[i + 1], move.captured[i], record.captured_pieces[i]);
    }
    return entry + ';';
}

}  // namespace

Game with_host_colours(const Game& game) {
    const Variant& variant = game.variant();
    if (!host_swaps_colours(variant)) {
        return game;
    }
    Position start = turned_position(game.start(), variant.board.square_count());
    start.turn = opponent(start.turn);
    Game turned(variant, start);
    for (const Move& move : game.moves()) {
        turned.play(with_host_colours(move, variant));
    }
    return turned;
}

Move with_host_colours(Move move, const Variant& variant) {
    if (host_swaps_colours(variant)) {
        for (SquareList* squares : {&move.path, &move.captured}) {
            SquareList turned;
            for (const Square square : *squares) {
                turned.push_back(variant.board.square_count() + 1 - square);
            }
            *squares = turned;
        }
    }
    return move;
}

Grid write_grid(const Position& position, const Variant& variant) {
    check_board(variant);
    Grid grid{};
    for (Square square = 1; square <= variant.board.square_count(); ++square) {
        const auto [x, y] = point_of(square, variant.board);
        grid[x][y] = code_of(position[square]);
    }
    return grid;
}

Position read_grid(const Grid& grid, int colour, const Variant& variant) {
    check_board(variant);
    if (colour != white && colour != black) {
        throw Error(fmt::format("{} is not a colour", colour));
    }
    Position position;
    position.turn = colour == white ? Side::white : Side::black;
    for (Square square = 1; square <= variant.board.square_count(); ++square) {
        const auto [x, y] = point_of(square, variant.board);
        const auto* code = std::find(piece_codes.begin(), piece_codes.end(), grid[x][y]);
        if (code == piece_codes.end()) {
            throw Error(
                fmt::format("square {} holds {}, which is not a piece", square, grid[x][y]));
        }
        position[square] = static_cast<Piece>(code - piece_codes.begin());
    }
    if (write_grid(position, variant) != grid) {
        throw Error("a piece stands on a square that is not in play");
    }
    return position;
}

Grid grid_after(const Game& game, const Move& move) {
    return write_grid(position_after(game, move), game.variant());
}

std::optional<Move> find_move(const Game& game, const Grid& after) {
    for (const Move& move : game.legal_moves()) {
        if (grid_after(game, move) == after) {
            return move;
        }
    }
    return std::nullopt;
}

MoveRecord write_move(const Game& game, const Move& move) {
    check_board(game.variant());
    const Board& board = game.variant().board;
    const Position before = game.position();
    MoveRecord record{};
    record.jumps = std::min(move.captured.size(), MoveRecord::max_jumps);
    record.old_piece = code_of(before[move.from()]);
    record.new_piece = code_of(position_after(game, move)[move.to()]);
    record.from = point_of(move.from(), board);
    record.to = point_of(move.to(), board);
    for (int i = 0; i <= std::max(record.jumps, 1); ++i) {
        record.path[i] = point_of(move.path[i], board);
    }
    for (int i = 0; i < record.jumps; ++i) {
        record.captured[i] = point_of(move.captured[i], board);
        record.captured_pieces[i] = code_of(before[move.captured[i]]);
    }
    // Some hosts find the end of the list by this mark rather than by the count.
    record.captured[record.jumps] = {-1, -1};
    return record;
}

TimeArguments write_time(const TimeControl& control) {
    TimeArguments arguments{
        control.max_time, (control.new_game ? new_game_bit : 0) | (control.exact ? exact_bit : 0)};
    if (control.clock) {
        const double longest = std::max(control.clock->left, control.clock->increment);
        int unit = 1;
        while (unit < 3 && longest * ticks_per_second[unit] > most_ticks) {
            ++unit;
        }
        const auto ticks = [&](double seconds) {
            constexpr double rounding_slack = 1e-6;
            return static_cast<unsigned>(std::clamp<double>(
                seconds * ticks_per_second[unit] + rounding_slack, 0, most_ticks));
        };
        arguments.info |= unit << unit_shift;
        arguments.more_info =
            static_cast<int>(ticks(control.clock->left) << 16 | ticks(control.clock->increment));
    }
    return arguments;
}

TimeControl read_time(const TimeArguments& arguments) {
    TimeControl control{.max_time = std::isnan(arguments.max_time) ? 0 : arguments.max_time,
                        .exact = (arguments.info & exact_bit) != 0,
                        .new_game = (arguments.info & new_game_bit) != 0};
    if (const int unit = arguments.info >> unit_shift & 3; unit != 0) {
        const auto packed = static_cast<unsigned>(arguments.more_info);
        control.clock = {(packed >> 16) / ticks_per_second[unit],
                         (packed & most_ticks) / ticks_per_second[unit]};
    }
    return control;
}

std::string write_history(const Game& game) {
    Game earlier = game;
    std::string moves;
    for (int plies = std::min(game.king_move_plies(), game.plies()); plies > 0; --plies) {
        const Move& move = earlier.moves().back();
        moves.insert(0, fmt::format(" {}-{}", move.from(), move.to()));
        earlier.undo();
    }
    Variant numbered = game.variant();
    numbered.algebraic = false;
    return format_fen(numbered, earlier.position().without_counters()) + moves;
}

Game read_history(std::string_view text, const Variant& variant) {
    Game game(variant, parse_fen(variant, take_word(text)));
    play_moves(game, text);
    return game;
}

std::vector<Move> listed_moves(const Game& game) {
    std::vector<Move> listed;
    std::size_t length = std::string_view("movelist 28,").size();
    for (const Move& move : game.legal_moves()) {
        length += move_list_entry(game, move).size();
        if (listed.size() == max_listed_moves || length >= text_size) {
            break;
        }
        listed.push_back(move);
    }
    return listed;
}

std::string write_move_list(const Game& game) {
    const std::vector<Move> moves = listed_moves(game);
    std::string reply = fmt::format("movelist {}{}", moves.size(), moves.empty() ? "" : ",");
    for (const Move& move : moves) {
        reply += move_list_entry(game, move);
    }
    return reply;
}

}  // namespace crownhead::checkerboard
