#include "unit.hpp"

#include <algorithm>
#include <cassert>

namespace crownhead::endgame {
namespace {

[[gnu::flatten]] std::uint64_t count_set(const BitMatrix* matrix) {
    std::uint64_t count = 0;
    const BitMatrix::Cell* cells = matrix->strip(0);
    for (std::size_t i = 0; i < matrix->rows() * matrix->strips(); ++i) {
        for (std::size_t word = 0; word < vector_words; ++word) {
            count += count_bits(cells[i].bits[word]);
        }
    }
    return count;
}

std::uint64_t count(const BitMatrix& matrix) {
    return with_best_cpu([&]<class Cpu>(Cpu) { return Cpu::template call<count_set>(&matrix); });
}

}  // namespace

void Armies::reset(const Workspace& workspace, Material of, std::uint32_t band_number) {
    const SideIndex& index = workspace.indexes()[of];
    const std::vector<Bits64>& king_sets = workspace.king_moves(of.kings).sets;
    const std::uint32_t count = index.bands()[band_number].size;
    material = of;
    band = band_number;
    first = index.bands()[band].first;
    words = vectors_for(count) * vector_words;
    list.resize(count);
    king_ranks.resize(count);
    sound.assign(words, 0);
    const int last_bit = workspace.geometry().last_bit;
    holders.assign((last_bit + 1) * words, 0);
    for (std::uint32_t lane = 0; lane < count;) {
        const Bits64 men = index.men(first + lane);
        for (std::uint32_t rank = 0; rank < king_sets.size(); ++rank, ++lane) {
            list[lane] = {men, king_sets[rank]};
            king_ranks[lane] = rank;
            sound[lane / 64] |= Word{(men & king_sets[rank]) == 0} << lane % 64;
            for (Bits64 rest = list[lane].all(); rest != 0;) {
                holders[(last_bit - take_bit(rest)) * words + lane / 64] |= Word{1} << lane % 64;
            }
        }
    }
}

void Plane::reset(std::size_t rows, std::size_t lanes) {
    own.reset(rows, lanes);
    mirror.reset(lanes, rows);
    stale.assign(own.strips() * own.tiles_per_strip(), 1);
    changed.assign(mirror.strips() * mirror.tiles_per_strip(), 0);
}

void UnitSolver::open(const Slice& slice, UnitBands bands, Conversions which) {
    for (int turn = 0; turn < 2; ++turn) {
        armies_[turn].reset(workspace_, slice.sides[turn], bands[turn]);
    }
    for (int turn = 0; turn < 2; ++turn) {
        Half& half = halves_[turn];
        half.mover = &armies_[turn];
        half.waiter = &armies_[1 - turn];
        half.lost.reset(half.mover->size(), half.waiter->size());
        half.unwon.reset(half.mover->size(), half.waiter->size());
        for (BitMatrix* matrix : {&half.quiet, &half.pending, &half.may_lose}) {
            matrix->reset(half.mover->size(), half.waiter->size());
        }
        half.stuck.clear();
    }
    for (int turn = 0; turn < 2; ++turn) {
        // Before the first ply nothing is won, and the same placements are possible in both halves.
        apply_conversions(workspace_, workspace_.table(slice, 1 - turn), which, halves_[turn],
                          halves_[1 - turn].unwon.mirror);
    }
}

void UnitSolver::solve(UnitBands bands, bool with_distances, SliceSummary& summary) {
    open(summary.slice, bands, Conversions::all);
    const std::uint64_t placements = count(halves_[0].unwon.mirror);
    const std::size_t row_length = (armies_[0].size() + 63) / 64 * 64;
    for (int turn = 0; turn < 2; ++turn) {
        distances_[turn].resize(with_distances ? row_length * armies_[1].size() : 0);
        halves_[turn].distances = with_distances ? distances_[turn].data() : nullptr;
        halves_[turn].row_step = turn == 0 ? 1 : row_length;
        halves_[turn].lane_step = turn == 0 ? row_length : 1;
    }
    summary.longest = std::max(summary.longest, play_kings(workspace_, halves_));
    for (int turn = 0; turn < 2; ++turn) {
        store(summary.slice, turn);
        const std::uint64_t lost = count(halves_[turn].lost.own);
        const std::uint64_t unwon = count(halves_[turn].unwon.own);
        assert(lost <= unwon && unwon <= placements);
        Tally& tally = summary.tallies[turn];
        tally = {tally[0] + lost, tally[1] + unwon - lost, tally[2] + placements - unwon};
    }
}

void UnitSolver::store(const Slice& slice, int turn) const {
    const Half& half = halves_[turn];
    const Table& table = workspace_.table(slice, turn);
    const std::size_t words = (half.mover->size() + 63) / 64;
    for (std::uint32_t row = 0; row < half.waiter->size(); ++row) {
        const TableRow target = table.row(half.mover->band, half.waiter->first + row);
        for (std::size_t i = 0; i < words; ++i) {
            target.write(i, half.lost.mirror.word(row, i), half.unwon.mirror.word(row, i));
        }
    }
}

void UnitSolver::flatten(const BitMatrix& matrix, std::vector<Word>& words) const {
    const std::size_t length = (armies_[0].size() + 63) / 64;
    words.resize(length * matrix.rows());
    Word* next = words.data();
    for (std::size_t row = 0; row < matrix.rows(); ++row) {
        for (std::size_t i = 0; i < length; ++i) {
            *next++ = matrix.word(row, i);
        }
    }
}

void UnitSolver::flatten_own(const BitMatrix& matrix, int turn, std::vector<Word>& words) {
    if (turn == 0) {
        spare_.reset(armies_[1].size(), armies_[0].size());
        with_best_cpu(
            [&]<class Cpu>(Cpu) { Cpu::template call<&BitMatrix::transpose>(&matrix, &spare_); });
    }
    flatten(turn == 0 ? spare_ : matrix, words);
}

void UnitSolver::flatten_results(int turn) {
    const Half& half = halves_[turn];
    flatten(turn == 0 ? half.lost.mirror : half.lost.own, cells_.lost);
    flatten(turn == 0 ? half.unwon.mirror : half.unwon.own, cells_.unwon);
}

Tokens UnitSolver::outcome_tokens(int turn) {
    flatten_results(turn);
    flatten_own(halves_[turn].quiet, turn, wanted_);
    return encoder_.outcomes(wanted_, cells_);
}

Tokens UnitSolver::distance_tokens(int turn) {
    flatten_results(turn);
    flatten_own(halves_[turn].pending, turn, wanted_);
    for (std::size_t i = 0; i < wanted_.size(); ++i) {
        wanted_[i] &= ~cells_.unwon[i];
    }
    return encoder_.distances(wanted_, distances_[turn]);
}

void UnitSolver::restore(const Slice& slice, UnitBands bands, const std::array<Cells, 2>& stored) {
    open(slice, bands, Conversions::captures_only);
    const std::size_t length = (armies_[0].size() + 63) / 64;
    for (int turn = 0; turn < slice.turns(); ++turn) {
        Half& half = halves_[turn];
        flatten_own(half.quiet, turn, wanted_);
        const auto fill = [&](Plane& plane, const std::vector<Word>& words) {
            if (turn == 0) {
                update_mirror(plane);
            }
            BitMatrix& matrix = turn == 0 ? plane.mirror : plane.own;
            for (std::size_t row = 0, at = 0; row < matrix.rows(); ++row) {
                for (std::size_t i = 0; i < length; ++i, ++at) {
                    matrix.set_word(
                        row, i, (matrix.word(row, i) & ~wanted_[at]) | (words[at] & wanted_[at]));
                }
            }
            update_mirror(plane);
        };
        fill(half.lost, stored[turn].lost);
        fill(half.unwon, stored[turn].unwon);
        store(slice, turn);
    }
}

}  // namespace crownhead::endgame
