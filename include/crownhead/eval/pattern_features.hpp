#pragma once

#include <algorithm>
#include <array>
#include <cassert>
#include <cstdint>
#include <type_traits>
#include <vector>

#include "crownhead/eval/global_features.hpp"

// What the pattern evaluation sees of a position: a few dozen indices into its tables of weights.
// Everything is seen from the side to move, so the tables also learn what having the move is worth.
//
// The board is covered by *tiles*, 4 files wide and 2 ranks high, which overlap sideways. A tile
// has four playing squares, each in one of three states. A *pattern* is two tiles: a *block*, one
// on top of the other, or a *strip*, side by side.
namespace crownhead {

/// Where each table lies among the weights for one board size.
struct PatternLayout {
    static constexpr int tile_states = 81;
    static constexpr int pattern_states = tile_states * tile_states;
    /// Kings have three more sets of blocks: see `PatternFeatures::for_each_pattern`.
    static constexpr int king_sets = 3;
    static constexpr int most_kings = 3;

    int size;

    constexpr int tile_rows() const { return size / 2; }
    constexpr int tile_columns() const { return size / 2 - 1; }
    constexpr int tiles() const { return tile_rows() * tile_columns(); }
    constexpr int blocks() const { return tiles() - tile_columns(); }
    constexpr int strips() const { return tile_rows() * (tile_columns() - 2); }
    constexpr int patterns() const { return strips() + (1 + king_sets) * blocks(); }
    constexpr int most_men() const { return tiles(); }

    constexpr int armies() const { return (most_men() + 1) * (most_kings + 1); }
    constexpr int material_start() const { return patterns() * pattern_states; }
    constexpr int mobility_start() const { return material_start() + 2 * armies() * armies(); }
    constexpr int weight_count() const { return mobility_start() + mobility_pairs; }
    /// The most features that one position has.
    constexpr int most_features() const { return patterns() + 2; }
};

/// Each feature has an early and a late weight, mixed by how full the board is.
inline constexpr int full_phase = 32;

template <class Family>
class PatternFeatures {
public:
    using Bits = typename Family::Bits;

    explicit PatternFeatures(const Family& family) : family_(family), opposition_(family) {
        const PatternLayout layout{family.layout.board.size()};
        assert(layout.size >= 8 && layout.size % 2 == 0);
        for (int pieces = 0; pieces <= max_squares; ++pieces) {
            phases_[pieces] = std::min(full_phase * pieces / (2 * layout.most_men()), full_phase);
        }
        locate_tiles(layout);
    }

    /// From 0 on an empty board to `full_phase` at the start.
    int phase(const PositionOf<Family>& position) const {
        return phases_[count_bits(position.occupied())];
    }

    /// Calls `visit` with the index of each of the position's weights.
    template <class Visit>
    void for_each(const PositionOf<Family>& position, Visit visit) const {
        if constexpr (std::is_same_v<Family, WideFamily>) {
            for_each_on<12>(position, visit);
        } else if (family_.layout.board.size() == 8) {
            for_each_on<8>(position, visit);
        } else if constexpr (std::is_same_v<Family, GeneralFamily>) {
            for_each_on<10>(position, visit);
        }
    }

private:
    using L = typename Family::BitLayout;
    /// A row of tiles in one word, each tile in a lane of its own, so that one look-up reads the
    /// row and one sum makes a row of blocks.
    using Lanes = std::conditional_t<std::is_same_v<Family, WideFamily>, Bits128, Bits64>;
    static constexpr int lane_bits = 16;
    /// A row's squares all lie within `L::along_file` bits.
    static constexpr unsigned row_states = 1U << L::along_file;

    template <int size>
    using Rows = std::array<Lanes, PatternLayout{size}.tile_rows()>;

    static int lane(Lanes lanes, int column) {
        return static_cast<std::uint16_t>(lanes >> lane_bits * column);
    }

