#pragma once

#include <array>
#include <type_traits>
#include <vector>

#include "crownhead/eval/material.hpp"
#include "crownhead/eval/nnue_features.hpp"
#include "crownhead/eval/weights.hpp"
#include "mop_up.hpp"
#include "nnue_layers.hpp"

namespace crownhead {

/// Material plus an NNUE, which also has a policy head.
///
/// A search asks about position after similar position. So each side has one accumulator, updated
/// lazily from the position that it last stood for, and making or unmaking a move costs nothing.
template <class Family, class Simd>
class NnueEvaluation {
public:
    static constexpr bool sees_threats = true;

    /// `network` must outlive this.
    NnueEvaluation(const Family& family, const Network& network, int scale)
        : family_(family),
          network_(network),
          scale_(scale),
          features_(family, network.shape),
          material_(family) {
        for (const Side side : {Side::white, Side::black}) {
            Accumulator& accumulator = accumulators_[index(side)];
            accumulator.position.turn = side;
            std::copy_n(&network.weights[network.shape.accumulator_bias], network.shape.accumulator,
                        accumulator.values.begin());
        }
    }

    [[gnu::always_inline]] Score score(const PositionOf<Family>& position) {
        const std::uint64_t key = hash_key(family_, position);
        CacheEntry& entry = cache_[key >> (64 - cache_bits)];
        if (entry.check != static_cast<std::uint32_t>(key)) {
            entry = {static_cast<std::uint32_t>(key), fresh_score(position)};
        }
        return entry.score;
    }

    /// The network's own part of the score, in 1024ths.
    [[gnu::always_inline]] int log_odds(const PositionOf<Family>& position) {
        activate(position);
        return nnue::value_head<Simd>(network_, activations_.data(), features_.bucket(position),
                                      features_.global_features(position));
    }

    [[gnu::always_inline]] void policy(const PositionOf<Family>& position,
                                       const MoveList<Family>& moves, int* logits) {
        const NetworkShape& shape = network_.shape;
        activate(position);
        for (const auto& move : moves) {
            const int output = features_.policy_output(position, move);
            *logits++ = network_.weights[shape.policy_bias + output] +
                        nnue::dot<Simd>(activations_.data(), shape.activations,
                                        &network_.weights[shape.policy_row(output)]);
        }
    }

private:
    using Bits = typename Family::Bits;
    using Row = std::array<std::int16_t, NetworkShape::max_accumulator>;

    struct alignas(64) Accumulator {
        Row values{};
        PositionOf<Family> position;
    };

    /// Transpositions and re-searches ask again, so the latest scores are kept. More of them would
    /// push the weights out of the processor's cache.
    struct CacheEntry {
        std::uint32_t check;
        Score score;
    };
    static constexpr int cache_bits = 14;

    [[gnu::always_inline]] Score fresh_score(const PositionOf<Family>& position) {
        const std::int64_t learned = std::int64_t{Weights::units_per_logit} * log_odds(position);
        const Score total =
            material_.template score_with<1 << Network::unit_bits>(position, learned, scale_);
        if constexpr (std::is_same_v<Family, EnglishFamily>) {
            return mop_up::adjusted(position, total);
        }
        return total;
    }

    /// The weights of the lowest piece in `bits`, which it takes out, or zeros if there is none.
    [[gnu::always_inline]] const std::int16_t* take_row(const PositionOf<Family>& position,
                                                        Bits& bits) const {
        alignas(64) static constexpr Row zeros{};
        return bits == 0 ? zeros.data()
                         : &network_.weights[network_.shape.input_row(
                               features_.input(position, take_bit(bits)))];
    }

    /// The pieces that have come and those that have gone mostly pair off, so each pass over the
    /// accumulator does one of each.
    [[gnu::always_inline]] void activate(const PositionOf<Family>& now) {
        Accumulator& accumulator = accumulators_[index(now.turn)];
        const PositionOf<Family>& before = accumulator.position;
        const Bits changed =
            (now.mine ^ before.mine) | (now.theirs ^ before.theirs) | (now.kings ^ before.kings);
        Bits come = changed & now.occupied();
        Bits gone = changed & before.occupied();
        while ((come | gone) != 0) {
            nnue::update<Simd>(accumulator.values.data(), network_.shape.accumulator,
                               take_row(now, come), take_row(before, gone));
        }
        accumulator.position = now;
        nnue::activate<Simd>(accumulator.values.data(), network_.shape.activations,
                             activations_.data());
    }

    /// By the side to move.
    std::array<Accumulator, 2> accumulators_;
    alignas(64) std::array<std::int16_t, NetworkShape::max_accumulator / 2> activations_{};
    Family family_;
    const Network& network_;
    int scale_;
    NnueFeatures<Family> features_;
    Material<Family> material_;
    std::vector<CacheEntry> cache_ = std::vector<CacheEntry>(1 << cache_bits);
};

}  // namespace crownhead
