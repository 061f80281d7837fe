#include "../format/slice_file.hpp"
#include "half.hpp"

namespace crownhead::endgame {
namespace {

/// The armies of one formation.
struct Stretch {
    /// In the corner's band.
    std::uint32_t lane;
    std::uint32_t file_lane;
    std::uint32_t size;
};

/// A band's formations, by the file's band that has them.
std::map<std::uint32_t, std::vector<Stretch>> stretches_of(const Indexes& indexes,
                                                           const Armies& armies) {
    const SideIndex& index = indexes[armies.material];
    std::map<std::uint32_t, std::vector<Stretch>> stretches;
    for (std::uint32_t lane = 0; lane < armies.size(); lane += index.king_state_count()) {
        const Place place = index.place(indexes.geometry(), {armies.list[lane].men, 0});
        stretches[place.band].push_back({lane, place.lane, index.king_state_count()});
    }
    return stretches;
}

void copy_bits(const Word* from, const Stretch& stretch, const LineMatrix& matrix,
               std::size_t row) {
    for (std::size_t done = 0; done < stretch.size;) {
        const std::size_t source = stretch.file_lane + done;
        const std::size_t lane = stretch.lane + done;
        const std::size_t count = std::min({stretch.size - done, 64 - source % 64, 64 - lane % 64});
        const Word bits = from[source / 64] >> source % 64 & ~Word{0} >> (64 - count);
        matrix.strip(lane / line_bits)[row].bits[lane / 64 % line_words] |= bits << lane % 64;
        done += count;
    }
}

/// `unit` has rows of `length` words.
void copy_rows(const std::vector<Word>& unit, std::size_t length, const std::vector<Stretch>& rows,
               const std::vector<Stretch>& lanes, const LineMatrix& matrix) {
    for (const Stretch& stretch : rows) {
        for (std::uint32_t i = 0; i < stretch.size; ++i) {
            for (const Stretch& part : lanes) {
                copy_bits(&unit[(stretch.file_lane + i) * length], part, matrix, stretch.lane + i);
            }
        }
    }
}

template <class Cpu>
[[gnu::flatten]] void transpose_matrix(const LineMatrix* from, const LineMatrix* to) {
    Tile tile{};
    for (std::size_t strip = 0; strip < from->strips(); ++strip) {
        for (std::size_t top = 0; top < from->rows(); top += line_bits) {
            const std::size_t height = std::min(line_bits, from->rows() - top);
            std::copy_n(from->strip(strip) + top, height, tile.begin());
            BitLine* target = to->strip(top / line_bits) + strip * line_bits;
            take_transposed<Cpu>(
                tile, height, to->rows() - strip * line_bits,
                [&](std::size_t row, const LineBits& bits) { target[row].bits = bits; });
        }
    }
}

}  // namespace

bool load_half(const CornerTables& tables, CornerHalf& half) {
    const Indexes& file_indexes = tables.file_indexes();
    const Armies& waiter = half.waiter->armies;
    const Slice slice = Slice::of(half.mover->material, waiter.material);
    const SliceFile* file = tables.plan().database->outcome_file(slice);
    if (file == nullptr) {
        return false;
    }
    // The rows of a file are the armies of the slice's second side.
    const int turn = slice.turn_of(half.mover->material);
    const LineMatrix& matrix = turn == 0 ? half.fails : half.open;
    std::fill_n(matrix.strip(0), matrix.rows() * matrix.strips(), BitLine{});
    const auto rows = stretches_of(file_indexes, turn == 0 ? waiter : *half.mover);
    for (const auto& [across, lanes] :
         stretches_of(file_indexes, turn == 0 ? *half.mover : waiter)) {
        const std::size_t length = file->row_length(across) / 64;
        for (const auto& [down, stretches] : rows) {
            const Cells cells = file->outcomes(turn, {across, down});
            const auto& fails =
                is_attacker(tables.plan().goal, half.side) ? cells.unwon : cells.lost;
            copy_rows(fails, length, stretches, lanes, matrix);
        }
    }
    if (turn == 0) {
        with_widest_cpu([&]<class Cpu>(Cpu) {
            Cpu::template call<transpose_matrix<Cpu>>(&half.fails, &half.open);
        });
    }
    return true;
}

}  // namespace crownhead::endgame
