#pragma once

#include <algorithm>
#include <array>
#include <cstring>
#include <numeric>

#include "crownhead/eval/network.hpp"

// The arithmetic of the NNUE, for any set in simd.hpp. The long loops name their vectors, since not
// every compiler finds them.
namespace crownhead::nnue {

using Hidden = std::array<std::int16_t, NetworkShape::hidden>;

template <class Vector>
[[gnu::always_inline]] inline void load(Vector& vector, const std::int16_t* values) {
    std::memcpy(&vector, values, sizeof vector);
}

/// Adds one row of weights and takes off another.
template <class Simd>
[[gnu::always_inline]] inline void update(std::int16_t* accumulator, int size,
                                          const std::int16_t* added, const std::int16_t* removed) {
    // They are unsigned so that they may wrap.
    using Uint16 = typename Simd::Uint16;
    for (int block = 0; block < size; block += NetworkShape::accumulator_step) {
#pragma GCC unroll 16
        for (std::size_t i = 0; i < NetworkShape::accumulator_step; i += sizeof(Uint16) / 2) {
            Uint16 sum;
            Uint16 plus;
            Uint16 minus;
            load(sum, accumulator + block + i);
            load(plus, added + block + i);
            load(minus, removed + block + i);
            sum += plus - minus;
            std::memcpy(accumulator + block + i, &sum, sizeof sum);
        }
    }
}

template <class Simd>
[[gnu::always_inline]] inline void load_clipped(typename Simd::Uint16& clipped,
                                                const std::int16_t* values) {
    using Int16 = typename Simd::Int16;
    const Int16 least{};
    const Int16 most = least + ((1 << Network::accumulator_bits) - 1);
    Int16 value;
    load(value, values);
    value = value > least ? value : least;
    value = value > most ? most : value;
    std::memcpy(&clipped, &value, sizeof value);
}

/// The pairwise activation: the two halves of the accumulator, clipped and multiplied together.
template <class Simd>
[[gnu::always_inline]] inline void activate(const std::int16_t* accumulator, int count,
                                            std::int16_t* activations) {
    using Uint16 = typename Simd::Uint16;
    for (int block = 0; block < count; block += NetworkShape::accumulator_step / 2) {
#pragma GCC unroll 8
        for (std::size_t i = 0; i < NetworkShape::accumulator_step / 2; i += sizeof(Uint16) / 2) {
            Uint16 left;
            Uint16 right;
            load_clipped<Simd>(left, accumulator + block + i);
            load_clipped<Simd>(right, accumulator + count + block + i);
            const Uint16 product =
                (left * right) >> (2 * Network::accumulator_bits - Network::unit_bits);
            std::memcpy(activations + block + i, &product, sizeof product);
        }
    }
}

template <class Simd>
[[gnu::always_inline]] inline int dot(const std::int16_t* activations, int count,
                                      const std::int16_t* weights) {
    using Int32 = typename Simd::Int32;
    Int32 totals{};
    for (int block = 0; block < count; block += NetworkShape::accumulator_step / 2) {
#pragma GCC unroll 8
        for (std::size_t i = 0; i < NetworkShape::accumulator_step / 2; i += sizeof(Int32) / 2) {
            Int32 pairs;
            Int32 part;
            load(pairs, activations + block + i);
            load(part, weights + block + i);
            Simd::multiply_add(totals, pairs, part);
        }
    }
    std::array<std::int32_t, sizeof(Int32) / 4> lanes;
    std::memcpy(lanes.data(), &totals, sizeof totals);
    return std::accumulate(lanes.begin(), lanes.end(), 0) >> Network::unit_bits;
}

/// A fully connected layer with a clipped ReLU. `count` is a multiple of the hidden size.
template <class Simd>
[[gnu::always_inline]] inline Hidden hidden_layer(const std::int16_t* inputs, int count,
                                                  const std::int16_t* weights,
                                                  const std::int16_t* bias) {
    using Int32 = typename Simd::Int32;
    constexpr int size = NetworkShape::hidden;
    constexpr int lanes = sizeof(Int32) / 4;
    Int32 totals[size / lanes] = {};
    for (const std::int16_t* end = inputs + count; inputs != end;
         inputs += size, weights += std::ptrdiff_t{size} * size) {
#pragma GCC unroll 8
        for (int input = 0; input < size; input += 2) {
            std::int32_t both = 0;
            load(both, inputs + input);
            Int32 pairs;
            Simd::broadcast(pairs, both);
#pragma GCC unroll 8
            for (int i = 0; i < size / lanes; ++i) {
                Int32 part;
                load(part, weights + NetworkShape::layer_index(input, lanes * i));
                Simd::multiply_add(totals[i], pairs, part);
            }
        }
    }
    std::array<std::int32_t, size> sums;
#pragma GCC unroll 8
    for (int i = 0; i < size / lanes; ++i) {
        std::memcpy(sums.data() + std::ptrdiff_t{lanes} * i, &totals[i], sizeof(Int32));
    }
    Hidden outputs;
#pragma GCC unroll 1
    for (int i = 0; i < size; ++i) {
        const int value = (sums[i] >> Network::unit_bits) + bias[i];
        outputs[i] =
            static_cast<std::int16_t>(std::min(std::max(value, 0), +Network::largest_hidden));
    }
    return outputs;
}

/// The log-odds, in 1024ths.
template <class Simd>
[[gnu::always_inline]] inline int value_head(const Network& network,
                                             const std::int16_t* activations, int bucket,
                                             std::array<int, 2> global_features) {
    const NetworkShape& shape = network.shape;
    const std::int16_t* weights = network.weights.data();
    Hidden bias;
#pragma GCC unroll 1
    for (int i = 0; i < NetworkShape::hidden; ++i) {
        bias[i] = static_cast<std::int16_t>((weights + shape.global_row(global_features[0]))[i] +
                                            (weights + shape.global_row(global_features[1]))[i]);
    }
    const Hidden first = hidden_layer<Simd>(activations, shape.activations,
                                            weights + shape.first_layer(bucket), bias.data());
    const Hidden second =
        hidden_layer<Simd>(first.data(), NetworkShape::hidden, weights + shape.second_layer(bucket),
                           weights + shape.second_bias(bucket));
    int total = 0;
#pragma GCC unroll 1
    for (int i = 0; i < NetworkShape::hidden; ++i) {
        total += second[i] * (weights + shape.output_layer(bucket))[i];
    }
    return total >> Network::unit_bits;
}

}  // namespace crownhead::nnue
