#include "crownhead/notation/diagram.hpp"

#include <fmt/format.h>

namespace crownhead {
namespace {

std::string pieces_on_rank(const Board& board, const Position& position, int rank) {
    std::string text;
    for (int file = 0; file < board.size(); ++file) {
        const Square square = board.square_at({file, rank});
        text += square == no_square ? ' ' : ".wbWB"[static_cast<int>(position[square])];
        text += ' ';
    }
    return text;
}

std::string numbers_on_rank(const Board& board, int rank) {
    std::string text;
    for (int file = 0; file < board.size(); ++file) {
        const Square square = board.square_at({file, rank});
        text += square == no_square ? "  " : fmt::format("{:2}", square);
    }
    return text.substr(0, text.find_last_not_of(' ') + 1);
}

}  // namespace

std::string format_diagram(const Variant& variant, const Position& position) {
    const Board& board = variant.board;
    const std::string edge =
        "   +" + std::string(2 * static_cast<std::size_t>(board.size()) + 1, '-') + "+\n";
    std::string text = edge;
    for (int rank = board.size() - 1; rank >= 0; --rank) {
        const std::string pieces = pieces_on_rank(board, position, rank);
        text += variant.algebraic
                    ? fmt::format("{:2} | {}|\n", variant.lettered({0, rank}).rank + 1, pieces)
                    : fmt::format("   | {}|  {}\n", pieces, numbers_on_rank(board, rank));
    }
    text += edge;
    if (variant.algebraic) {
        text += "    ";
        for (int file = 0; file < board.size(); ++file) {
            text += fmt::format(" {}", static_cast<char>('a' + variant.lettered({file, 0}).file));
        }
        text += '\n';
    }
    return text;
}

}  // namespace crownhead
