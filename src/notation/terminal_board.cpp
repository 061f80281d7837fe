#include "crownhead/notation/terminal_board.hpp"

#include <fmt/format.h>

#include <array>
#include <string_view>

namespace crownhead {
namespace {

/// Colours of the terminal's palette of 256.
namespace palette {
constexpr int light_square = 223;
constexpr int dark_square = 137;
constexpr int last_move = 143;
constexpr int selected = 71;
constexpr int label = 236;
constexpr int red = 160;
constexpr int black = 16;
constexpr int rim = 231;
constexpr int crown = 220;
}  // namespace palette

constexpr std::string_view reset_colours = "\x1b[0m";

struct Cell {
    Piece piece = Piece::none;
    std::string name;
    int background = palette::dark_square;
    /// Stands on both sides of the piece: `!` if it must capture, `x` if it can be taken.
    char sign = ' ';
    bool is_target = false;
};

/// By square number; the first stands for every square that is not played on.
using Cells = std::array<Cell, max_squares + 1>;

Cells cells_of(const Game& game, std::span<const Move> shown) {
    Cells cells;
    cells[no_square].background = palette::light_square;
    const Position position = game.position();
    for (Square square = 1; square <= game.variant().board.square_count(); ++square) {
        cells[square].piece = position[square];
        cells[square].name = game.variant().square_name(square);
        if (!game.variant().board.is_dark(square)) {
            cells[square].background = palette::light_square;
        }
    }
    if (game.plies() > 0) {
        for (const Square square : game.moves().back().path) {
            cells[square].background = palette::last_move;
        }
    }
    if (!game.result() && game.must_capture()) {
        for (const Move& move : game.legal_moves()) {
            cells[move.from()].sign = '!';
        }
    }
    for (const Move& move : shown) {
        cells[move.from()].background = palette::selected;
        for (const Square square : move.path) {
            cells[square].is_target = true;
        }
        for (const Square victim : move.captured) {
            cells[victim].sign = 'x';
        }
    }
    return cells;
}

std::string painted(int foreground, int background, std::string_view text) {
    return fmt::format("\x1b[38;5;{};48;5;{}m{}", foreground, background, text);
}

std::string painted_piece(const Cell& cell) {
    if (cell.piece == Piece::none) {
        return painted(palette::rim, cell.background, cell.is_target ? "  *  " : "     ");
    }
    const int body = belongs_to(cell.piece, Side::white) ? palette::red : palette::black;
    const std::string sign = painted(cell.sign == 'x' ? palette::red : palette::rim,
                                     cell.background, std::string(1, cell.sign));
    return sign +
           (is_king(cell.piece) ? painted(palette::crown, body, "[K]")
                                : painted(palette::rim, body, "( )")) +
           sign;
}

std::string plain_piece(const Cell& cell) {
    const char empty = cell.is_target ? '*' : '.';
    const char letter = cell.piece == Piece::none ? empty : " rbRB"[static_cast<int>(cell.piece)];
    return {cell.sign, cell.name.empty() ? ' ' : letter, cell.sign};
}

/// Two lines: the names of the squares above the pieces.
std::string coloured_row(const std::vector<Cell>& row) {
    std::string names;
    std::string pieces;
    for (const Cell& cell : row) {
        names += painted(palette::label, cell.background, fmt::format("{:<5}", cell.name));
        pieces += painted_piece(cell);
    }
    return fmt::format("  {0}{2}\n  {1}{2}\n", names, pieces, reset_colours);
}

/// One line: the pieces, then the names of the squares in the same places.
std::string plain_row(const std::vector<Cell>& row) {
    std::string names;
    std::string pieces;
    for (const Cell& cell : row) {
        names += fmt::format("{:>3}", cell.name);
        pieces += plain_piece(cell);
    }
    return fmt::format("  |{}|  {}\n", pieces, names.substr(0, names.find_last_not_of(' ') + 1));
}

}  // namespace

std::string format_terminal_board(const Game& game, const BoardStyle& style,
                                  std::span<const Move> shown) {
    const Board& board = game.variant().board;
    const Cells cells = cells_of(game, shown);
    const int last = board.size() - 1;
    const std::string edge =
        style.coloured ? "" : fmt::format("  +{:-<{}}+\n", "", 3 * board.size());
    std::string text = edge;
    for (int down = 0; down <= last; ++down) {
        std::vector<Cell> row;
        for (int across = 0; across <= last; ++across) {
            row.push_back(cells[board.square_at(style.bottom == Side::white
                                                    ? Coordinates{across, last - down}
                                                    : Coordinates{last - across, down})]);
        }
        text += style.coloured ? coloured_row(row) : plain_row(row);
    }
    return text + edge;
}

}  // namespace crownhead