    /// Black reads the same tiles in the opposite order, and their squares too.
    void locate_tiles(const PatternLayout& layout) {
        const int upper = family_.layout.board.a1_in_play() ? L::steps[1] : L::steps[0];
        const std::array bits = {0, 1, upper, upper + 1};
        constexpr std::array digits = {1U, 3U, 9U, 27U};
        const int columns = layout.tile_columns();
        codes_.resize(std::size_t{2} * row_states);
        for (int column = 0; column < columns; ++column) {
            middle_states_ |= Lanes{PatternLayout::tile_states / 2} << lane_bits * column;
            for (int i = 0; i < 4; ++i) {
                const unsigned square = 1U << (column + bits[i]);
                const Lanes white = Lanes{digits[i]} << lane_bits * column;
                const Lanes black = Lanes{digits[3 - i]} << lane_bits * (columns - 1 - column);
                for (unsigned pieces = square; pieces < row_states;
                     pieces = (pieces + 1) | square) {
                    codes_[index(Side::white) * row_states + pieces] += white;
                    codes_[index(Side::black) * row_states + pieces] += black;
                }
            }
        }
        for (int row = 0; row < layout.tile_rows(); ++row) {
            first_bits_[index(Side::white)][row] = row * L::along_file;
            first_bits_[index(Side::black)][layout.tile_rows() - 1 - row] = row * L::along_file;
        }
    }

    /// Each tile as a number in base 3, with a 1 for each of `pieces`. One set of these less
    /// another gives the three states as the digits 1, 0 and -1.
    template <int size>
    Rows<size> read_tiles(Bits pieces, Side turn) const {
        constexpr int count = PatternLayout{size}.tile_rows();
        const Lanes* codes = &codes_[index(turn) * row_states];
        Rows<size> rows;
#pragma GCC unroll 8
        for (int i = 0; i < count; ++i) {
            rows[i] =
                codes[static_cast<unsigned>(pieces >> first_bits_[index(turn)][i]) % row_states];
        }
        return rows;
    }

    template <int size, class Visit>
    void for_each_on(const PositionOf<Family>& position, Visit& visit) const {
        constexpr PatternLayout layout{size};
        const auto army = [&](Bits pieces) {
            return std::min(count_bits(pieces & ~position.kings), layout.most_men()) *
                       (layout.most_kings + 1) +
                   std::min(count_bits(pieces & position.kings), layout.most_kings);
        };
        visit(layout.material_start() +
              2 * (army(position.mine) * layout.armies() + army(position.theirs)) +
              opposition_(position));
        visit(layout.mobility_start() + mobility_pair(family_, position));
        for_each_pattern<size>(position, visit);
    }

    template <int size, class Visit>
    void for_each_pattern(const PositionOf<Family>& position, Visit& visit) const {
        constexpr PatternLayout layout{size};
        constexpr int columns = layout.tile_columns();
        constexpr int rows = layout.tile_rows();
        int table = 0;
        const auto pattern = [&](int state) { visit(table++ * layout.pattern_states + state); };
        const auto blocks = [&](auto tiles_of) {
#pragma GCC unroll 8
            for (int row = 0; row < rows - 1; ++row) {
                const Lanes states = tiles_of(row) + middle_states_ +
                                     layout.tile_states * (tiles_of(row + 1) + middle_states_);
#pragma GCC unroll 8
                for (int column = 0; column < columns; ++column) {
                    pattern(lane(states, column));
                }
            }
        };

        const auto my_men = read_tiles<size>(position.mine & ~position.kings, position.turn);
        const auto their_men = read_tiles<size>(position.theirs & ~position.kings, position.turn);
        const auto men = [&](int i) { return my_men[i] - their_men[i]; };
        blocks(men);
#pragma GCC unroll 8
        for (int row = 0; row < rows; ++row) {
            const Lanes tiles = men(row) + middle_states_;
            const Lanes strips = tiles + layout.tile_states * (tiles >> 2 * lane_bits);
#pragma GCC unroll 8
            for (int column = 0; column < columns - 2; ++column) {
                pattern(lane(strips, column));
            }
        }
        if (position.kings == 0) {
            return;
        }
        // Five states a square would need sixty times the weights, and the games to fit them.
        const auto my_kings = read_tiles<size>(position.mine & position.kings, position.turn);
        const auto their_kings = read_tiles<size>(position.theirs & position.kings, position.turn);
        blocks([&](int i) { return my_kings[i] - their_men[i] - their_kings[i]; });
        blocks([&](int i) { return my_men[i] + my_kings[i] - their_kings[i]; });
        blocks([&](int i) { return men(i) + my_kings[i] - their_kings[i]; });
    }

    Family family_;
    Opposition<Family> opposition_;
    /// Added to a row, it turns the digits 1, 0 and -1 into 2, 1 and 0.
    Lanes middle_states_ = 0;
    // By the side to move.
    std::vector<Lanes> codes_;
    std::array<std::array<std::uint8_t, max_board_size / 2>, 2> first_bits_{};
    /// By the number of pieces on the board.
    std::array<std::uint8_t, max_squares + 1> phases_{};
};

}  // namespace crownhead
