#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <type_traits>

#include "crownhead/rules/jumps.hpp"

// What the learned evaluation sees of a position: a few dozen places in its tables of weights.
// Everything is seen from the side to move, so the tables also learn what having the move is worth.
//
// The board is covered by *tiles*, 4 files wide and 2 ranks high, which overlap sideways. A tile
// has four playing squares, each in one of three states. A *pattern* is two tiles: a *block*, one
// on top of the other, or a *strip*, side by side.
namespace crownhead {

/// Where each table lies among the weights for one board size.
struct FeatureLayout {
    static constexpr int tile_states = 81;
    static constexpr int pattern_states = tile_states * tile_states;
    /// Kings have three more sets of blocks: see `Features::for_each_pattern`.
    static constexpr int king_sets = 3;
    static constexpr int most_kings = 3;
    static constexpr int most_steps = 7;

    int size;

    static constexpr bool fits(int board_size) { return board_size >= 8 && board_size % 2 == 0; }

    constexpr int tile_rows() const { return size / 2; }
    constexpr int tile_columns() const { return size / 2 - 1; }
    constexpr int tiles() const { return tile_rows() * tile_columns(); }
    constexpr int blocks() const { return tiles() - tile_columns(); }
    constexpr int strips() const { return tile_rows() * (tile_columns() - 2); }
    constexpr int patterns() const { return strips() + (1 + king_sets) * blocks(); }
    constexpr int most_men() const { return tiles(); }

    constexpr int armies() const { return (most_men() + 1) * (most_kings + 1); }
    static constexpr int freedoms() { return 2 * (most_steps + 1); }
    constexpr int material_start() const { return patterns() * pattern_states; }
    constexpr int freedom_start() const { return material_start() + 2 * armies() * armies(); }
    constexpr int weight_count() const { return freedom_start() + freedoms() * freedoms(); }
    /// The most features that one position has.
    constexpr int most_features() const { return patterns() + 2; }
};

/// Each feature has an early and a late weight, mixed by how full the board is.
inline constexpr int full_phase = 32;

template <class Family>
class Features {
public:
    using Bits = typename Family::Bits;

    /// The board must be one that `FeatureLayout::fits`.
    explicit Features(const Family& family) : family_(family) {
        const FeatureLayout layout{family.layout.board.size()};
        if (!FeatureLayout::fits(layout.size)) {
            return;
        }
        for (int pieces = 0; pieces <= max_squares; ++pieces) {
            phases_[pieces] = std::min(full_phase * pieces / (2 * layout.most_men()), full_phase);
        }
        for (int rank = 0; rank < layout.size; ++rank) {
            own_ranks_[rank % 2] |= family.layout.ranks[rank];
        }
        locate_tiles(layout);
    }

    /// From 0 on an empty board to `full_phase` at the start.
    int phase(const PositionOf<Family>& position) const {
        return phases_[count_bits(position.occupied())];
    }

    /// Calls `visit` with the place of each of the position's weights.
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
    static constexpr int max_tiles = FeatureLayout{max_board_size}.tiles();
    /// A tile's squares all lie within this many bits.
    static constexpr int tile_mask = (1 << std::max(L::up_right + 2, 8)) - 1;

    template <int size>
    using Tiles = std::array<int, FeatureLayout{size}.tiles()>;

    /// Black reads the same tiles in the opposite order, and their squares too.
    void locate_tiles(const FeatureLayout& layout) {
        const int upper = family_.layout.board.a1_in_play() ? L::up_right : L::up_left;
        const std::array bits = {0, 1, upper, upper + 1};
        constexpr std::array digits = {1, 3, 9, 27};
        for (int pieces = 0; pieces <= tile_mask; ++pieces) {
            for (int i = 0; i < 4; ++i) {
                if (has_bit(pieces, bits[i])) {
                    codes_[index(Side::white)][pieces] += digits[i];
                    codes_[index(Side::black)][pieces] += digits[3 - i];
                }
            }
        }
        for (int tile = 0; tile < layout.tiles(); ++tile) {
            const int first =
                tile / layout.tile_columns() * L::along_file + tile % layout.tile_columns();
            first_bits_[index(Side::white)][tile] = first;
            first_bits_[index(Side::black)][layout.tiles() - 1 - tile] = first;
        }
    }

