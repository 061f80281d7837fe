#include "table.hpp"

#include <algorithm>

namespace crownhead::endgame {
namespace {

/// A lone man's bands are a few lanes wide, and would waste most of a word.
std::size_t plane_length(const Band& band) {
    return band.size <= 8 ? 1 : band.words() * sizeof(Word);
}

/// Where each wave starts, by advance, and then the size of the table.
std::vector<std::size_t> wave_offsets(const SideIndex& mover, const SideIndex& waiter,
                                      Waves waves) {
    // Rows are read in whole words, so each wave is followed by a spare one.
    std::vector<std::size_t> sizes(mover.most_advance() + waiter.most_advance() + 1, sizeof(Word));
    for (const Band& across : mover.bands()) {
        for (const Band& down : waiter.bands()) {
            sizes[across.advance + down.advance] += 2 * plane_length(across) * down.size;
        }
    }
    const std::size_t places = waves == Waves::all ? sizes.size() : static_cast<std::size_t>(waves);
    std::vector<std::size_t> offsets(sizes.size() + 1);
    for (std::size_t place = 0; place < places; ++place) {
        std::size_t largest = 0;
        for (std::size_t advance = place; advance < sizes.size(); advance += places) {
            offsets[advance] = offsets.back();
            largest = std::max(largest, sizes[advance]);
        }
        offsets.back() += largest;
    }
    return offsets;
}

}  // namespace

std::vector<UnitBands> units_of_wave(const SideIndex& first, const SideIndex& second, int advance) {
    std::vector<UnitBands> units;
    for (UnitBands bands{}; bands[0] < first.bands().size(); ++bands[0]) {
        for (bands[1] = 0; bands[1] < second.bands().size(); ++bands[1]) {
            if (first.bands()[bands[0]].advance + second.bands()[bands[1]].advance == advance) {
                units.push_back(bands);
            }
        }
    }
    return units;
}

std::size_t Table::bytes_for(const SideIndex& mover, const SideIndex& waiter, Waves waves) {
    return wave_offsets(mover, waiter, waves).back();
}

Table::Table(const SideIndex& mover, const SideIndex& waiter, Waves waves)
    : memory_(bytes_for(mover, waiter, waves)), waiter_bands_(waiter.bands().size()) {
    std::vector<std::size_t> offsets = wave_offsets(mover, waiter, waves);
    for (const Band& across : mover.bands()) {
        for (const Band& down : waiter.bands()) {
            std::size_t& next = offsets[across.advance + down.advance];
            const auto length = static_cast<std::uint32_t>(plane_length(across));
            first_rows_.push_back(
                {static_cast<std::uint8_t*>(memory_.data()) + next, length, 2 * length});
            next += 2 * plane_length(across) * down.size;
        }
    }
}

}  // namespace crownhead::endgame
