#pragma once

#include "../solver/armies.hpp"
#include "../solver/king_moves.hpp"
#include "plan.hpp"

namespace crownhead::endgame {

/// One band of one side.
struct CornerBand {
    Material material;
    std::uint32_t number;
    std::uint32_t size;
    int progress;
    Roles roles;
};

/// By side.
using CornerUnit = std::array<const CornerBand*, 2>;

inline bool has_half(Layer layer, const CornerUnit& unit, int mover) {
    return ((unit[0]->roles & unit[1]->roles).halves[mover] & layer.bit()) != 0;
}

/// A king's moves with the same number for each state, so that no loop over them is mispredicted.
struct EvenMoves {
    std::size_t width = 0;
    std::vector<std::uint32_t> targets;
};

/// The results of a corner. A table has one bit for each position, which is set where the side to
/// move fails, and clear where the position is impossible.
class CornerTables {
public:
    CornerTables(const CornerPlan& plan, const Corner::Allocate& allocate);

    struct Kings {
        std::vector<Army> states;
        KingMoves moves;
        EvenMoves even;
    };

    const CornerPlan& plan() const { return plan_; }
    const Geometry& geometry() const { return indexes_[0].geometry(); }
    const Indexes& indexes(int side) const { return indexes_[side]; }
    /// Those of the databases, for the layers that are loaded.
    const Indexes& file_indexes() const { return file_indexes_; }
    const Kings& kings(Material material) const { return *kings_[material.id()]; }
    /// Those that take part in a layer, most advanced first.
    std::vector<const CornerBand*> bands(int side, Layer layer) const;
    /// Null for men that the plan leaves out.
    const CornerBand* band_at(int side, Material material, Place place) const;
    void list_armies(int side, const CornerBand& band, Armies& armies) const;

    /// A unit that the plan leaves out reads as the prover's failure.
    TableBand band(int mover, TableId id, std::uint32_t number) const {
        const Rows& rows = rows_[mover][id.key()];
        return {&rows.first_rows[number * rows.waiter_bands]};
    }

private:
    struct Rows {
        std::size_t waiter_bands = 0;
        std::vector<TableRow> first_rows;
    };

    void add_side(int side);
    void add_material(int side, Material material);
    template <class Visit>
    void for_each_half(Visit visit);

    const CornerPlan& plan_;
    std::array<Indexes, 2> indexes_;
    Indexes file_indexes_;
    std::array<std::vector<Material>, 2> materials_;
    std::array<std::array<std::vector<CornerBand>, material_ids>, 2> bands_;
    std::array<std::unique_ptr<Kings>, material_ids> kings_;
    /// By the side to move, and by table.
    std::array<std::vector<Rows>, 2> rows_;
    /// By the side to move: a row of a unit that is left out.
    std::array<std::vector<std::uint8_t>, 2> left_out_;
};

}  // namespace crownhead::endgame
