#include "crownhead/eval/network.hpp"

#include <cstring>
#include <utility>

#if defined(__x86_64__)
#include <immintrin.h>
#elif defined(__aarch64__)
#include <arm_neon.h>
#elif defined(__wasm_simd128__)
#include <wasm_simd128.h>
#endif

namespace crownhead {
namespace {

constexpr int full_sum = (1 << Network::sum_bits) - 1;
constexpr int product_shift = 2 * Network::sum_bits - Network::unit_bits;

template <int size>
using Row = Network::Row<size>;
template <int size>
using Totals = std::array<std::int32_t, size>;

// An instruction set gives `Words`, a vector of 32-bit numbers, and `add_products`, which adds to
// each the two products of the 16-bit halves of `pair` and of its own `weights`. The compiler
// vectorises the rest. Vectors go by reference, since how they go by value depends on the
// instruction set.

struct Scalar {
    using Words = std::int32_t;
    using Halves = std::uint16_t;

    static void add_products(Words& total, std::int32_t pair, const Words& weights) {
        total += static_cast<std::int16_t>(pair) * static_cast<std::int16_t>(weights) +
                 (pair >> 16) * (weights >> 16);
    }
};

struct Vectors128 {
    using Words [[gnu::vector_size(16)]] = std::int32_t;
    using Halves [[gnu::vector_size(16)]] = std::uint16_t;

#if defined(__x86_64__)
#define CROWNHEAD_VECTORS_128 "sse2"
    static void add_products(Words& total, std::int32_t pair, const Words& weights) {
        total += Words(_mm_madd_epi16(_mm_set1_epi32(pair), __m128i(weights)));
    }
#elif defined(__aarch64__)
#define CROWNHEAD_VECTORS_128 "neon"
    static void add_products(Words& total, std::int32_t pair, const Words& weights) {
        const auto x = int16x8_t(vdupq_n_s32(pair));
        const auto y = int16x8_t(weights);
        total +=
            Words(vpaddq_s32(vmull_s16(vget_low_s16(x), vget_low_s16(y)), vmull_high_s16(x, y)));
    }
#elif defined(__wasm_simd128__)
#define CROWNHEAD_VECTORS_128 "simd128"
    static void add_products(Words& total, std::int32_t pair, const Words& weights) {
        total += Words(wasm_i32x4_dot_i16x8(wasm_i32x4_splat(pair), v128_t(weights)));
    }
#endif
};

#if defined(__x86_64__)
struct Avx2 {
    using Words [[gnu::vector_size(32)]] = std::int32_t;
    using Halves [[gnu::vector_size(32)]] = std::uint16_t;

    [[gnu::target("avx2")]] static void add_products(Words& total, std::int32_t pair,
                                                     const Words& weights) {
        total += Words(_mm256_madd_epi16(_mm256_set1_epi32(pair), __m256i(weights)));
    }
};
#endif

/// The sums as vectors, which can stay in registers. They are unsigned so that they may wrap.
template <class Set>
class SumVectors {
public:
    [[gnu::always_inline]] void add(const Row<Network::sums>& row, bool negated = false) {
#pragma GCC unroll 16
        for (int i = 0; i < count; ++i) {
            Halves part;
            std::memcpy(&part, &row[i * lanes], sizeof part);
            parts_[i] = negated ? parts_[i] - part : parts_[i] + part;
        }
    }

    [[gnu::always_inline]] void store(Row<Network::sums>& row) const {
#pragma GCC unroll 16
        for (int i = 0; i < count; ++i) {
            std::memcpy(&row[i * lanes], &parts_[i], sizeof(Halves));
        }
    }

private:
    using Halves = typename Set::Halves;
    static constexpr std::size_t lanes = sizeof(Halves) / 2;
    static constexpr int count = Network::sums / lanes;

