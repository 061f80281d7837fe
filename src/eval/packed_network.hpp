#pragma once

#include <algorithm>
#include <array>
#include <cstdlib>
#include <type_traits>

#include "crownhead/eval/network.hpp"

namespace crownhead::nnue {

template <class Simd>
concept MultipliesBytes = requires {
    &Simd::dot_bytes;
};

/// A network's weights as one instruction set wants them. The activations have seven bits, and the
/// two layers that read them are rounded to eight. A set that cannot multiply bytes holds the same
/// values in words.
template <class Simd>
struct PackedNetwork {
    using Narrow = std::conditional_t<MultipliesBytes<Simd>, std::int8_t, std::int16_t>;
    static constexpr int hidden = NetworkShape::hidden;
    static constexpr int activation_bits = 7;
    /// How many activations share a 32-bit lane.
    static constexpr int group = 4 / sizeof(Narrow);
    static constexpr int words_per_vector = sizeof(typename Simd::Int16) / 2;

    /// What follows the first layer's products, for one bucket.
    struct alignas(64) Head {
        /// By output: the worth of one unit of its rounded weights.
        std::array<std::int32_t, hidden> first_steps;
        /// Each input of the first half is paired with one of the second.
        std::array<std::int16_t, std::size_t{hidden} * hidden> second_layer;
        std::array<std::int32_t, hidden> second_bias;
        /// Each is the low word of a lane, and the high word meets only zeros.
        std::array<std::int32_t, hidden> output_layer;
    };

    struct PolicyOutput {
        std::int16_t step;
        std::int16_t bias;
    };

    explicit PackedNetwork(const Network& network) : shape(network.shape) {
        const std::int16_t* weights = network.weights.data();
        for (int input = 0; input < shape.inputs; ++input) {
            pack_accumulator(weights + shape.input_row(input), &input_rows[shape.input_row(input)]);
        }
        pack_accumulator(weights + shape.accumulator_bias, accumulator_bias.data());
        std::copy(weights + shape.global_weights, weights + shape.first_bucket,
                  global_rows.begin());
        for (int bucket = 0; bucket < NetworkShape::buckets; ++bucket) {
            pack_bucket(weights, bucket);
        }
        for (int output = 0; output < shape.policy_outputs; ++output) {
            const int step = round_row(
                [&](int i) { return weights[shape.policy_row(output) + i]; },
                [&](int i) -> Narrow& { return policy_rows[output * shape.activations + i]; });
            policy_outputs[output] = {static_cast<std::int16_t>(step),
                                      weights[shape.policy_bias + output]};
        }
    }

    NetworkShape shape;
    /// The last, for `no_input`, is zeros.
    AlignedVector<std::int16_t> input_rows =
        AlignedVector<std::int16_t>(shape.input_row(shape.no_input + 1));
    std::vector<std::int16_t> accumulator_bias = std::vector<std::int16_t>(shape.accumulator);
    AlignedVector<std::int32_t> global_rows =
        AlignedVector<std::int32_t>(shape.first_bucket - shape.global_weights);
    /// By bucket, then group of activations, then output.
    AlignedVector<Narrow> first_layers =
        AlignedVector<Narrow>(NetworkShape::buckets * shape.activations * hidden);
    std::array<Head, NetworkShape::buckets> heads;
    AlignedVector<Narrow> policy_rows =
        AlignedVector<Narrow>(shape.policy_outputs * shape.activations);
    std::vector<PolicyOutput> policy_outputs = std::vector<PolicyOutput>(shape.policy_outputs);

private:
    /// Two vectors of words become one of bytes by interleaving, which needs no shuffle.
    static constexpr int place_of(int activation) {
        const int within = activation % (2 * words_per_vector);
        return group == 2 ? activation
                          : activation - within + 2 * (within % words_per_vector) +
                                within / words_per_vector;
    }

    /// Each vector of the first half comes next to the one of the second that it is multiplied by.
    void pack_accumulator(const std::int16_t* row, std::int16_t* packed) const {
        for (int i = 0; i < shape.activations; i += words_per_vector) {
            packed = std::copy_n(row + i, words_per_vector, packed);
            packed = std::copy_n(row + shape.activations + i, words_per_vector, packed);
        }
    }

    /// Rounds the weights that one output gives the activations, and returns its step.
    template <class Weight, class Rounded>
    int round_row(Weight weight_of, Rounded rounded_at) {
        int largest = 0;
        for (int i = 0; i < shape.activations; ++i) {
            largest = std::max(largest, std::abs(weight_of(i)));
        }
        const int step = largest / 127 + 1;
        for (int i = 0; i < shape.activations; ++i) {
            const int weight = weight_of(i);
            rounded_at(place_of(i)) =
                static_cast<Narrow>((weight + (weight < 0 ? -step : step) / 2) / step);
        }
        return step;
    }

    void pack_bucket(const std::int16_t* weights, int bucket) {
        Head& head = heads[bucket];
        const std::int16_t* layer = weights + shape.first_layer(bucket);
        Narrow* packed = &first_layers[bucket * shape.activations * hidden];
        for (int output = 0; output < hidden; ++output) {
            head.first_steps[output] =
                round_row([&](int i) { return layer[NetworkShape::layer_index(i, output)]; },
                          [&](int i) -> Narrow& {
                              return packed[(i / group * hidden + output) * group + i % group];
                          });
        }
        for (int i = 0; i < hidden * hidden; ++i) {
            const int input = i / (2 * hidden) + i % 2 * hidden / 2;
            head.second_layer[i] = weights[shape.second_layer(bucket) +
                                           NetworkShape::layer_index(input, i / 2 % hidden)];
        }
        std::copy_n(weights + shape.second_bias(bucket), hidden, head.second_bias.begin());
        std::copy_n(weights + shape.output_layer(bucket), hidden, head.output_layer.begin());
    }
};

}  // namespace crownhead::nnue
