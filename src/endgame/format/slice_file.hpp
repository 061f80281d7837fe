#pragma once

#include <cassert>
#include <memory>
#include <string>
#include <string_view>

#include "file_snapshot.hpp"
#include "run_code.hpp"
#include "side_index.hpp"

// The files of a slice. docs/formats.md gives the layout.
namespace crownhead::endgame {

enum class FileKind : std::uint8_t { outcomes, distances };
inline constexpr std::array file_kinds = {FileKind::outcomes, FileKind::distances};

/// Which file is meant.
struct FileId {
    FileId(const Variant& variant, const Slice& of, FileKind which);

    /// "english-2m1k-0m2k.wld"
    std::string name() const;
    std::string path_in(const std::string& folder) const;

    /// The variant's name, with the board's size when that is not the usual one, and the letter of
    /// each house rule.
    std::string game;
    Slice slice;
    FileKind kind;
};

/// Reads a file in three steps: its header, `check` and `prepare`. Each throws an Error that says
/// what is wrong with the file, without naming it. What is done to the file after the check has no
/// effect.
class SliceFile {
public:
    SliceFile(const FileId& id, const std::string& folder);
    /// Reads the file at the start of `bytes`, and advances them past it.
    SliceFile(const FileId& id, std::string_view* bytes);

    const SliceSummary& summary() const { return summary_; }
    std::size_t size() const { return size_; }
    /// The whole file, once it is checked.
    std::string_view bytes() const { return bytes_; }
    bool is_mapped() const { return file_ && file_->is_mapped(); }

    /// Continues the checksum for well under a millisecond. Returns true once it is complete.
    bool check_some();
    void check();
    /// Checks a file from a folder, if need be. `indexes` must have the slice, and outlive this.
    void prepare(const Indexes& indexes);

    struct Address {
        int turn;
        UnitBands bands;
        std::uint32_t cell;
    };

    Address address_of(int turn, const Geometry& geometry, Army first, Army second) const {
        assert(sides_[0] != nullptr && turn < summary_.slice.turns());
        const Place across = sides_[0]->place(geometry, first);
        const Place down = sides_[1]->place(geometry, second);
        return {turn, {across.band, down.band}, down.lane * row_length(across.band) + across.lane};
    }

    /// The value of a position, or anything if the file leaves that position out.
    std::uint32_t value(const Address& address) const {
        const Unit unit = unit_at(address.turn, address.bands);
        std::uint32_t found = unit.only_value;
        if (unit.block_shift != 0) {
            auto ahead = static_cast<std::int32_t>(address.cell & ((1U << unit.block_shift) - 1));
            read_block(address.turn, unit, address.cell >> unit.block_shift,
                       [&](std::uint32_t value, int length) {
                           found = value;
                           return (ahead -= length) >= 0;
                       });
        }
        return found;
    }

    /// Whether `value` needs nothing from the disk. If it does, the system starts to read that.
    bool has_in_memory(const Address& address) const;

    /// The cells in a row of any unit of this band of the first side.
    std::uint32_t row_length(std::uint32_t band) const {
        return sides_[0]->bands()[band].words() * 64;
    }
    /// Every cell of a unit.
    std::vector<std::uint8_t> values(int turn, UnitBands bands) const;
    Cells outcomes(int turn, UnitBands bands) const;

private:
    struct Unit {
        std::uint64_t offset;
        int block_shift;
        std::uint8_t only_value;
    };

    template <class T>
    T load(std::size_t offset) const {
        T value;
        std::memcpy(&value, bytes_.data() + offset, sizeof(T));
        return value;
    }

    std::size_t directory_entry(int turn, UnitBands bands) const {
        return directories_[turn] +
               (std::size_t{bands[0]} * bands_across_ + bands[1]) * sizeof(Word);
    }

    Unit unit_at(int turn, UnitBands bands) const {
        const auto word = load<Word>(directory_entry(turn, bands));
        return {word >> 16, static_cast<int>(word >> 8 & 0xff), static_cast<std::uint8_t>(word)};
    }

    template <class Visit>
    void read_block(int turn, const Unit& unit, std::size_t block, Visit visit) const {
        const auto bits = load<std::array<std::uint32_t, 2>>(unit.offset + block * 4);
        const std::uint64_t last_bit = (bytes_.size() - sizeof(Word) - unit.offset) * 8;
        readers_[turn].read(bytes_.data() + unit.offset, bits[0],
                            std::min<std::uint64_t>(bits[1], last_bit), visit);
    }

    std::size_t cell_count(UnitBands bands) const {
        return std::size_t{row_length(bands[0])} * sides_[1]->bands()[bands[1]].size;
    }

    void read_header(const FileId& id, std::size_t available);
    void check_directory(int turn) const;
    template <class Visit>
    void read_unit(int turn, UnitBands bands, Visit visit) const;

    std::unique_ptr<FileSnapshot> file_;
    /// As it was when the file was opened.
    std::string header_;
    /// Of a file from a folder, only the part that has been checked is there.
    std::string_view bytes_;
    std::size_t size_ = 0;
    SliceSummary summary_;
    std::size_t checked_ = 0;
    std::uint64_t sum_ = 0;

    std::array<const SideIndex*, 2> sides_{};
    std::size_t bands_across_ = 0;
    std::array<std::size_t, 2> directories_{};
    std::array<TokenReader, 2> readers_;
};

}  // namespace crownhead::endgame
