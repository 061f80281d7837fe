#pragma once

#include <array>
#include <cassert>
#include <cstring>
#include <memory>
#include <vector>

#include "../format/run_code.hpp"
#include "../format/side_index.hpp"
#include "crownhead/base/large_memory.hpp"
#include "crownhead/rules/generate.hpp"

namespace crownhead::endgame {

/// The results of one waiting army against a band of armies to move, one bit each in two planes.
/// An impossible position is clear in both, so a move onto a piece needs no test of its own.
struct TableRow {
    std::uint8_t* bytes;
    /// Of one plane: a single byte, or whole words.
    std::size_t length;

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
    Word read(const std::uint8_t* plane, std::size_t i) const {
        Word word = *plane;
        if (length != 1) {
            std::memcpy(&word, plane + i * sizeof(Word), sizeof(Word));
        }
        return word;
    }
};

/// A slice with one side to move, uncompressed, for the slices that lead to it.
class Table {
public:
    Table(const SideIndex& mover, const SideIndex& waiter);

    TableRow row(std::uint32_t mover_band, std::uint32_t waiter_number) const {
        const TableRow& first = first_rows_[mover_band];
        return {first.bytes + 2 * first.length * waiter_number, first.length};
    }

private:
    LargeMemory memory_;
    std::vector<TableRow> first_rows_;
};

/// The plain moves of every set of so many kings, on a board that is otherwise empty.
struct KingMoves {
    KingMoves(const Geometry& geometry, int kings);

    /// By rank.
    std::vector<Bits64> sets;
    /// The moves of a set run from its entry here to the next set's.
    std::vector<std::uint32_t> starts;
    /// By move: the rank of the set after it.
    std::vector<std::uint32_t> targets;
    /// By move, for flying kings only: the squares that it flies over.
    std::vector<Bits64> passed;
};

/// What the threads of a build share. It changes only between slices.
class Workspace {
public:
    explicit Workspace(const Variant& variant) : variant_(variant), indexes_(variant) {}

    const Variant& variant() const { return variant_; }
    const Indexes& indexes() const { return indexes_; }
    const Geometry& geometry() const { return indexes_.geometry(); }
    const KingMoves& king_moves(int kings) const { return *king_moves_[kings]; }

    /// Makes empty tables for `slice`.
    void add(const Slice& slice);
    void remove(const Slice& slice, int turn) { tables_[key(slice, turn)].reset(); }

    /// The table of `slice` with `slice.sides[turn]` to move.
    const Table& table(const Slice& slice, int turn) const { return table_at(key(slice, turn)); }
    /// A table of a finished slice.
    const Table& table(Material mover, Material waiter) const {
        return table_at(mover.id() * material_ids + waiter.id());
    }

    /// The mover's result in a position of a finished slice, or at the end of the game.
    Outcome outcome(const BitBoard& board) const {
        if (board.mine == 0) {
            return outcome_without_move(variant_.rules);
        }
        if (variant_.rules.goal == Goal::first_king && board.kings != 0) {
            return Outcome::loss;
        }
        const auto [mover, waiter] = geometry().armies(board);
        const Place at = indexes_[mover.material()].place(geometry(), mover);
        const std::uint32_t number = indexes_[waiter.material()].number(geometry(), waiter);
        return table(mover.material(), waiter.material()).row(at.band, number).outcome(at.lane);
    }

private:
    /// An even slice needs its second table only while it is solved, and uses the place of a
    /// mover without pieces.
    static std::size_t key(const Slice& slice, int turn) {
        const int mover = turn < slice.turns() ? slice.sides[turn].id() : 0;
        return mover * material_ids + slice.sides[1 - turn].id();
    }

    const Table& table_at(std::size_t at) const {
        assert(tables_[at]);
        return *tables_[at];
    }

    Variant variant_;
    Indexes indexes_;
    std::array<std::unique_ptr<KingMoves>, max_pieces> king_moves_;
    std::vector<std::unique_ptr<Table>> tables_{std::size_t{material_ids} * material_ids};
};

}  // namespace crownhead::endgame
