#include "workspace.hpp"

namespace crownhead::endgame {
namespace {

/// A lone man's bands are a few lanes wide, and would waste most of a word.
std::size_t plane_length(const Band& band) {
    return band.size <= 8 ? 1 : band.words() * sizeof(Word);
}

std::size_t table_size(const SideIndex& mover, const SideIndex& waiter) {
    std::size_t row = 0;
    for (const Band& band : mover.bands()) {
        row += 2 * plane_length(band);
    }
    return row * waiter.size();
}

}  // namespace

Table::Table(const SideIndex& mover, const SideIndex& waiter) : memory_(table_size(mover, waiter)) {
    auto* next = static_cast<std::uint8_t*>(memory_.data());
    for (const Band& band : mover.bands()) {
        first_rows_.push_back({next, plane_length(band)});
        next += 2 * plane_length(band) * waiter.size();
    }
}

KingMoves::KingMoves(const Geometry& geometry, int kings)
    : sets(Geometry::sets(geometry.squares, kings)), starts{0} {
    const bool flying = geometry.rules.flying_kings;
    for (const Bits64 set : sets) {
        for (Bits64 rest = set; rest != 0;) {
            const Bits64 from = Bits64{1} << take_bit(rest);
            for (const int step : geometry.steps) {
                Bits64 over = 0;
                for (Bits64 to = from; (to = shifted(to, step) & geometry.squares & ~set) != 0;) {
                    targets.push_back(geometry.rank(set ^ from ^ to));
                    if (!flying) {
                        break;
                    }
                    passed.push_back(over);
                    over |= to;
                }
            }
        }
        starts.push_back(static_cast<std::uint32_t>(targets.size()));
    }
}

void Workspace::add(const Slice& slice) {
    indexes_.add(slice);
    for (int turn = 0; turn < 2; ++turn) {
        const Material mover = slice.sides[turn];
        // A capture that crowns and takes the last piece needs this index, but no table.
        if (mover.men > 0) {
            indexes_.add(mover.crowned());
        }
        if (!king_moves_[mover.kings]) {
            king_moves_[mover.kings] = std::make_unique<KingMoves>(geometry(), mover.kings);
        }
        tables_[key(slice, turn)] =
            std::make_unique<Table>(indexes_[mover], indexes_[slice.sides[1 - turn]]);
    }
}

}  // namespace crownhead::endgame
