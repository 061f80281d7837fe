#pragma once

#include <span>
#include <vector>

#include "workspace.hpp"

namespace crownhead::endgame {

/// Which armies of a band are listed.
enum class Listed : std::uint8_t {
    all,
    /// Those with no king on a man.
    sound,
    /// Sound ones with a king on the crowning row.
    just_crowned,
};

/// Armies of one band, a lane for each, and bit sets of those lanes.
struct Armies {
    void reset(const Workspace& workspace, Material of, std::uint32_t band_number, Listed which);
    /// `states` are the index's, as `list_king_states` gives them.
    void reset(const Geometry& geometry, const SideIndex& index, const std::vector<Army>& states,
               std::uint32_t band_number, Listed which);

    std::size_t size() const { return list.size(); }
    /// The lanes with a piece on a square, given by its bit as the other side sees the board.
    const Word* holding(int bit) const { return &holders[bit * words]; }
    const Word* holding_king(int bit) const { return &king_holders[bit * words]; }

    /// The lanes that a man's step sideways leads to from `lane`, when all are listed.
    std::span<const std::uint32_t> sideways_from(std::size_t lane) const {
        return {sideways.data() + sideways_starts[lane],
                sideways.data() + sideways_starts[lane + 1]};
    }

    Material material;
    std::uint32_t band = 0;
    Listed listed = Listed::all;
    /// The length of a row of these lanes, in whole pairs of vectors.
    std::size_t words = 0;
    std::vector<Army> list;
    /// For each army: its lane in the whole band, and the state of its kings.
    std::vector<std::uint32_t> band_lanes;
    std::vector<std::uint32_t> king_states;
    /// The lanes where no king stands on a man.
    std::vector<Word> sound;
    std::vector<Word> holders;
    std::vector<Word> king_holders;
    /// Only on an orthogonal board. A lane's targets run from its start to the next lane's.
    std::vector<std::uint32_t> sideways_starts;
    std::vector<std::uint32_t> sideways;

private:
    void list_sideways_steps(const Geometry& geometry, const SideIndex& index);
    void list_armies(const Geometry& geometry, const SideIndex& index,
                     const std::vector<Army>& states);
};

}  // namespace crownhead::endgame
