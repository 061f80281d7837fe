#pragma once

#include <algorithm>
#include <array>
#include <cassert>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "crownhead/endgame/slice.hpp"

// Each side's pieces are numbered on their own, as if that side were White. A position is then a
// pair of numbers, and a slice is a matrix: a move that captures nothing changes only one of them.
namespace crownhead::endgame {

/// The binomial coefficient; 0 when `k` things cannot be had.
std::uint64_t choose(int n, int k);

/// One side's pieces, with its men moving up the board.
struct Army {
    Bits64 men = 0;
    Bits64 kings = 0;
    KingRun run{};

    Bits64 all() const { return men | kings; }
    Material material() const { return {count_bits(men), count_bits(kings)}; }
    bool is_sound() const { return (men & kings) == 0; }

    /// A run ends with its king, or with the last man.
    Army without(Bits64 captured) const {
        const bool runs_on =
            run.length != 0 && !has_bit(captured, run.bit) && (men & ~captured) != 0;
        return {men & ~captured, kings & ~captured, runs_on ? run : KingRun{}};
    }
};

/// The runs that an army's kings can be on, counting none as one.
inline std::uint32_t run_states(const Rules& rules, Material material) {
    return 1 + (material.men > 0 ? material.kings * rules.king_run_limit : 0);
}

/// A variant's board in the bits of its family.
struct Geometry {
    explicit Geometry(const Variant& variant);

    /// The same squares from the other side of the board.
    Bits64 turned(Bits64 bits) const {
        bits = __builtin_bswap64(bits);
        bits = (bits >> 4 & 0x0f0f0f0f0f0f0f0f) | (bits & 0x0f0f0f0f0f0f0f0f) << 4;
        bits = (bits >> 2 & 0x3333333333333333) | (bits & 0x3333333333333333) << 2;
        bits = (bits >> 1 & 0x5555555555555555) | (bits & 0x5555555555555555) << 1;
        return bits >> (63 - last_bit);
    }
    Army turned(Army army) const {
        const int run_bit = army.run.length != 0 ? last_bit - army.run.bit : 0;
        return {turned(army.men),
                turned(army.kings),
                {static_cast<std::uint8_t>(run_bit), army.run.length}};
    }

    /// The square one step on, or none at the edge.
    Bits64 next(Bits64 square, int step) const {
        return (is_orthogonal ? OrthogonalGrid::shift(square, step) : shifted(square, step)) &
               squares;
    }
    bool is_sideways(int step) const { return is_orthogonal && OrthogonalGrid::is_sideways(step); }
    /// The steps that take a man nearer to the crowning row.
    std::span<const int> forward_steps() const {
        return std::span(steps).first(is_orthogonal ? 1 : 2);
    }
    /// Whether a man may take the step `jump_steps[i]` without going backward.
    bool is_open_to_men(std::size_t i) const { return i < 2 || is_sideways(jump_steps[i]); }
    /// The kings, less one that has made all the plain moves in a row that it may.
    Bits64 movable_kings(Army army) const {
        const bool rests = army.run.length != 0 && army.run.length >= rules.king_run_limit;
        return rests ? army.kings & ~(Bits64{1} << army.run.bit) : army.kings;
    }

    /// The squares that an army could step to on a board of its own.
    Bits64 exits(Army army) const {
        const Bits64 kings = movable_kings(army);
        const Bits64 pieces = army.men | kings;
        return (next(pieces, steps[0]) | next(pieces, steps[1]) | next(kings, steps[2]) |
                next(is_orthogonal ? pieces : kings, steps[3])) &
               ~army.all();
    }

    /// The mover's army, then the other.
    std::array<Army, 2> armies(const BitBoard& board) const {
        const Army mine{board.mine & ~board.kings, board.mine & board.kings, board.my_run};
        const Army theirs{board.theirs & ~board.kings, board.theirs & board.kings, board.their_run};
        return board.turn == Side::white ? std::array{mine, turned(theirs)}
                                         : std::array{turned(mine), theirs};
    }
    /// The position with `mover` as White.
    BitBoard board(Army mover, Army waiter) const {
        const Army black = turned(waiter);
        return {mover.all(), black.all(), mover.kings | black.kings,
                Side::white, mover.run,   black.run};
    }

    /// The sum of the men's rows.
    int advance(Bits64 men) const {
        int sum = 0;
        while (men != 0) {
            sum += row_of[take_bit(men)];
        }
        return sum;
    }

