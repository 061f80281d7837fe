#pragma once

#include <optional>

#include "crownhead/eval/features.hpp"
#include "crownhead/eval/hand_evaluator.hpp"
#include "crownhead/eval/hunt.hpp"
#include "crownhead/eval/network.hpp"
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

/// The learned evaluation where there are weights, and otherwise the hand-written one. Each thread
/// needs its own.
template <class Family>
class Evaluator {
public:
    /// `weights` may be null. They must outlive this, and be for the family's board.
    Evaluator(const Family& family, const Weights* weights)
        : features_(family), material_(family), by_hand_(family) {
        if (weights == nullptr) {
            return;
        }
        scale_ = weights->scale;
        if (weights->network) {
            network_.emplace(*weights->network);
        } else {
            pairs_ = weights->pairs.data();
        }
    }

    /// Whether a position can be judged while its mover is under threat. Only the network can.
    bool sees_threats() const { return network_.has_value(); }

    /// Whether `rate` can be asked. Only the network can.
    bool rates_moves() const {
        return std::is_same_v<Family, EnglishFamily> && network_.has_value();
    }

    /// See `NetworkRunner::rate`.
    void rate(const PositionOf<Family>& position, const MoveList<Family>& moves, int* promises) {
        if constexpr (std::is_same_v<Family, EnglishFamily>) {
            network_->rate(position, moves, promises);
        }
    }

    /// For the side to move, in a position with no capture pending.
    Score operator()(const PositionOf<Family>& position) {
        if constexpr (std::is_same_v<Family, EnglishFamily>) {
            if (network_) {
                constexpr int logit = 1 << Network::unit_bits;
                const std::int64_t parts =
                    std::int64_t{logit} * material_(position) +
                    std::int64_t{Weights::units_per_logit} * (*network_)(position);
                return hunt::guided(position, scaled<logit>(parts));
            }
        }
        if (pairs_ == nullptr) {
            return by_hand_(position);
        }
        WeightPair sum;
        features_.for_each(position, [&](int place) { sum += pairs_[place]; });
        const int phase = features_.phase(position);
        return scaled<full_phase>(full_phase * material_(position) + phase * sum.early() +
                                  (full_phase - phase) * sum.late());
    }

private:
    /// `parts` are of a unit cut in `whole`.
    template <int whole>
    Score scaled(std::int64_t parts) const {
        return std::clamp(static_cast<Score>(parts * scale_ / whole / 1024), -max_estimate,
                          max_estimate);
    }

    const WeightPair* pairs_ = nullptr;
    std::optional<NetworkRunner> network_;
    int scale_ = 0;
    Features<Family> features_;
    MaterialCount<Family> material_;
    HandEvaluator<Family> by_hand_;
};

}  // namespace crownhead