    Halves parts_[count] = {};
};

/// Adds the weights of the pieces that have come, and takes off those that have gone.
template <class Set>
[[gnu::always_inline]] inline void update(const Network& network, NetworkSums& sums,
                                          const NetworkInput& input) {
    SumVectors<Set> values;
    values.add(sums.values);
    for (int kind = 0; kind < 2; ++kind) {
        const Bits64 now = input.pieces[kind];
        const Bits64 before = std::exchange(sums.pieces[kind], now);
        for (Bits64 come = now & ~before; come != 0;) {
            values.add(network.piece_weights[input.input_of(kind, take_bit(come))]);
        }
        for (Bits64 gone = before & ~now; gone != 0;) {
            values.add(network.piece_weights[input.input_of(kind, take_bit(gone))], true);
        }
    }
    values.store(sums.values);
}

[[gnu::always_inline]] inline void multiply(const NetworkSums& sums,
                                            Row<Network::products>& products) {
    const auto clipped = [&](int i) {
        return std::min<std::int16_t>(std::max<std::int16_t>(sums.values[i], 0), full_sum);
    };
#pragma GCC unroll 1
    for (int i = 0; i < Network::products; ++i) {
        const auto product =
            static_cast<std::uint16_t>(clipped(i) * clipped(i + Network::products));
        products[i] = static_cast<std::int16_t>(product >> product_shift);
    }
}

template <class Set, int from, int to>
[[gnu::always_inline]] inline void run_layer(const Row<from>& inputs,
                                             const Network::Layer<from, to>& weights,
                                             const Row<to>& bias, Row<to>& outputs) {
    using Words = typename Set::Words;
    constexpr int lanes = sizeof(Words) / 4;
    constexpr int count = to / lanes;
    Words totals[count] = {};
#pragma GCC unroll 4
    for (int pair = 0; pair < from / 2; ++pair) {
        std::int32_t both = 0;
        std::memcpy(&both, &inputs[2 * pair], sizeof both);
#pragma GCC unroll 8
        for (int i = 0; i < count; ++i) {
            Words part;
            std::memcpy(&part, &weights[pair][2 * lanes * i], sizeof part);
            Set::add_products(totals[i], both, part);
        }
    }
    Totals<to> plain;
#pragma GCC unroll 8
    for (int i = 0; i < count; ++i) {
        std::memcpy(&plain[i * lanes], &totals[i], sizeof(Words));
    }
#pragma GCC unroll 1
    for (int i = 0; i < to; ++i) {
        const int value = (plain[i] >> Network::unit_bits) + bias[i];
        outputs[i] =
            static_cast<std::int16_t>(std::min(std::max(value, 0), +Network::largest_output));
    }
}

template <class Set>
[[gnu::always_inline]] inline int run(const Network& network, NetworkSums& sums,
                                      const NetworkInput& input) {
    const Network::Head& head = network.head[input.head];
    Row<Network::first> hints;
#pragma GCC unroll 1
    for (int i = 0; i < Network::first; ++i) {
        hints[i] = static_cast<std::int16_t>(network.hint_weights[input.hints[0]][i] +
                                             network.hint_weights[input.hints[1]][i]);
    }
    Row<Network::products> products;
    Row<Network::first> first;
    Row<Network::second> second;
    update<Set>(network, sums, input);
    multiply(sums, products);
    run_layer<Set, Network::products, Network::first>(products, head.first_weights, hints, first);
    run_layer<Set, Network::first, Network::second>(first, head.second_weights, head.second_bias,
                                                    second);
    int total = 0;
#pragma GCC unroll 1
    for (int i = 0; i < Network::second; ++i) {
        total += second[i] * head.output_weights[i];
    }
    return total >> Network::unit_bits;
}

#if defined(__x86_64__)
[[gnu::target("avx2"), gnu::flatten]] int run_with_avx2(const Network& network, NetworkSums& sums,
                                                        const NetworkInput& input) {
    return run<Avx2>(network, sums, input);
}
#endif

}  // namespace

std::vector<NetworkKernel> network_kernels() {
    std::vector<NetworkKernel> kernels{{"scalar", run<Scalar>}};
#ifdef CROWNHEAD_VECTORS_128
    kernels.push_back({CROWNHEAD_VECTORS_128, run<Vectors128>});
#endif
#if defined(__x86_64__)
    if (__builtin_cpu_supports("avx2")) {
        kernels.push_back({"avx2", run_with_avx2});
    }
#endif
    return kernels;
}

}  // namespace crownhead
