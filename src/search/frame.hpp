#pragma once

#include <algorithm>
#include <array>
#include <cassert>
#include <cstdint>

#include "crownhead/rules/draw_clock.hpp"
#include "move_picker.hpp"

// What the search keeps for each ply.
namespace crownhead {

inline constexpr int max_ply = 160;
inline constexpr Score infinite_score = win_score + 1;

/// A line of play, each move by its index in the generator's list.
struct Variation {
    int length = 0;
    std::array<std::uint16_t, max_ply + 1> move_indices;

    void set(int first, const Variation& rest) {
        assert(rest.length <= max_ply);
        move_indices[0] = static_cast<std::uint16_t>(first);
        std::copy_n(rest.move_indices.begin(), rest.length, move_indices.begin() + 1);
        length = rest.length + 1;
    }
};

struct Window {
    Score alpha;
    Score beta;
    /// On the principal variation, where nothing is pruned and the line is recorded.
    bool is_pv;

    Window flipped() const { return {-beta, -alpha, is_pv}; }
    /// A null window, for asking only whether a score reaches `value`.
    static Window at(Score value) { return {value - 1, value, false}; }
};

template <class Family>
struct SearchFrame {
    PositionOf<Family> position;
    DrawClock clock;
    Killer killer;
    int ply = 0;
    MoveList<Family> moves;
    PolicyGaps<Family> policy;
    MovePicker<Family> picker;
    Variation pv;
};

}  // namespace crownhead