    /// The place of a set among those of its size, in the order of their bits as numbers.
    std::uint32_t rank(Bits64 set) const {
        std::uint32_t sum = 0;
        for (const auto* terms = rank_terms.data(); set != 0; ++terms) {
            sum += (*terms)[take_bit(set)];
        }
        return sum;
    }
    /// Every set of `size` of the squares `among`, in that order.
    static std::vector<Bits64> sets(Bits64 among, int size);

    Rules rules;
    int rows = 0;
    bool is_orthogonal = false;
    Bits64 squares = 0;
    Bits64 crown_row = 0;
    /// A bit and its turned image add up to this.
    int last_bit = 0;
    /// As the layout's.
    std::array<int, 4> steps{};
    /// The same, and then any others along which a piece may capture.
    std::span<const int> jump_steps;
    /// By jump step and square: the squares that lie that way.
    std::array<std::array<Bits64, 64>, 8> lines{};
    std::array<std::uint8_t, 64> row_of{};
    std::array<std::array<std::uint32_t, 64>, max_pieces> rank_terms{};
};

/// Armies whose men are equally far advanced, each with every set of kings. A king's move stays
/// inside the band, as does a man's step sideways, and a man's advance leads to an earlier one. So
/// two bands can be solved alone.
struct Band {
    /// The number of its first army.
    std::uint32_t first;
    std::uint32_t size;
    /// The sum of the men's rows.
    int advance;

    std::uint32_t words() const { return (size + 63) / 64; }
};

struct Place {
    std::uint32_t band;
    std::uint32_t lane;
};

/// Numbers the armies of one material: by the men, most advanced first, and then by the state of
/// the kings, which is their run and then their squares. Numbers are wasted on kings that stand on
/// men, which keeps a king's move a table look-up.
class SideIndex {
public:
    /// Placements of the men that are equally far advanced.
    using Group = std::vector<Bits64>;

    SideIndex(const Geometry& geometry, Material material);
    /// Numbers only the men of `groups`, in that order, in bands that aim at `band_width` armies
    /// and never span two groups. All other men have their place in a band after the last.
    SideIndex(const Geometry& geometry, Material material, const std::vector<Group>& groups,
              std::uint32_t band_width);

    Material material() const { return material_; }
    std::uint32_t size() const { return static_cast<std::uint32_t>(men_.size()) * king_states_; }
    const std::vector<Band>& bands() const { return bands_; }
    int most_advance() const { return bands_.front().advance; }
    /// The men of the army with this number.
    Bits64 men(std::uint32_t number) const { return men_[number / king_states_]; }

    std::uint32_t king_state_count() const { return king_states_; }
    /// An army without men for each state, in order.
    std::vector<Army> list_king_states(const Geometry& geometry) const;
    std::uint32_t king_state(const Geometry& geometry, Army army) const {
        const std::uint32_t squares = geometry.rank(army.kings);
        if (army.run.length == 0) [[likely]] {
            return squares;
        }
        const int limit = geometry.rules.king_run_limit;
        const int king = count_bits(army.kings & ((Bits64{1} << army.run.bit) - 1));
        return (king * limit + std::min<int>(army.run.length, limit)) * king_sets_ + squares;
    }

    Place place(const Geometry& geometry, Army army) const {
        assert(count_bits(army.men) == material_.men && (army.men & geometry.crown_row) == 0);
        const Place start = places_[geometry.rank(army.men)];
        return {start.band, start.lane + king_state(geometry, army)};
    }

private:
    Material material_;
    std::uint32_t king_sets_;
    std::uint32_t king_states_;
    std::vector<Bits64> men_;
    /// By the rank of the men.
    std::vector<Place> places_;
    std::vector<Band> bands_;
};

/// A variant's geometry, and the indexes made so far.
class Indexes {
public:
    explicit Indexes(const Variant& variant) : geometry_(variant) {}

    const Geometry& geometry() const { return geometry_; }
    void add(Material material);
    void add(Material material, const std::vector<SideIndex::Group>& groups,
             std::uint32_t band_width) {
        sides_[material.id()] =
            std::make_unique<SideIndex>(geometry_, material, groups, band_width);
    }
    void add(const Slice& slice) {
        add(slice.sides[0]);
        add(slice.sides[1]);
    }
    const SideIndex& operator[](Material material) const {
        assert(sides_[material.id()]);
        return *sides_[material.id()];
    }

private:
    Geometry geometry_;
    std::array<std::unique_ptr<SideIndex>, material_ids> sides_;
};

}  // namespace crownhead::endgame
