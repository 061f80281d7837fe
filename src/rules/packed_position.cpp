#include "crownhead/rules/packed_position.hpp"

#include <cassert>

namespace crownhead {

std::size_t packed_size(const Board& board) { return 1 + (board.square_count() + 1) / 2; }

std::string pack_position(const Board& board, const Position& position) {
    std::string bytes(packed_size(board), '\0');
    bytes[0] = position.turn == Side::black ? 1 : 0;
    for (int i = 0; i < board.square_count(); ++i) {
        char& byte = bytes[1 + i / 2];
        byte = static_cast<char>(byte | static_cast<int>(position[i + 1]) << (i % 2 * 4));
    }
    return bytes;
}

Position unpack_position(const Board& board, std::string_view bytes) {
    assert(bytes.size() >= packed_size(board));
    Position position{.turn = bytes[0] != 0 ? Side::black : Side::white};
    for (int i = 0; i < board.square_count(); ++i) {
        const int piece = bytes[1 + i / 2] >> (i % 2 * 4) & 15;
        position[i + 1] = static_cast<Piece>(std::min(piece, static_cast<int>(Piece::black_king)));
    }
    return position;
}

}  // namespace crownhead
