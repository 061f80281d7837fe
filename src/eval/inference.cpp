#include "inference.hpp"

#include <cstring>

#include "packed_network.hpp"
#include "simd.hpp"

// The long loops name their vectors, since not every compiler finds them.
namespace crownhead::nnue {
namespace {

template <class Vector>
[[gnu::always_inline]] inline void load(Vector& vector, const void* values) {
    std::memcpy(&vector, values, sizeof vector);
}

template <class Simd>
class InferenceWith final : public Inference {
public:
    explicit InferenceWith(const Network& network) : packed_(network) {
        for (Accumulator& accumulator : accumulators_) {
            std::copy_n(packed_.accumulator_bias.begin(), network.shape.accumulator,
                        accumulator.begin());
        }
    }

    int log_odds(const Changes& changes, int bucket, std::array<int, 2> global_features) override {
        return Simd::Cpu::template call<&InferenceWith::run_value>(this, &changes, bucket,
                                                                   global_features);
    }

    void policy(const Changes& changes, std::span<int> outputs) override {
        Simd::Cpu::template call<&InferenceWith::run_policy>(this, &changes, outputs);
    }

private:
    using Packed = PackedNetwork<Simd>;
    using Narrow = typename Packed::Narrow;
    using Int32 = typename Simd::Int32;
    using Int16 = typename Simd::Int16;
    /// Unsigned, so that sums may wrap.
    using Uint16 = typename Simd::Uint16;
    using Accumulator = std::array<std::int16_t, NetworkShape::max_accumulator>;

    static constexpr int hidden = NetworkShape::hidden;
    static constexpr int lanes = sizeof(Int32) / 4;
    static constexpr std::ptrdiff_t words = Packed::words_per_vector;
    static constexpr int group = Packed::group;
    /// The activations are a multiple of this.
    static constexpr int block = NetworkShape::accumulator_step / 2;

    /// A hidden layer's values, a lane for each.
    static constexpr int hidden_vectors = hidden / lanes;
    using Hidden = Int32[hidden_vectors];

    [[gnu::flatten, gnu::always_inline]] int run_value(const Changes* changes, int bucket,
                                                       std::array<int, 2> global_features) {
        activate(*changes);
        const typename Packed::Head& head = packed_.heads[bucket];
        Hidden first;
        Hidden second = {};
        first_layer(bucket, global_features, first);
        second_layer(head, first, second);
        Int32 total{};
#pragma GCC unroll 16
        for (int i = 0; i < hidden_vectors; ++i) {
            Int32 weights;
            load(weights, &head.output_layer[i * lanes]);
            Simd::dot_words(total, second[i], weights);
        }
        return sum_of_lanes(total) >> Network::unit_bits;
    }

    [[gnu::flatten, gnu::always_inline]] void run_policy(const Changes* changes,
                                                         std::span<int> outputs) {
        activate(*changes);
        const int count = packed_.shape.activations;
        const Narrow* rows = packed_.policy_rows.data();
        for (int& output : outputs) {
            const auto [step, bias] = packed_.policy_outputs[output];
            output = bias + (step * dot(rows + output * count, count) >> Packed::activation_bits);
        }
    }

    /// Updates the accumulator, and multiplies its two halves together. Eight vectors at a time
    /// stay in registers, where that many divide it.
    [[gnu::always_inline]] void activate(const Changes& changes) {
        const int size = packed_.shape.accumulator;
        if (NetworkShape::accumulator_step % (8 * words) == 0 || size % (8 * words) == 0) {
            activate_by<8>(changes, size);
        } else {
            activate_by<4>(changes, size);
        }
    }

