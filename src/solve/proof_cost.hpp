#pragma once

#include <algorithm>
#include <array>
#include <cmath>

#include "crownhead/rules/score.hpp"

namespace crownhead::solve {

/// The logarithm of a proof number, in sixteenths of a bit. It is 0 only for what is proven.
using Cost = int;

inline constexpr Cost hopeless = 0xffff;
/// Of a node that fails only by the path to it, through repetition or a count.
inline constexpr Cost barred = hopeless - 1;

/// The numbers were chosen by trial on English problems of 7 to 10 pieces.
class ProofCosts {
public:
    /// Each of the opponent's turns adds this, so that a cycle grows dearer.
    static constexpr Cost turn = 4;
    /// How much dearer than the next best a move may get before the search leaves it.
    static constexpr Cost slack = 16;

    ProofCosts() {
        const auto lead = [](Score score) { return std::asinh(score / 10.0); };
        for (Score score = -widest_score; score <= widest_score; ++score) {
            by_score_[score + widest_score] =
                static_cast<Cost>(64 * (lead(widest_score) - lead(score)));
        }
        for (std::size_t moves = 1; moves < by_moves_.size(); ++moves) {
            by_moves_[moves] = static_cast<Cost>(16 * std::log2(moves));
        }
        for (std::size_t gap = 0; gap < by_gap_.size(); ++gap) {
            by_gap_[gap] = static_cast<Cost>(
                std::lround(40 * std::log2(1 + std::exp2(-static_cast<double>(gap) / 40))));
        }
    }

    /// Of a new node. `replies` are the opponent's plain moves.
    Cost guess(Score score, int pieces, int replies) const {
        return 16 + 24 * pieces +
               by_score_[std::clamp(score, -widest_score, widest_score) + widest_score] +
               by_moves_[std::min<std::size_t>(replies, by_moves_.size() - 1)];
    }

    /// Of two proofs that are both needed. It is more than their plain sum, which keeps the search
    /// with a move once some of its replies are dealt with.
    Cost both(Cost a, Cost b) const {
        const auto gap = static_cast<std::size_t>(std::abs(a - b));
        return std::max(a, b) + (gap < by_gap_.size() ? by_gap_[gap] : 0);
    }

private:
    static constexpr Score widest_score = 600;

    std::array<Cost, 2 * widest_score + 1> by_score_{};
    std::array<Cost, 64> by_moves_{};
    std::array<Cost, 320> by_gap_{};
};

}  // namespace crownhead::solve
