#pragma once

#include "analyst.hpp"
#include "judgement.hpp"

namespace crownhead::review {

/// A move that longer searches have confirmed as an error. Each line begins with its move.
struct Refutation {
    Line played;
    Line better;
    /// It turns a position that can be held into one that is usually lost.
    bool loses = false;
};

/// `suspicion` is what a short search thought of the move.
inline std::optional<Refutation> refute(Analyst& analyst, const Game& game, const Move& move,
                                        Verdict suspicion) {
    const Line better = analyst.best_in_depth(game, alternatives_to(game, move));
    const auto [lost, played] = confirm_error(analyst, game, move, better, suspicion);
    if (!is_error(verdict_for(lost))) {
        return std::nullopt;
    }
    const bool loses = verdict_for(lost) >= Verdict::mistake &&
                       value_of(played).chances() <= lost_chances &&
                       value_of(better).chances() > lost_chances;
    return Refutation{played, better, loses};
}

/// The first moves of a line, which are all that a reader needs and a search is sure of.
inline std::vector<PdnStep> steps_of(const Line& line) {
    constexpr std::size_t most_plies = 12;
    std::vector<PdnStep> steps;
    for (std::size_t i = 0; i < std::min(line.moves.size(), most_plies); ++i) {
        steps.push_back({.move = line.moves[i]});
    }
    return steps;
}

}  // namespace crownhead::review