    template <int vectors>
    [[gnu::always_inline]] void activate_by(const Changes& changes, std::ptrdiff_t size) {
        const std::span pairs(changes.pairs.data(), changes.count);
        std::int16_t* accumulator = accumulators_[index(changes.turn)].data();
        const std::int16_t* rows = packed_.input_rows.data();
        for (std::ptrdiff_t start = 0; start < size; start += vectors * words) {
            Uint16 sums[vectors];
#pragma GCC unroll 8
            for (std::ptrdiff_t i = 0; i < vectors; ++i) {
                load(sums[i], accumulator + start + i * words);
            }
            for (const auto [added, removed] : pairs) {
                add_difference<vectors>(sums, rows + start + added * size,
                                        rows + start + removed * size);
            }
#pragma GCC unroll 8
            for (std::ptrdiff_t i = 0; i < vectors; ++i) {
                std::memcpy(accumulator + start + i * words, &sums[i], sizeof(Uint16));
                clip(sums[i]);
            }
#pragma GCC unroll 2
            for (std::ptrdiff_t i = 0; i < vectors; i += 4) {
                store_products(sums + i, &activations_[start / 2 + i * words / 2]);
            }
        }
    }

    template <int vectors>
    [[gnu::always_inline]] static void add_difference(Uint16* sums, const std::int16_t* added,
                                                      const std::int16_t* removed) {
#pragma GCC unroll 8
        for (std::ptrdiff_t i = 0; i < vectors; ++i) {
            Uint16 plus;
            Uint16 minus;
            load(plus, added + i * words);
            load(minus, removed + i * words);
            sums[i] += plus - minus;
        }
    }

    template <class Vector>
    [[gnu::always_inline]] static void clamp(Vector& value, const Vector& most) {
        const Vector least{};
        value = value > least ? value : least;
        value = value > most ? most : value;
    }

    [[gnu::always_inline]] static void clip(Uint16& sum) {
        auto value = Int16(sum);
        clamp(value, Int16(Int16{} + ((1 << Network::accumulator_bits) - 1)));
        sum = Uint16(value);
    }

    /// Two pairs of `factors` give two vectors' worth of activations, rounded to the nearest.
    [[gnu::always_inline]] static void store_products(const Uint16* factors, Narrow* activations) {
        constexpr int shift = 2 * Network::accumulator_bits - Packed::activation_bits;
        Uint16 first = Uint16(factors[0] * factors[1] + (1 << (shift - 1))) >> shift;
        const Uint16 second = Uint16(factors[2] * factors[3] + (1 << (shift - 1))) >> shift;
        if constexpr (MultipliesBytes<Simd>) {
            first |= second << 8;
        } else {
            std::memcpy(activations + words, &second, sizeof second);
        }
        std::memcpy(activations, &first, sizeof first);
    }

    [[gnu::always_inline]] static void dot_narrow(Int32& total, const Int32& a, const Int32& b) {
        if constexpr (MultipliesBytes<Simd>) {
            Simd::dot_bytes(total, a, b);
        } else {
            Simd::dot_words(total, a, b);
        }
    }

    [[gnu::always_inline]] int dot(const Narrow* weights, int count) const {
        Int32 totals{};
        for (int start = 0; start < count; start += block) {
#pragma GCC unroll 8
            for (int i = 0; i < block; i += lanes * group) {
                Int32 inputs;
                Int32 part;
                load(inputs, &activations_[start + i]);
                load(part, weights + start + i);
                dot_narrow(totals, inputs, part);
            }
        }
        return sum_of_lanes(totals);
    }

    [[gnu::always_inline]] static int sum_of_lanes(const Int32& vector) {
        std::array<std::int32_t, lanes> parts;
        std::memcpy(parts.data(), &vector, sizeof vector);
        int total = 0;
#pragma GCC unroll 1
        for (const int part : parts) {
            total += part;
        }
        return total;
    }

