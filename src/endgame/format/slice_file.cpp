#include "slice_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <utility>

#include "crownhead/base/checksum.hpp"
#include "crownhead/base/error.hpp"
#include "crownhead/rules/house_rules.hpp"
#include "file_header.hpp"

namespace crownhead::endgame {
namespace {

void require_sound(bool condition) {
    if (!condition) {
        throw Error("its contents make no sense");
    }
}

/// Turns marks where the value changes into the values, which start as zeros.
void apply_changes(std::vector<Word>& words) {
    Word before = 0;
    for (Word& word : words) {
        for (int shift = 1; shift < 64; shift *= 2) {
            word ^= word << shift;
        }
        word ^= before;
        before = mask_if<Word>(has_bit(word, 63));
    }
}

}  // namespace

FileId::FileId(const Variant& variant, const Slice& of, FileKind which)
    : game(variant.name), slice(of), kind(which) {
    if (usual_variant(variant.name).board != variant.board) {
        game += fmt::format("-{0}x{0}", variant.board.size());
    }
    for (const HouseRule& rule : house_rules_of(variant)) {
        game += fmt::format("+{}", rule.letter);
    }
}

std::string FileId::name() const {
    return fmt::format("{}-{}.{}", game, slice.name(), kind == FileKind::outcomes ? "wld" : "dtc");
}

std::string FileId::path_in(const std::string& folder) const {
    return (std::filesystem::path(folder) / name()).string();
}

SliceFile::SliceFile(const FileId& id, const std::string& folder)
    : file_(std::make_unique<FileSnapshot>(id.path_in(folder))),
      header_(file_->peek(sizeof(Header))) {
    read_header(id, file_->size());
    if (size_ != file_->size()) {
        throw Error("it is longer than it should be");
    }
}

SliceFile::SliceFile(const FileId& id, std::string_view* bytes)
    : header_(bytes->substr(0, sizeof(Header))) {
    read_header(id, bytes->size());
    bytes_ = bytes->substr(0, size_);
    bytes->remove_prefix(size_);
}

void SliceFile::read_header(const FileId& id, std::size_t available) {
    if (!magic.starts_with(header_.substr(0, magic.size()))) {
        throw Error("it is not a Crownhead endgame database");
    }
    if (header_.size() < sizeof(Header)) {
        throw Error("it is cut short");
    }
    Header header{};
    std::memcpy(&header, header_.data(), sizeof(header));
    const Header expected = header_for(id);
    if (header.version != format_version) {
        throw Error(fmt::format("it has format {}, and this program reads format {}",
                                header.version, format_version));
    }
    if (header.game != expected.game) {
        throw Error("it belongs to another variant");
    }
    if (header.material != expected.material || header.kind != expected.kind) {
        throw Error("it holds another part of the databases than its name says");
    }
    if (available < header.size) {
        throw Error("it is cut short");
    }
    require_sound(header.size >= sizeof(Header) + sizeof(Word));
    size_ = static_cast<std::size_t>(header.size);
    summary_ = {id.slice, header.tallies, static_cast<int>(header.longest)};
    checked_ = checksum_start;
}

bool SliceFile::check_some() {
    if (checked_ < size_) {
        if (file_) {
            bytes_ = file_->load_until(checked_ + checksum_part);
        }
        if (!bytes_.starts_with(header_)) {
            throw Error("it was changed while in use");
        }
        sum_ = checksum(bytes_.substr(checked_, checksum_part), sum_);
        checked_ += checksum_part;
    }
    if (checked_ >= size_ && sum_ != load<Header>(0).checksum) {
        throw Error("its checksum is wrong");
    }
    return checked_ >= size_;
}

void SliceFile::check() {
    while (!check_some()) {
    }
}

void SliceFile::prepare(const Indexes& indexes) {
    if (file_) {
        check();
    }
    const Slice& slice = summary_.slice;
    sides_ = {&indexes[slice.sides[0]], &indexes[slice.sides[1]]};
    bands_across_ = sides_[1]->bands().size();
    std::size_t at = sizeof(Header);
    for (int turn = 0; turn < slice.turns(); ++turn) {
        const std::size_t count = load<Header>(0).code_entries[turn];
        require_sound(at + count * sizeof(Code::Entry) <= bytes_.size());
        std::vector<Code::Entry> entries(count);
        for (Code::Entry& entry : entries) {
            entry = load<Code::Entry>(at);
            require_sound(entry.bits >= 1 && entry.bits <= Code::max_bits);
            at += sizeof(entry);
        }
        readers_[turn] = TokenReader(entries);
    }
    for (int turn = 0; turn < slice.turns(); ++turn) {
        directories_[turn] = at;
        at += sides_[0]->bands().size() * bands_across_ * sizeof(Word);
        require_sound(at <= bytes_.size());
        check_directory(turn);
    }
}

/// Keeps every later read inside the file, even if its checksum was made to fit.
void SliceFile::check_directory(int turn) const {
    for (UnitBands bands{}; bands[0] < sides_[0]->bands().size(); ++bands[0]) {
        for (bands[1] = 0; bands[1] < bands_across_; ++bands[1]) {
            if (const Unit unit = unit_at(turn, bands); unit.block_shift != 0) {
                require_sound(unit.block_shift <= max_block_shift);
                const std::size_t offsets = ((cell_count(bands) - 1) >> unit.block_shift) + 2;
                require_sound(unit.offset + offsets * 4 + sizeof(Word) <= bytes_.size());
            }
        }
    }
}

bool SliceFile::has_in_memory(const Address& address) const {
    if (!is_mapped()) {
        return true;
    }
    const auto has = [&](std::size_t at, std::size_t count) {
        return prefetch_mapped(bytes_.substr(std::min(at, size_), count));
    };
    if (!has(directory_entry(address.turn, address.bands), sizeof(Word))) {
        return false;
    }
    const Unit unit = unit_at(address.turn, address.bands);
    if (unit.block_shift == 0) {
        return true;
    }
    const std::size_t offsets = unit.offset + std::size_t{address.cell >> unit.block_shift} * 4;
    if (!has(offsets, sizeof(Word))) {
        return false;
    }
    const auto [begin, end] = load<std::array<std::uint32_t, 2>>(offsets);
    return has(unit.offset + begin / 8, (end - begin) / 8 + 2 * sizeof(Word));
}

/// Calls `visit(value, begin, end)` for runs of cells.
template <class Visit>
void SliceFile::read_unit(int turn, UnitBands bands, Visit visit) const {
    const Unit unit = unit_at(turn, bands);
    const std::size_t cells = cell_count(bands);
    if (unit.block_shift == 0) {
        visit(unit.only_value, 0, cells);
        return;
    }
    for (std::size_t block = 0; block << unit.block_shift < cells; ++block) {
        std::size_t at = block << unit.block_shift;
        const std::size_t end = std::min((block + 1) << unit.block_shift, cells);
        read_block(turn, unit, block, [&](std::uint32_t value, std::size_t length) {
            const std::size_t begin = std::exchange(at, std::min(at + length, end));
            visit(value, begin, at);
            return at < end;
        });
    }
}

std::vector<std::uint8_t> SliceFile::values(int turn, UnitBands bands) const {
    std::vector<std::uint8_t> cells(cell_count(bands));
    read_unit(turn, bands, [&](std::uint32_t value, std::size_t begin, std::size_t end) {
        std::memset(&cells[begin], static_cast<int>(value), end - begin);
    });
    return cells;
}

Cells SliceFile::outcomes(int turn, UnitBands bands) const {
    const std::size_t words = cell_count(bands) / 64;
    Cells cells{std::vector<Word>(words), std::vector<Word>(words)};
    Word lost = 0;
    Word unwon = 0;
    read_unit(turn, bands, [&](std::uint32_t value, std::size_t begin, std::size_t /*end*/) {
        const auto mark = [&](std::vector<Word>& plane, Word& before, Word now) {
            plane[begin / 64] ^= (std::exchange(before, now) ^ now) << begin % 64;
        };
        mark(cells.lost, lost, Word{value == static_cast<std::uint32_t>(Outcome::loss)});
        mark(cells.unwon, unwon, Word{value != static_cast<std::uint32_t>(Outcome::win)});
    });
    apply_changes(cells.lost);
    apply_changes(cells.unwon);
    return cells;
}

}  // namespace crownhead::endgame
