#pragma once

#include <algorithm>
#include <array>
#include <cassert>
#include <cstdint>

#include "crownhead/eval/network.hpp"
#include "crownhead/rules/generate.hpp"

namespace crownhead {

/// Numbers a network's inputs and policy outputs by the board's layout. Squares count from the
/// mover's single corner, so both colours, and boards that mirror each other, are seen alike.
template <class Family>
class NnueFeatures {
public:
    NnueFeatures(const Family& family, const NetworkShape& shape)
        : family_(family), shape_(shape), opposition_(family) {
        const Board& board = family.layout.board;
        assert(board.size() % 2 == 0 && board.square_count() == shape.squares);
        for (Square square = 1; square <= board.square_count(); ++square) {
            const auto [file, rank] = board.coordinates(square);
            const int bit = family.layout.bit_of[square];
            const int column = board.a1_in_play() ? file : board.size() - 1 - file;
            const int number = (rank * board.size() + column) / (L::is_orthogonal ? 1 : 2);
            squares_[index(Side::white)][bit] = static_cast<std::uint8_t>(number);
            squares_[index(Side::black)][bit] =
                static_cast<std::uint8_t>(shape.squares - 1 - number);
            lines_[bit] = static_cast<std::int8_t>(L::is_orthogonal ? rank : file - rank);
        }
        for (int pieces = 0; pieces <= max_squares; ++pieces) {
            stages_[pieces] = static_cast<std::uint8_t>(
                std::clamp((pieces - 5) / (shape.most_pieces / 3), 0, shape.buckets / 2 - 1));
        }
    }

    /// The input for the piece on `bit`.
    int input(const PositionOf<Family>& position, int bit) const {
        const int piece = 2 * has_bit(position.kings, bit) + has_bit(position.theirs, bit);
        return piece * shape_.squares + squares_[index(position.turn)][bit];
    }

    int bucket(const PositionOf<Family>& position) const {
        return 2 * stages_[count_bits(position.occupied())] + (position.kings != 0 ? 1 : 0);
    }

    [[gnu::flatten]] std::array<int, 2> global_features(const PositionOf<Family>& position) const {
        const int mine = std::min(count_bits(position.mine), shape_.most_pieces);
        const int theirs = std::min(count_bits(position.theirs), shape_.most_pieces);
        return {2 * (mine * (shape_.most_pieces + 1) + theirs) + opposition_(position),
                shape_.material_features + mobility_pair(family_, position)};
    }

    /// A plain move is known by its direction and the square that it passes last, which tells a
    /// flying king's moves apart.
    [[gnu::flatten]] int policy_output(const PositionOf<Family>& position,
                                       const MoveOf<Family>& move) const {
        const bool up = move.to > move.from;
        const bool on_line = lines_[move.from] == lines_[move.to];
        const int step = (on_line ? L::steps[1] : L::steps[0]) * (up ? 1 : -1);
        const int last_passed = family_.rules.flying_kings ? move.to - step : move.from;
        // A man never has the last of the four ways, and on diagonals not the last two.
        const int way = 2 * (up == (position.turn == Side::black)) +
                        (on_line == (family_.layout.board.a1_in_play() && !L::is_orthogonal));
        const int direction = (L::is_orthogonal ? 3 : 2) * has_bit(position.kings, move.from) + way;
        const bool offers = capturers(family_, make_move(family_, position, move)) != 0;
        return 2 * (direction * shape_.squares + squares_[index(position.turn)][last_passed]) +
               offers;
    }

    static bool offers_capture(int policy_output) { return policy_output % 2 != 0; }

private:
    using L = typename Family::BitLayout;
    static constexpr int bit_count = L::bit_count;

    Family family_;
    NetworkShape shape_;
    Opposition<Family> opposition_;
    /// By the side to move, and then by bit.
    std::array<std::array<std::uint8_t, bit_count>, 2> squares_{};
    /// The same for all squares of a line along the second axis.
    std::array<std::int8_t, bit_count> lines_{};
    /// By the number of pieces on the board.
    std::array<std::uint8_t, max_squares + 1> stages_{};
};

}  // namespace crownhead
