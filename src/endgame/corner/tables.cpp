#include "tables.hpp"

#include <algorithm>

namespace crownhead::endgame {
namespace {

EvenMoves even_moves(const Geometry& geometry, const KingMoves& moves, const SideIndex& index) {
    EvenMoves even;
    if (geometry.rules.flying_kings || !moves.is_reversible()) {
        return even;
    }
    even.width = std::size_t{4} * index.material().kings;
    for (std::uint32_t state = 0; state < index.king_state_count(); ++state) {
        const auto steps = moves.from(state);
        if (steps.empty()) {
            return {};
        }
        for (std::size_t i = 0; i < even.width; ++i) {
            even.targets.push_back(steps[std::min(i, steps.size() - 1)].target);
        }
    }
    return even;
}

Layer layer_of(int mover, TableId id) {
    Layer layer{};
    layer.pieces[mover] = id.mover.pieces();
    layer.pieces[1 - mover] = id.waiter.pieces();
    return layer;
}

}  // namespace

CornerTables::CornerTables(const CornerPlan& plan, const Corner::Allocate& allocate)
    : plan_(plan),
      indexes_{Indexes(plan.database->variant()), Indexes(plan.database->variant())},
      file_indexes_(plan.database->variant()) {
    add_side(prover);
    add_side(opponent_side);
    std::size_t widest = corner_band_width;
    for (const auto& kings : kings_) {
        widest = std::max(widest, kings ? kings->states.size() : 0);
    }
    left_out_[prover].assign(widest / 8 + 128, 0xff);
    left_out_[opponent_side].assign(widest / 8 + 128, 0);

    // Rows are read in whole lines, so the last is followed by a spare one.
    std::size_t total = 64;
    for_each_half([&](TableRow& first, std::size_t rows) { total += first.stride * rows; });
    std::uint8_t* next = allocate(total);
    for_each_half([&](TableRow& first, std::size_t rows) {
        first.bytes = std::exchange(next, next + first.stride * rows);
    });
}

void CornerTables::add_side(int side) {
    for (int pieces = 1; pieces <= plan_.layers[0].pieces[side]; ++pieces) {
        for (const Material material : materials_of(pieces)) {
            add_material(side, material);
        }
    }
    for (const Layer layer : plan_.layers) {
        for (const Material material : materials_of(layer.pieces[side])) {
            if ((plan_.loaded & layer.bit()) != 0) {
                file_indexes_.add(material);
            }
        }
    }
    rows_[side].resize(std::size_t{material_ids} * material_ids);
}

void CornerTables::add_material(int side, Material material) {
    std::map<std::pair<int, Roles>, SideIndex::Group, std::greater<>> by_kind;
    for (const auto& [formation, roles] : plan_.formations[side]) {
        if (formation.material() == material) {
            by_kind[{geometry().advance(formation.men), roles}].push_back(formation.men);
        }
    }
    std::vector<SideIndex::Group> groups;
    groups.reserve(by_kind.size());
    for (auto& entry : by_kind) {
        groups.push_back(std::move(entry.second));
    }
    indexes_[side].add(material, groups, corner_band_width);
    materials_[side].push_back(material);

    const SideIndex& index = indexes_[side][material];
    auto& bands = bands_[side][material.id()];
    for (const Band& band : index.bands()) {
        const Formation first{index.men(band.first), material.kings};
        bands.push_back({material, static_cast<std::uint32_t>(bands.size()), band.size,
                         first.progress(geometry()), plan_.formations[side].at(first)});
    }
    if (auto& kings = kings_[material.id()]; !kings) {
        KingMoves moves(geometry(), index);
        EvenMoves even = even_moves(geometry(), moves, index);
        kings = std::make_unique<Kings>(
            Kings{index.list_king_states(geometry()), std::move(moves), std::move(even)});
    }
}

/// Lays each table out afresh, and calls `visit(first row, rows)` for each half that the plan has.
template <class Visit>
void CornerTables::for_each_half(Visit visit) {
    const auto lay_out = [&](int mover, TableId id) {
        const auto& movers = bands_[mover][id.mover.id()];
        const auto& waiters = bands_[1 - mover][id.waiter.id()];
        Rows& rows = rows_[mover][id.key()];
        rows.waiter_bands = waiters.size() + 1;
        rows.first_rows.assign((movers.size() + 1) * rows.waiter_bands,
                               {left_out_[mover].data(), 0, 0});
        for (const CornerBand& across : movers) {
            for (const CornerBand& down : waiters) {
                if (has_half(layer_of(mover, id), {&across, &down}, mover)) {
                    TableRow& first =
                        rows.first_rows[across.number * rows.waiter_bands + down.number];
                    first.stride = (across.size + 63) / 64 * sizeof(Word);
                    visit(first, down.size);
                }
            }
        }
    };
    for (int mover = 0; mover < 2; ++mover) {
        for (const Material own : materials_[mover]) {
            for (const Material other : materials_[1 - mover]) {
                lay_out(mover, {own, other});
            }
        }
    }
}

std::vector<const CornerBand*> CornerTables::bands(int side, Layer layer) const {
    std::vector<const CornerBand*> list;
    for (const Material material : materials_of(layer.pieces[side])) {
        for (const CornerBand& band : bands_[side][material.id()]) {
            if (((band.roles.halves[0] | band.roles.halves[1]) & layer.bit()) != 0) {
                list.push_back(&band);
            }
        }
    }
    std::stable_sort(list.begin(), list.end(),
                     [](const auto* a, const auto* b) { return a->progress > b->progress; });
    return list;
}

const CornerBand* CornerTables::band_at(int side, Material material, Place place) const {
    const auto& bands = bands_[side][material.id()];
    return place.band < bands.size() ? &bands[place.band] : nullptr;
}

void CornerTables::list_armies(int side, const CornerBand& band, Armies& armies) const {
    armies.reset(geometry(), indexes_[side][band.material], kings(band.material).states,
                 band.number, Listed::all);
}

}  // namespace crownhead::endgame
