#include "unit_worker.hpp"

namespace crownhead::endgame {

int UnitWorker::solve(const CornerUnit& unit, int most_rounds) {
    const QuietPositions quiet = quiet_positions(tables_.plan(), layer_, unit);
    for (int side = 0; side < 2; ++side) {
        if (has_half(layer_, unit, side)) {
            start(side, unit, quiet);
        }
    }
    if (quiet != QuietPositions::solved) {
        return 0;
    }
    const int attacker = is_attacker(tables_.plan().goal, 0) ? 0 : 1;
    return play_rounds(tables_, halves_[attacker], halves_[1 - attacker], most_rounds);
}

std::uint64_t UnitWorker::store(const CornerUnit& unit) const {
    std::uint64_t positions = 0;
    for (int side = 0; side < 2; ++side) {
        if (has_half(layer_, unit, side)) {
            store(halves_[side]);
            positions += std::uint64_t{unit[0]->size} * unit[1]->size;
        }
    }
    return positions;
}

Victims& UnitWorker::victims(int side, const CornerUnit& unit) {
    const CornerBand& band = *unit[side];
    const std::pair key(&band, side == row_side_ ? 0 : unit[1 - side]->material.id());
    auto& kept = kept_[side];
    if (!kept.contains(key)) {
        kept_armies_[side] += band.size;
        if (side == row_side_ || kept_armies_[side] > most_kept_armies) {
            kept.clear();
            kept_armies_[side] = band.size;
        }
        tables_.list_armies(side, band, kept[key].armies);
    }
    return kept[key];
}

void UnitWorker::start(int side, const CornerUnit& unit, QuietPositions quiet) {
    CornerHalf& half = halves_[side];
    half.side = side;
    half.mover = &victims(side, unit).armies;
    half.waiter = &victims(1 - side, unit);
    half.open.resize(unit[side]->size, unit[1 - side]->size);
    half.fails.resize(unit[1 - side]->size, unit[side]->size);
    if (quiet == QuietPositions::given && !load_half(tables_, half)) {
        quiet = QuietPositions::left_out;
    }
    start_half(tables_, quiet, half);
}

void UnitWorker::store(const CornerHalf& half) const {
    const Armies& waiter = half.waiter->armies;
    const TableRow first =
        tables_.band(half.side, {half.mover->material, waiter.material}, half.mover->band)
            .row({waiter.band, 0});
    const std::size_t whole = first.stride / sizeof(BitLine);
    for (std::size_t row = 0; row < waiter.size(); ++row) {
        std::uint8_t* target = first.bytes + row * first.stride;
        for (std::size_t strip = 0; strip < whole; ++strip, target += sizeof(BitLine)) {
            std::memcpy(target, half.fails.strip(strip) + row, sizeof(BitLine));
        }
        if (whole < half.fails.strips()) {
            std::memcpy(target, half.fails.strip(whole) + row, first.stride % sizeof(BitLine));
        }
    }
}

}  // namespace crownhead::endgame
