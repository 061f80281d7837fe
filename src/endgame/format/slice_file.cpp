#include "slice_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "crownhead/base/checksum.hpp"
#include "crownhead/base/error.hpp"
#include "crownhead/base/parallel.hpp"

namespace crownhead::endgame {
namespace {

constexpr std::string_view magic = "CrownheadEndgame";
constexpr std::uint32_t format_version = 1;
/// The checksum is chained over parts of this size, so that a search can spread out the work.
constexpr std::size_t checksum_part = std::size_t{256} * 1024;

struct Header {
    std::array<char, magic.size()> mark;
    std::uint32_t version;
    std::uint32_t kind;
    /// Of all that follows it.
    std::uint64_t checksum;
    std::uint64_t size;
    std::array<char, 32> game;
    std::array<std::uint8_t, 4> material;
    std::uint32_t longest;
    std::array<Tally, 2> tallies;
    /// By turn.
    std::array<std::uint32_t, 2> code_entries;
};
static_assert(sizeof(Header) == 136 && sizeof(Code::Entry) == 4);

constexpr std::size_t checksum_start = offsetof(Header, size);

Header header_for(const FileId& id) {
    Header header{};
    magic.copy(header.mark.data(), header.mark.size());
    header.version = format_version;
    header.kind = static_cast<std::uint32_t>(id.kind);
    id.game.copy(header.game.data(), header.game.size());
    for (std::size_t side = 0; side < 2; ++side) {
        header.material[2 * side] = static_cast<std::uint8_t>(id.slice.sides[side].men);
        header.material[2 * side + 1] = static_cast<std::uint8_t>(id.slice.sides[side].kings);
    }
    return header;
}

/// A search reads many files of outcomes at once, whose decoding tables should all stay in the
/// cache.
int longest_code(FileKind kind) { return kind == FileKind::outcomes ? 8 : Code::max_bits; }

template <class T>
void append(std::string& bytes, const T& value) {
    bytes.append(reinterpret_cast<const char*>(&value), sizeof(T));
}

void require_sound(bool condition) {
    if (!condition) {
        throw Error("its contents make no sense");
    }
}

void set_bits(std::vector<Word>& words, std::size_t begin, std::size_t end) {
    for (std::size_t i = begin / 64; i * 64 < end; ++i) {
        const Word from_begin = i == begin / 64 ? ~Word{0} << begin % 64 : ~Word{0};
        words[i] |= i == end / 64 ? from_begin & ~(~Word{0} << end % 64) : from_begin;
    }
}

}  // namespace

FileId::FileId(const Variant& variant, const Slice& of, FileKind which)
    : game(variant.name), slice(of), kind(which) {
    for (const Variant& usual : all_variants()) {
        if (usual.name == variant.name && usual.board != variant.board) {
            game += fmt::format("-{0}x{0}", variant.board.size());
        }
    }
}

std::string FileId::name() const {
    return fmt::format("{}-{}.{}", game, slice.name(), kind == FileKind::outcomes ? "wld" : "dtc");
}

std::string FileId::path_in(const std::string& folder) const {
    return (std::filesystem::path(folder) / name()).string();
}

std::string encode_file(const FileId& id, const SliceSummary& summary, const SliceTokens& tokens,
                        int threads) {
    const int turns = id.slice.turns();
    const std::size_t units = tokens[0].size();
    std::array<std::vector<Code::Entry>, 2> codes;
    for_each_index(turns, threads, [&](std::size_t turn, int /*thread*/) {
        codes[turn] = Code::design(tokens[turn], longest_code(id.kind));
    });
    const std::array writers = {TokenWriter(codes[0]), TokenWriter(codes[1])};
    std::vector<std::string> parts(turns * units);
    for_each_index(parts.size(), threads, [&](std::size_t i, int /*thread*/) {
        parts[i] = writers[i / units].write(tokens[i / units][i % units]);
    });

    Header header = header_for(id);
    std::string bytes(sizeof(header), '\0');
    for (int turn = 0; turn < turns; ++turn) {
        header.code_entries[turn] = static_cast<std::uint32_t>(codes[turn].size());
        for (const Code::Entry& entry : codes[turn]) {
            append(bytes, entry);
        }
    }
    Word offset = bytes.size() + parts.size() * sizeof(Word);
    for (std::size_t i = 0; i < parts.size(); ++i) {
        const Tokens& unit = tokens[i / units][i % units];
        append(bytes, offset << 16 | static_cast<Word>(unit.block_shift << 8 | unit.only_value));
        offset += parts[i].size();
    }
    bytes.reserve(offset + sizeof(Word));
    for (const std::string& part : parts) {
        bytes += part;
    }
    // The decoder loads whole words.
    append(bytes, Word{0});

    header.size = bytes.size();
    header.longest = summary.longest;
    header.tallies = summary.tallies;
    std::memcpy(bytes.data(), &header, sizeof(header));
    for (std::size_t at = checksum_start; at < bytes.size(); at += checksum_part) {
        header.checksum =
            checksum(std::string_view(bytes).substr(at, checksum_part), header.checksum);
    }
    std::memcpy(bytes.data(), &header, sizeof(header));
    return bytes;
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
    const std::vector<Word> blank(cell_count(bands) / 64);
    Cells cells{blank, blank};
    read_unit(turn, bands, [&](std::uint32_t value, std::size_t begin, std::size_t end) {
        if (value != static_cast<std::uint32_t>(Outcome::win)) {
            set_bits(cells.unwon, begin, end);
        }
        if (value == static_cast<std::uint32_t>(Outcome::loss)) {
            set_bits(cells.lost, begin, end);
        }
    });
    return cells;
}

}  // namespace crownhead::endgame
