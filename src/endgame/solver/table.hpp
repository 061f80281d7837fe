#pragma once

#include <cstring>
#include <vector>

#include "../format/run_code.hpp"
#include "../format/side_index.hpp"
#include "crownhead/base/large_memory.hpp"

namespace crownhead::endgame {

/// The results of one waiting army against a band of armies to move, one bit each in two planes.
/// An impossible position is clear in both, so a move onto a piece needs no test of its own.
struct TableRow {
    std::uint8_t* bytes;
    /// Of one plane: a single byte, or whole words.
    std::uint32_t length;
    /// The bytes from this row to the next.
    std::uint32_t stride;

    /// Bits past the band's last lane may have any value.
    Word lost(std::size_t i) const { return read(bytes, i); }
    /// Lost or drawn.
    Word unwon(std::size_t i) const { return read(bytes + length, i); }

    Outcome outcome(std::uint32_t lane) const {
        const auto bit = [&](const std::uint8_t* plane) { return plane[lane / 8] >> lane % 8 & 1; };
        return static_cast<Outcome>(2 - bit(bytes) - bit(bytes + length));
    }

    void write(std::size_t i, Word lost, Word unwon) const {
        if (length == 1) {
            bytes[0] = static_cast<std::uint8_t>(lost);
            bytes[1] = static_cast<std::uint8_t>(unwon);
        } else {
            std::memcpy(bytes + i * sizeof(Word), &lost, sizeof(Word));
            std::memcpy(bytes + length + i * sizeof(Word), &unwon, sizeof(Word));
        }
    }

private:
    static Word read(const std::uint8_t* plane, std::size_t i) {
        Word word = 0;
        std::memcpy(&word, plane + i * sizeof(Word), sizeof(Word));
        return word;
    }
};

/// The rows of a table that have one band to move.
struct TableBand {
    /// By the waiter's band.
    const TableRow* first_rows;

    TableRow row(Place waiter) const {
        const TableRow& first = first_rows[waiter.band];
        return {first.bytes + std::size_t{first.stride} * waiter.lane, first.length, first.stride};
    }
};

/// Names a slice with one side to move.
struct TableId {
    Material mover;
    Material waiter;

    Slice slice() const { return Slice::of(mover, waiter); }
    int key() const { return mover.id() * material_ids + waiter.id(); }
    bool operator==(const TableId&) const = default;
};

/// The units of a slice whose men are equally far advanced. A man's move adds one to the advance,
/// so they do not depend on each other.
std::vector<UnitBands> units_of_wave(const SideIndex& first, const SideIndex& second, int advance);

/// How many waves in a row a table has room for. A new wave takes the place of the oldest.
enum class Waves : std::uint8_t { all, one, two };

/// A slice with one side to move, uncompressed, for the slices that lead to it.
class Table {
public:
    Table(const SideIndex& mover, const SideIndex& waiter, Waves waves);

    static std::size_t bytes_for(const SideIndex& mover, const SideIndex& waiter, Waves waves);
    std::size_t bytes() const { return memory_.size(); }

    TableBand band(std::uint32_t mover_band) const {
        return {&first_rows_[mover_band * waiter_bands_]};
    }
    TableRow row(std::uint32_t mover_band, Place waiter) const {
        return band(mover_band).row(waiter);
    }

private:
    LargeMemory memory_;
    std::size_t waiter_bands_;
    /// By unit.
    std::vector<TableRow> first_rows_;
};

}  // namespace crownhead::endgame
