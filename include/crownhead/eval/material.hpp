#pragma once

#include <algorithm>
#include <array>

#include "crownhead/eval/hand_evaluation.hpp"

namespace crownhead {

/// The part of a learned evaluation that is not learned, in the units of `Weights`. Games say
/// little about positions that are long since won; there this still counts pieces and likes trades.
template <class Family>
class Material {
public:
    explicit Material(const Family& family) {
        const HandWeights weights = hand_weights(family.rules, family.layout.board);
        man_ = weights.man;
        king_ = weights.king;
        for (int pieces = 0; pieces <= max_squares; ++pieces) {
            factors_[pieces] = 4 * unit + 4 * unit * weights.trade / 100 / (pieces + 2);
        }
    }

    int operator()(const PositionOf<Family>& position) const {
        const auto lead = [&](auto kind) {
            return count_bits(position.mine & kind) - count_bits(position.theirs & kind);
        };
        return (man_ * lead(~position.kings) + king_ * lead(position.kings)) *
               factors_[count_bits(position.occupied())] / unit;
    }

    /// The score of material and `learned` together, which counts in 1/`fraction` of a unit.
    /// `scale` is that of the weights.
    template <int fraction>
    Score score_with(const PositionOf<Family>& position, std::int64_t learned, int scale) const {
        const std::int64_t total = std::int64_t{fraction} * (*this)(position) + learned;
        return std::clamp(static_cast<Score>(total * scale / fraction / 1024), -max_estimate,
                          max_estimate);
    }

private:
    static constexpr int unit = 32;

    int man_;
    int king_;
    /// By the number of pieces on the board.
    std::array<int, max_squares + 1> factors_{};
};

}  // namespace crownhead
