#include "crownhead/notation/packed_line.hpp"

#include "crownhead/base/error.hpp"
#include "crownhead/rules/bit_position.hpp"
#include "crownhead/rules/packed_position.hpp"

namespace crownhead {
namespace {

constexpr int line_flag = LineCursor::flag;

constexpr auto square_bits = [] {
    std::array<Bits128, line_flag> bits{};
    for (int square = 0; square < line_flag; ++square) {
        bits[square] = Bits128{1} << square;
    }
    return bits;
}();

constexpr int without_flag(char byte) { return byte & (line_flag - 1); }
Bits128 square_bit(char byte) { return square_bits[without_flag(byte)]; }

[[noreturn]] void refuse_line() { throw Error("the stored moves of a game are damaged"); }

void append_move(std::string& bytes, const Move& move, bool crowns) {
    const int second = move.is_capture() ? move.captured.size() : move.to();
    bytes += static_cast<char>(move.from() + (move.is_capture() ? line_flag : 0));
    bytes += static_cast<char>(second + (crowns ? line_flag : 0));
    if (move.is_capture()) {
        bytes.append(move.path.begin() + 1, move.path.end());
        bytes.append(move.captured.begin(), move.captured.end());
    }
}

}  // namespace

PieceSets PieceSets::of(const Board& board, const Position& position) {
    PieceSets sets{.turn = position.turn};
    for (Square square = 1; square <= board.square_count(); ++square) {
        if (const Piece piece = position[square]; piece != Piece::none) {
            sets.pieces[index(owner_of(piece))] |= square_bits[square];
            sets.kings |= is_king(piece) ? square_bits[square] : 0;
        }
    }
    return sets;
}

std::string pack_line(const PdnGame& game) {
    const Board& board = game.variant.board;
    std::string bytes = pack_position(board, game.start);
    with_family(game.variant, [&](const auto& family) {
        auto position = to_bits(family, game.start);
        for (const PdnStep& step : game.main_line.steps) {
            if (step.setup) {
                bytes += LineCursor::set_up_mark + pack_position(board, *step.setup);
                position = to_bits(family, *step.setup);
                continue;
            }
            const auto move = to_bits(family, position, step.move);
            const bool was_king = has_bit(position.kings, move.from);
            position = make_move(family, position, move);
            append_move(bytes, step.move, !was_king && has_bit(position.kings, move.to));
        }
    });
    return bytes;
}

std::size_t packed_move_size(std::string_view bytes) {
    if (bytes.size() < 2) {
        refuse_line();
    }
    const std::size_t size = LineCursor::is_flagged(bytes[0]) ? 2 + 2 * without_flag(bytes[1]) : 2;
    if (size > bytes.size()) {
        refuse_line();
    }
    return size;
}

Move unpack_move(std::string_view bytes) {
    const std::size_t jumps = packed_move_size(bytes) / 2 - 1;
    if (jumps >= SquareList::capacity) {
        refuse_line();
    }
    const auto square_at = [&](std::size_t i) {
        return without_flag(bytes[i]) <= max_squares ? without_flag(bytes[i]) : (refuse_line(), 0);
    };
    Move move{{square_at(0)}, {}};
    for (std::size_t i = 0; i < jumps; ++i) {
        move.path.push_back(square_at(2 + i));
        move.captured.push_back(square_at(2 + jumps + i));
    }
    if (jumps == 0) {
        move.path.push_back(square_at(1));
    }
    return move;
}

void LineCursor::advance() {
    if (rest_[0] == set_up_mark) {
        rest_.remove_prefix(1);
        set_up();
        return;
    }
    const std::size_t size = packed_move_size(rest_);
    const Bits128 from = square_bit(rest_[0]);
    const Bits128 to = square_bit(rest_[size / 2]);
    Bits128 victims = 0;
    for (std::size_t i = size / 2 + 1; i < size; ++i) {
        victims |= square_bit(rest_[i]);
    }
    const bool ends_as_king = is_flagged(rest_[1]) || (position_.kings & from) != 0;
    position_.kings = (position_.kings & ~(from | victims)) | (ends_as_king ? to : 0);
    position_.pieces[index(position_.turn)] ^= from ^ to;
    position_.turn = opponent(position_.turn);
    position_.pieces[index(position_.turn)] ^= victims;
    rest_.remove_prefix(size);
    ++ply_;
}

void LineCursor::set_up() {
    const std::size_t size = packed_size(*board_);
    if (rest_.size() < size) {
        refuse_line();
    }
    position_ = PieceSets::of(*board_, unpack_position(*board_, rest_));
    rest_.remove_prefix(size);
}

}  // namespace crownhead