    /// Each tile as a number in base 3, with a 1 for each of `pieces`. One set of these less
    /// another gives the three states as the digits 1, 0 and -1.
    template <int size>
    Tiles<size> read_tiles(Bits pieces, Side turn) const {
        constexpr int count = FeatureLayout{size}.tiles();
        Tiles<size> tiles;
#pragma GCC unroll 32
        for (int i = 0; i < count; ++i) {
            const auto near = static_cast<unsigned>(pieces >> first_bits_[index(turn)][i]);
            tiles[i] = codes_[index(turn)][near & tile_mask];
        }
        return tiles;
    }

    template <int size, class Visit>
    void for_each_on(const PositionOf<Family>& position, Visit& visit) const {
        constexpr FeatureLayout layout{size};
        const auto army = [&](Bits pieces) {
            return std::min(count_bits(pieces & ~position.kings), layout.most_men()) *
                       (layout.most_kings + 1) +
                   std::min(count_bits(pieces & position.kings), layout.most_kings);
        };
        // With equal numbers, this parity says who would make the last move in a head-on meeting.
        const int opposition = count_bits(position.occupied() & own_ranks_[index(position.turn)]);
        visit(layout.material_start() +
              2 * (army(position.mine) * layout.armies() + army(position.theirs)) + opposition % 2);

        const int white = freedom<Side::white>(position);
        const int black = freedom<Side::black>(position);
        visit(layout.freedom_start() + (position.turn == Side::white
                                            ? white * layout.freedoms() + black
                                            : black * layout.freedoms() + white));
        for_each_pattern<size>(position, visit);
    }

    template <int size, class Visit>
    void for_each_pattern(const PositionOf<Family>& position, Visit& visit) const {
        constexpr FeatureLayout layout{size};
        constexpr int columns = layout.tile_columns();
        constexpr int block_count = layout.blocks();
        constexpr int strip_count = layout.strips();
        int table = 0;
        const auto pattern = [&](int first, int second) {
            visit(table++ * layout.pattern_states + layout.pattern_states / 2 + first +
                  layout.tile_states * second);
        };
        const auto blocks = [&](auto state_of) {
#pragma GCC unroll 32
            for (int i = 0; i < block_count; ++i) {
                pattern(state_of(i), state_of(i + columns));
            }
        };

        const auto my_men = read_tiles<size>(position.mine & ~position.kings, position.turn);
        const auto their_men = read_tiles<size>(position.theirs & ~position.kings, position.turn);
        const auto men = [&](int i) { return my_men[i] - their_men[i]; };
        blocks(men);
#pragma GCC unroll 32
        for (int i = 0; i < strip_count; ++i) {
            const int left = i / (columns - 2) * columns + i % (columns - 2);
            pattern(men(left), men(left + 2));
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

    /// How many steps a side's men can make without being jumped, and whether it has a king to
    /// mark time with.
    template <Side side>
    int freedom(const PositionOf<Family>& position) const {
        constexpr int sign = side == Side::white ? 1 : -1;
        const Bits own = position.pieces_of(side);
        const Bits enemy = position.pieces_of(opponent(side));
        const Bits backward = family_.rules.men_capture_backward ? enemy : enemy & position.kings;
        const Bits empty = empty_squares(family_, position);
        const auto safe_steps = [&](int step, int across) {
            const Bits jumped = shifted(enemy, -step) |
                                (shifted(enemy, -across) & shifted(empty, across)) |
                                (shifted(backward, across) & shifted(empty, -across));
            return count_bits(shifted(own & ~position.kings, step) & empty & ~jumped);
        };
        const int steps = safe_steps(sign * L::up_left, sign * L::up_right) +
                          safe_steps(sign * L::up_right, sign * L::up_left);
        return 2 * std::min(steps, FeatureLayout::most_steps) + ((own & position.kings) != 0);
    }

    Family family_;
    // By the side to move.
    std::array<std::array<std::uint8_t, tile_mask + 1>, 2> codes_{};
    std::array<std::array<std::uint8_t, max_tiles>, 2> first_bits_{};
    std::array<Bits, 2> own_ranks_{};
    /// By the number of pieces on the board.
    std::array<std::uint8_t, max_squares + 1> phases_{};
};

}  // namespace crownhead
