#include "formation.hpp"

#include <optional>
#include <utility>

namespace crownhead::endgame {
namespace {

/// `others` and a man that has stopped on `to`. Nothing when that ends the game.
std::optional<Formation> with_man(const Geometry& geometry, Formation others, Bits64 to) {
    if ((to & geometry.crown_row) == 0) {
        return Formation{others.men | to, others.kings};
    }
    if (geometry.rules.goal == Goal::first_king) {
        return std::nullopt;
    }
    return Formation{others.men, others.kings + 1};
}

void add_jumps(const Geometry& geometry, Formation others, Bits64 man, Aftermath& after) {
    const Rules& rules = geometry.rules;
    const auto ways =
        rules.men_capture_backward ? geometry.jump_steps : geometry.jump_steps.first(2);
    const Bits64 free = geometry.squares & ~others.men;
    bool may_be_king = false;
    for (std::vector<Formation>& list : after) {
        const Bits64 from = std::exchange(man, 0);
        for (const int step : ways) {
            man |= shifted(shifted(from, step) & free, step) & free;
        }
        may_be_king |= rules.crowns_in_mid_capture && (man & geometry.crown_row) != 0;
        for (Bits64 ends = man | (may_be_king ? geometry.crown_row : 0); ends != 0;) {
            if (const auto next = with_man(geometry, others, Bits64{1} << take_bit(ends))) {
                list.push_back(*next);
            }
        }
    }
}

}  // namespace

std::vector<FormationStep> steps_from(const Geometry& geometry, Formation formation) {
    std::vector<FormationStep> steps;
    for (const int step : {geometry.steps[0], geometry.steps[1]}) {
        for (Bits64 rest = geometry.next(formation.men, step) & ~formation.men; rest != 0;) {
            const int to = take_bit(rest);
            const Formation others{formation.men ^ Bits64{1} << (to - step), formation.kings};
            if (const auto next = with_man(geometry, others, Bits64{1} << to)) {
                steps.push_back({*next, to - step, to});
            }
        }
    }
    return steps;
}

Aftermath after_capturing(const Geometry& geometry, Formation formation, int most_victims) {
    Aftermath after(most_victims, std::vector(formation.kings > 0 ? 1 : 0, formation));
    for (Bits64 rest = formation.men; rest != 0;) {
        const Bits64 man = Bits64{1} << take_bit(rest);
        add_jumps(geometry, {formation.men ^ man, formation.kings}, man, after);
    }
    return after;
}

Aftermath after_losses(Formation formation) {
    const int pieces = formation.material().pieces();
    Aftermath after(pieces - 1);
    for (Bits64 men = formation.men;; men = (men - 1) & formation.men) {
        for (int kings = 0; kings <= formation.kings; ++kings) {
            if (const int left = count_bits(men) + kings; left > 0 && left < pieces) {
                after[pieces - left - 1].push_back({men, kings});
            }
        }
        if (men == 0) {
            return after;
        }
    }
}

}  // namespace crownhead::endgame
