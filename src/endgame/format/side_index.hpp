#pragma once

#include <array>
#include <cassert>
#include <cstdint>
#include <memory>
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

    Bits64 all() const { return men | kings; }
    Material material() const { return {count_bits(men), count_bits(kings)}; }
};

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
    Army turned(Army army) const { return {turned(army.men), turned(army.kings)}; }

    /// The mover's army, then the other.
    std::array<Army, 2> armies(const BitBoard& board) const {
        const Army mine{board.mine & ~board.kings, board.mine & board.kings};
        const Army theirs{board.theirs & ~board.kings, board.theirs & board.kings};
        return board.turn == Side::white ? std::array{mine, turned(theirs)}
                                         : std::array{turned(mine), theirs};
    }
    /// The position with `mover` as White.
    BitBoard board(Army mover, Army waiter) const {
        const Army black = turned(waiter);
        return {mover.all(), black.all(), mover.kings | black.kings, Side::white};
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
    Bits64 squares = 0;
    Bits64 crown_row = 0;
    /// A bit and its turned image add up to this.
    int last_bit = 0;
    /// The two forward steps come first.
    std::array<int, 4> steps{};
    std::array<std::uint8_t, 64> row_of{};
    std::array<std::array<std::uint32_t, 64>, max_pieces> rank_terms{};
};

/// Armies whose men are equally far advanced, each with every set of kings. A king's move stays
/// inside the band and a man's move leads to an earlier one, so two bands can be solved alone.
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

/// Numbers the armies of one material: by the men, most advanced first, and then by the kings.
/// Numbers are wasted on kings that stand on men, which keeps a king's move a table look-up.
class SideIndex {
public:
    SideIndex(const Geometry& geometry, Material material);

    std::uint32_t size() const { return static_cast<std::uint32_t>(men_.size()) * king_sets_; }
    const std::vector<Band>& bands() const { return bands_; }
    /// The men of the army with this number.
    Bits64 men(std::uint32_t number) const { return men_[number / king_sets_]; }

    Place place(const Geometry& geometry, Army army) const {
        assert(count_bits(army.men) == material_.men && (army.men & geometry.crown_row) == 0);
        const Place start = places_[geometry.rank(army.men)];
        return {start.band, start.lane + geometry.rank(army.kings)};
    }
    std::uint32_t number(const Geometry& geometry, Army army) const {
        const Place at = place(geometry, army);
        return bands_[at.band].first + at.lane;
    }

private:
    Material material_;
    std::uint32_t king_sets_;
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
