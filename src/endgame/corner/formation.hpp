#pragma once

#include <utility>
#include <vector>

#include "../format/side_index.hpp"

namespace crownhead::endgame {

/// The armies that have the same men, with their kings anywhere.
struct Formation {
    Bits64 men = 0;
    int kings = 0;

    static Formation of(Army army) { return {army.men, count_bits(army.kings)}; }
    Material material() const { return {count_bits(men), kings}; }
    /// Every step of a man adds one.
    int progress(const Geometry& geometry) const {
        return geometry.advance(men) + kings * (geometry.rows - 1);
    }
    double armies(const Geometry& geometry) const {
        return static_cast<double>(choose(count_bits(geometry.squares), kings)) *
               run_states(geometry.rules, material());
    }
    bool operator<(const Formation& other) const {
        return std::pair(men, kings) < std::pair(other.men, other.kings);
    }
};

/// A man's step from one formation to another.
struct FormationStep {
    Formation next;
    int from;
    int to;
};

std::vector<FormationStep> steps_from(const Geometry& geometry, Formation formation);

/// What captures can make of a formation, by the number of victims from 1. A list may have
/// repeats, and formations that cannot arise.
using Aftermath = std::vector<std::vector<Formation>>;

Aftermath after_capturing(const Geometry& geometry, Formation formation, int most_victims);
/// It keeps at least one piece.
Aftermath after_losses(Formation formation);

}  // namespace crownhead::endgame
