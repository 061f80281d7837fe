#pragma once

#include "crownhead/eval/features.hpp"
#include "crownhead/eval/hand_evaluator.hpp"
#include "crownhead/eval/weights.hpp"

namespace crownhead {

/// The part of the learned evaluation that is not learned, in its units. Games say little about
/// positions that are long since won, and there this still counts pieces and likes to trade.
template <class Family>
class MaterialCount {
public:
    explicit MaterialCount(const Family& family) {
        const HandWeights weights = hand_weights(family.rules, family.layout.board.size());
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

private:
    static constexpr int unit = 32;

    int man_;
    int king_;
    /// By the number of pieces on the board.
    std::array<int, max_squares + 1> factors_{};
};

/// The learned evaluation where there are weights, and otherwise the hand-written one.
template <class Family>
class Evaluator {
public:
    /// `weights` may be null. They must outlive this, and be for the family's board.
    Evaluator(const Family& family, const Weights* weights)
        : pairs_(weights != nullptr ? weights->pairs.data() : nullptr),
          scale_(weights != nullptr ? weights->scale : 0),
          features_(family),
          material_(family),
          by_hand_(family) {}

    /// For the side to move, in a position with no capture pending.
    Score operator()(const PositionOf<Family>& position) const {
        if (pairs_ == nullptr) {
            return by_hand_(position);
        }
        WeightPair sum;
        features_.for_each(position, [&](int place) { sum += pairs_[place]; });
        const int phase = features_.phase(position);
        const std::int64_t units = full_phase * material_(position) + phase * sum.early() +
                                   (full_phase - phase) * sum.late();
        return std::clamp(static_cast<Score>(units * scale_ / full_phase / 1024), -max_estimate,
                          max_estimate);
    }

private:
    const WeightPair* pairs_;
    int scale_;
    Features<Family> features_;
    MaterialCount<Family> material_;
    HandEvaluator<Family> by_hand_;
};

}  // namespace crownhead
