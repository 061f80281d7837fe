#pragma once

#include <array>
#include <vector>

#include "crownhead/eval/material.hpp"
#include "crownhead/eval/nnue_features.hpp"
#include "crownhead/eval/weights.hpp"
#include "inference.hpp"

namespace crownhead {

/// Material plus an NNUE, which also has a policy head.
///
/// A search asks about position after similar position. So each side has one accumulator, updated
/// lazily from the position that it last stood for, and making or unmaking a move costs nothing.
template <class Family>
class NnueEvaluation {
public:
    static constexpr bool sees_threats = true;

    /// `network` must outlive this.
    NnueEvaluation(const Family& family, const Network& network, int scale,
                   const nnue::InstructionSet& instructions = nnue::instruction_sets().back())
        : family_(family),
          inference_(instructions.make(network)),
          no_input_(network.shape.no_input),
          scale_(scale),
          features_(family, network.shape),
          material_(family) {
        for (const Side side : {Side::white, Side::black}) {
            accumulated_[index(side)].turn = side;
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
        return inference_->log_odds(advance_to(position), features_.bucket(position),
                                    features_.global_features(position));
    }

    [[gnu::always_inline]] void policy(const PositionOf<Family>& position,
                                       const MoveList<Family>& moves, int* logits, bool* offers) {
        const std::span outputs(logits, moves.size());
        // Copied, because the compiler must assume that storing a result changes it.
        const PositionOf<Family> copy = position;
        for (const auto& move : moves) {
            const int output = features_.policy_output(copy, move);
            *logits++ = output;
            *offers++ = NnueFeatures<Family>::offers_capture(output);
        }
        inference_->policy(advance_to(position), outputs);
    }

private:
    using Bits = typename Family::Bits;

    /// Transpositions and re-searches ask again, so the latest scores are kept. More of them would
    /// push the weights out of the processor's cache.
    struct CacheEntry {
        std::uint32_t check;
        Score score;
    };
    static constexpr int cache_bits = 14;

    [[gnu::always_inline]] Score fresh_score(const PositionOf<Family>& position) {
        const std::int64_t learned = std::int64_t{Weights::units_per_logit} * log_odds(position);
        return material_.template score_with<1 << Network::unit_bits>(position, learned, scale_);
    }

    /// The input of the lowest piece in `bits`, which it takes out.
    [[gnu::always_inline]] int take_input(const PositionOf<Family>& position, Bits& bits) const {
        return bits == 0 ? no_input_ : features_.input(position, take_bit(bits));
    }

    [[gnu::always_inline]] const nnue::Changes& advance_to(const PositionOf<Family>& now) {
        PositionOf<Family>& before = accumulated_[index(now.turn)];
        const Bits changed =
            (now.mine ^ before.mine) | (now.theirs ^ before.theirs) | (now.kings ^ before.kings);
        Bits come = changed & now.occupied();
        Bits gone = changed & before.occupied();
        int count = 0;
        while ((come | gone) != 0) {
            changes_.pairs[count++] = {take_input(now, come), take_input(before, gone)};
        }
        before.assign(now);
        changes_.turn = now.turn;
        changes_.count = count;
        return changes_;
    }

    /// By the side to move: the position that its accumulator stands for.
    std::array<PositionOf<Family>, 2> accumulated_{};
    nnue::Changes changes_{};
    Family family_;
    std::unique_ptr<nnue::Inference> inference_;
    int no_input_;
    int scale_;
    NnueFeatures<Family> features_;
    Material<Family> material_;
    std::vector<CacheEntry> cache_ = std::vector<CacheEntry>(1 << cache_bits);
};

}  // namespace crownhead