    /// Adds to `totals` what one group of activations gives each output of the first layer.
    [[gnu::always_inline]] void add_group(Int32* totals, const Narrow* layer, int first) const {
        std::int32_t together = 0;
        load(together, &activations_[first]);
        Int32 inputs;
        Simd::broadcast(inputs, together);
#pragma GCC unroll 16
        for (int i = 0; i < hidden / lanes; ++i) {
            Int32 part;
            load(part, layer + (first * hidden + i * lanes * group));
            dot_narrow(totals[i], inputs, part);
        }
    }

    [[gnu::always_inline]] void first_products(const Narrow* layer, int count, Hidden& sums) const {
        // Several running totals for each output, where one would wait for its last product.
        constexpr int chains = std::max(4 / hidden_vectors, 1);
        Hidden totals[chains] = {};
        for (int start = 0; start < count; start += 4 * group) {
#pragma GCC unroll 4
            for (int i = 0; i < 4; ++i) {
                add_group(totals[i % chains], layer, start + group * i);
            }
        }
#pragma GCC unroll 16
        for (int i = 0; i < hidden_vectors; ++i) {
            sums[i] = totals[0][i];
#pragma GCC unroll 4
            for (int chain = 1; chain < chains; ++chain) {
                sums[i] += totals[chain][i];
            }
        }
    }

    /// Adds the bias, and applies the clipped ReLU.
    [[gnu::always_inline]] static void finish(Int32& value, const std::int32_t* bias) {
        Int32 part;
        load(part, bias);
        value += part;
        clamp(value, Int32(Int32{} + Network::largest_hidden));
    }

    [[gnu::always_inline]] void first_layer(int bucket, std::array<int, 2> features,
                                            Hidden& outputs) const {
        const int count = packed_.shape.activations;
        first_products(&packed_.first_layers[bucket * count * hidden], count, outputs);
#pragma GCC unroll 16
        for (int i = 0; i < hidden; i += lanes) {
            Int32 steps;
            Int32 bias;
            load(steps, &packed_.heads[bucket].first_steps[i]);
            load(bias, &packed_.global_rows[features[0] * hidden + i]);
            Int32& output = outputs[i / lanes];
            output = (output * steps >> Packed::activation_bits) + bias;
            finish(output, &packed_.global_rows[features[1] * hidden + i]);
        }
    }

    /// `outputs` come as zeros.
    [[gnu::always_inline]] static void second_layer(const typename Packed::Head& head,
                                                    const Hidden& inputs, Hidden& outputs) {
        using Half [[gnu::vector_size(2 * hidden)]] = std::int32_t;
        Half halves[2];
        std::memcpy(halves, &inputs, sizeof halves);
        const Half paired = halves[0] | halves[1] << 16;
#pragma GCC unroll 8
        for (int pair = 0; pair < hidden / 2; ++pair) {
            Int32 pairs;
            Simd::broadcast(pairs, paired[pair]);
#pragma GCC unroll 16
            for (int i = 0; i < hidden; i += lanes) {
                Int32 part;
                load(part, &head.second_layer[NetworkShape::layer_index(2 * pair, i)]);
                Simd::dot_words(outputs[i / lanes], pairs, part);
            }
        }
#pragma GCC unroll 16
        for (int i = 0; i < hidden; i += lanes) {
            outputs[i / lanes] >>= Network::unit_bits;
            finish(outputs[i / lanes], &head.second_bias[i]);
        }
    }

    /// By the side to move.
    alignas(64) std::array<Accumulator, 2> accumulators_{};
    alignas(64) std::array<Narrow, NetworkShape::max_accumulator / 2> activations_{};
    const Packed packed_;
};

}  // namespace

std::vector<InstructionSet> instruction_sets() {
    std::vector<InstructionSet> sets;
    simd::for_each_set([&]<class Simd>(Simd, std::string_view name) {
        if (Simd::Cpu::is_supported()) {
            sets.push_back({name, [](const Network& network) -> std::unique_ptr<Inference> {
                                return std::make_unique<InferenceWith<Simd>>(network);
                            }});
        }
    });
    return sets;
}

}  // namespace crownhead::nnue
