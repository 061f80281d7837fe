#include "memory_need.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "../format/file_encoder.hpp"
#include "crownhead/base/error.hpp"
#include "dependencies.hpp"
#include "unit.hpp"

namespace crownhead::endgame {
namespace {

/// For the program itself, its indexes and what the allocator keeps.
constexpr std::uint64_t overhead = 32 << 20;
/// For each army of a unit: its lists, and its share of the jump tree.
constexpr std::uint64_t bytes_per_army = 64;
constexpr std::uint64_t bytes_per_tree_lane = 8192;
constexpr std::uint64_t most_tree_lanes = 5120;
/// The files that are being read or written are at most this much smaller than their tables.
constexpr std::uint64_t least_compression = 8;

std::uint64_t widest_band(const SideIndex& index) {
    return std::max_element(index.bands().begin(), index.bands().end(),
                            [](const Band& a, const Band& b) { return a.size < b.size; })
        ->size;
}

/// A matrix has rows of whole vectors, both ways round.
std::uint64_t padded(std::uint64_t lanes) { return vectors_for(lanes) * vector_bits; }

std::uint64_t largest_unit(Workspace& workspace, TableId id) {
    const std::uint64_t rows = widest_band(workspace.add_index(id.mover));
    const std::uint64_t lanes = widest_band(workspace.add_index(id.waiter));
    return (rows * padded(lanes) + lanes * padded(rows)) / 2;
}

std::uint64_t table_bytes(Workspace& workspace, TableId id, Waves waves) {
    return Table::bytes_for(workspace.add_index(id.mover), workspace.add_index(id.waiter), waves);
}

/// This comes before any index is made, which could take long.
void require_fits_format(const Workspace& workspace, const Slice& slice) {
    std::uint64_t cells = 1;
    for (const Material side : slice.sides) {
        const std::uint64_t states = choose(count_bits(workspace.geometry().squares), side.kings) *
                                     run_states(workspace.variant().rules, side);
        // On an orthogonal board, a band has the men on every file.
        const auto files = static_cast<std::uint64_t>(
            workspace.geometry().is_orthogonal ? std::pow(workspace.geometry().rows, side.men) : 1);
        cells *=
            states * files <= KingMoves::most_states ? states * files + 63 : std::uint64_t{1} << 31;
    }
    if (cells >= std::uint64_t{1} << 31) {
        throw Error(fmt::format("{} has too many placements of its pieces for a database of {}",
                                slice.name(), workspace.variant().title));
    }
}

}  // namespace

MemoryNeed::MemoryNeed(Workspace& workspace, const Slice& slice, bool with_distances) {
    require_fits_format(workspace, slice);
    const Rules& rules = workspace.variant().rules;
    std::uint64_t whole = 0;
    for (const TableId id : own_tables(slice)) {
        whole += table_bytes(workspace, id, Waves::all);
        shared += table_bytes(workspace, id, Waves::two);
    }
    std::uint64_t loaded_unit = 0;
    for (const TableId id : crowning_tables(rules, slice)) {
        shared += table_bytes(workspace, id, Waves::one);
        loaded_unit = std::max(loaded_unit, largest_unit(workspace, id));
    }
    for (const TableId id : capture_tables(rules, slice)) {
        shared += table_bytes(workspace, id, Waves::all);
    }
    tokens = std::clamp<std::uint64_t>(whole / 16, 4 << 20, TokenStore::usual_memory);
    shared += overhead + 2 * tokens + whole / least_compression;

    const std::uint64_t unit = largest_unit(workspace, {slice.sides[0], slice.sides[1]});
    each_thread = static_cast<std::uint64_t>(
        static_cast<double>(unit) * UnitSolver::bytes_per_cell(with_distances) +
        static_cast<double>(loaded_unit) * UnitLoader::bytes_per_cell);
    for (const Material side : slice.sides) {
        const SideIndex& index = workspace.indexes()[side];
        const std::uint64_t lanes = widest_band(index);
        shared += KingMoves::bytes_for(workspace.geometry(), index) + lanes * sizeof(Army);
        each_thread +=
            2 * lanes * bytes_per_army + std::min(lanes, most_tree_lanes) * bytes_per_tree_lane;
        useful_threads *= static_cast<int>(std::min<std::size_t>(index.bands().size(), 1024));
    }
}

}  // namespace crownhead::endgame
