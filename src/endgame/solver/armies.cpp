#include "armies.hpp"

#include "bit_matrix.hpp"

namespace crownhead::endgame {

void Armies::reset(const Workspace& workspace, Material of, std::uint32_t band_number,
                   Listed which) {
    if (material != of || band != band_number || listed != which) {
        reset(workspace.geometry(), workspace.indexes()[of], workspace.king_states(of), band_number,
              which);
    }
}

void Armies::reset(const Geometry& geometry, const SideIndex& index,
                   const std::vector<Army>& states, std::uint32_t band_number, Listed which) {
    material = index.material();
    band = band_number;
    listed = which;
    list_armies(geometry, index, states);
    if (geometry.is_orthogonal && listed == Listed::all) {
        list_sideways_steps(geometry, index);
    }

    const int last_bit = geometry.last_bit;
    // The solver of a corner reads two vectors at a time.
    words = (vectors_for(size()) + 1) / 2 * 2 * vector_words;
    sound.assign(words, 0);
    holders.assign((last_bit + 1) * words, 0);
    king_holders = holders;
    for (std::size_t lane = 0; lane < size(); ++lane) {
        const auto mark = [&](std::vector<Word>& sets, Bits64 pieces) {
            while (pieces != 0) {
                sets[(last_bit - take_bit(pieces)) * words + lane / 64] |= Word{1} << lane % 64;
            }
        };
        sound[lane / 64] |= Word{list[lane].is_sound()} << lane % 64;
        mark(holders, list[lane].men);
        mark(king_holders, list[lane].kings);
    }
    for (std::size_t i = 0; i < holders.size(); ++i) {
        holders[i] |= king_holders[i];
    }
}

void Armies::list_armies(const Geometry& geometry, const SideIndex& index,
                         const std::vector<Army>& states) {
    const Band& whole = index.bands()[band];
    list.resize(whole.size);
    band_lanes.resize(whole.size);
    king_states.resize(whole.size);
    std::size_t count = 0;
    for (std::uint32_t lane = 0; lane < whole.size;) {
        const Bits64 men = index.men(whole.first + lane);
        for (std::uint32_t state = 0; state < states.size(); ++state, ++lane) {
            const Army army{men, states[state].kings, states[state].run};
            const bool crowned = (army.kings & geometry.crown_row) != 0;
            list[count] = army;
            band_lanes[count] = lane;
            king_states[count] = state;
            count +=
                listed == Listed::all || (army.is_sound() && (listed == Listed::sound || crowned));
        }
    }
    list.resize(count);
}

void Armies::list_sideways_steps(const Geometry& geometry, const SideIndex& index) {
    sideways.clear();
    sideways_starts.assign(1, 0);
    for (const Army& army : list) {
        for (const int step : {OrthogonalGrid::along_rank, -OrthogonalGrid::along_rank}) {
            for (Bits64 rest = geometry.next(army.men, step) & ~army.all(); rest != 0;) {
                const Bits64 to = Bits64{1} << take_bit(rest);
                const Bits64 men = army.men ^ to ^ shifted(to, -step);
                sideways.push_back(index.place(geometry, {men, army.kings}).lane);
            }
        }
        sideways_starts.push_back(static_cast<std::uint32_t>(sideways.size()));
    }
}

}  // namespace crownhead::endgame
