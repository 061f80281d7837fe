#include "crownhead/eval/network.hpp"

#include <cstring>
#include <numeric>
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

// An instruction set gives vectors of 32-bit `Words` and of 16-bit `Halves` and `SignedHalves`,
// `fill`, which sets every word, and `add_products`, which adds to each word the two products of
// the halves of `pairs` and `weights`. The long loops name their vectors, since not every compiler
// finds them. Vectors go by reference, since how they go by value depends on the instruction set.

struct Scalar {
    using Words = std::int32_t;
    using Halves = std::uint16_t;
    using SignedHalves = std::int16_t;

    static void fill(Words& words, std::int32_t word) { words = word; }

    static void add_products(Words& total, const Words& pairs, const Words& weights) {
        total += static_cast<std::int16_t>(pairs) * static_cast<std::int16_t>(weights) +
                 (pairs >> 16) * (weights >> 16);
    }
};

struct Vectors128 {
    using Words [[gnu::vector_size(16)]] = std::int32_t;
    using Halves [[gnu::vector_size(16)]] = std::uint16_t;
    using SignedHalves [[gnu::vector_size(16)]] = std::int16_t;

    static void fill(Words& words, std::int32_t word) { words = Words{} + word; }

#if defined(__x86_64__)
#define CROWNHEAD_VECTORS_128 "sse2"
    static void add_products(Words& total, const Words& pairs, const Words& weights) {
        total += Words(_mm_madd_epi16(__m128i(pairs), __m128i(weights)));
    }
#elif defined(__aarch64__)
#define CROWNHEAD_VECTORS_128 "neon"
    static void add_products(Words& total, const Words& pairs, const Words& weights) {
        const auto x = int16x8_t(pairs);
        const auto y = int16x8_t(weights);
        total +=
            Words(vpaddq_s32(vmull_s16(vget_low_s16(x), vget_low_s16(y)), vmull_high_s16(x, y)));
    }
#elif defined(__wasm_simd128__)
#define CROWNHEAD_VECTORS_128 "simd128"
    static void add_products(Words& total, const Words& pairs, const Words& weights) {
        total += Words(wasm_i32x4_dot_i16x8(v128_t(pairs), v128_t(weights)));
    }
#endif
};

#if defined(__x86_64__)
struct Avx2 {
    using Words [[gnu::vector_size(32)]] = std::int32_t;
    using Halves [[gnu::vector_size(32)]] = std::uint16_t;
    using SignedHalves [[gnu::vector_size(32)]] = std::int16_t;

    [[gnu::target("avx2")]] static void fill(Words& words, std::int32_t word) {
        words = Words(_mm256_set1_epi32(word));
    }

    [[gnu::target("avx2")]] static void add_products(Words& total, const Words& pairs,
                                                     const Words& weights) {
        total += Words(_mm256_madd_epi16(__m256i(pairs), __m256i(weights)));
    }
};
#endif

/// The weights of the lowest piece in `bits`, which it takes out, or zeros if there is none.
[[gnu::always_inline]] inline const Row<Network::sums>& take_row(const Network& network,
                                                                 const NetworkPieces& now, int kind,
                                                                 Bits64& bits) {
    alignas(64) static constexpr Row<Network::sums> zeros{};
    return bits != 0 ? network.piece_weights[now.input_of(kind, take_bit(bits))] : zeros;
}

/// Adds the weights of the pieces that have come, and takes off those that have gone. They mostly
/// pair off, so each pass over the sums does one of each.
template <class Set>
[[gnu::always_inline]] inline void update(const Network& network, NetworkSums& sums,
                                          const NetworkPieces& now) {
    // They are unsigned so that they may wrap.
    using Halves = typename Set::Halves;
    for (int kind = 0; kind < 2; ++kind) {
        const Bits64 before = std::exchange(sums.pieces[kind], now.pieces[kind]);
        Bits64 come = now.pieces[kind] & ~before;
        Bits64 gone = before & ~now.pieces[kind];
        while ((come | gone) != 0) {
            const auto& added = take_row(network, now, kind, come);
            const auto& removed = take_row(network, now, kind, gone);
#pragma GCC unroll 32
            for (std::size_t i = 0; i < Network::sums; i += sizeof(Halves) / 2) {
                Halves sum;
                Halves plus;
                Halves minus;
                std::memcpy(&sum, &sums.values[i], sizeof sum);
                std::memcpy(&plus, &added[i], sizeof plus);
                std::memcpy(&minus, &removed[i], sizeof minus);
                sum += plus - minus;
                std::memcpy(&sums.values[i], &sum, sizeof sum);
            }
        }
    }
}

template <class Set>
[[gnu::always_inline]] inline void load_clipped(const NetworkSums& sums, std::size_t first,
                                                typename Set::Halves& clipped) {
    using SignedHalves = typename Set::SignedHalves;
    const SignedHalves least{};
    const SignedHalves most = least + full_sum;
    SignedHalves sum;
    std::memcpy(&sum, &sums.values[first], sizeof sum);
    sum = sum > least ? sum : least;
    sum = sum > most ? most : sum;
    std::memcpy(&clipped, &sum, sizeof sum);
}

template <class Set>
[[gnu::always_inline]] inline void multiply(const NetworkSums& sums,
                                            Row<Network::products>& products) {
    using Halves = typename Set::Halves;
#pragma GCC unroll 4
    for (std::size_t i = 0; i < Network::products; i += sizeof(Halves) / 2) {
        Halves left;
        Halves right;
        load_clipped<Set>(sums, i, left);
        load_clipped<Set>(sums, i + Network::products, right);
        const Halves product = (left * right) >> product_shift;
        std::memcpy(&products[i], &product, sizeof product);
    }
}

template <class Set>
[[gnu::always_inline]] inline int dot(const Row<Network::products>& products,
                                      const Row<Network::products>& weights) {
    using Words = typename Set::Words;
    Words totals{};
#pragma GCC unroll 16
    for (std::size_t i = 0; i < Network::products; i += sizeof(Words) / 2) {
        Words pairs;
        Words part;
        std::memcpy(&pairs, &products[i], sizeof pairs);
        std::memcpy(&part, &weights[i], sizeof part);
        Set::add_products(totals, pairs, part);
    }
    Totals<sizeof(Words) / 4> plain;
    std::memcpy(plain.data(), &totals, sizeof totals);
    return std::accumulate(plain.begin(), plain.end(), 0);
}

template <class Set, int from, int to>
[[gnu::always_inline]] inline void run_layer(const Row<from>& inputs,
                                             const Network::Layer<from, to>& weights,
                                             const Row<to>& bias, Row<to>& outputs) {
    using Words = typename Set::Words;
    constexpr int lanes = sizeof(Words) / 4;
    constexpr int count = to / lanes;
    Words totals[count] = {};
#pragma GCC unroll 8
    for (int pair = 0; pair < from / 2; ++pair) {
        std::int32_t both = 0;
        std::memcpy(&both, &inputs[2 * pair], sizeof both);
        Words pairs;
        Set::fill(pairs, both);
#pragma GCC unroll 8
        for (int i = 0; i < count; ++i) {
            Words part;
            std::memcpy(&part, &weights[pair][2 * lanes * i], sizeof part);
            Set::add_products(totals[i], pairs, part);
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
    multiply<Set>(sums, products);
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

template <class Set>
[[gnu::always_inline]] inline void rate(const Network& network, NetworkSums& sums,
                                        const NetworkPieces& pieces,
                                        std::span<const std::uint16_t> steps, int* promises) {
    Row<Network::products> products;
    update<Set>(network, sums, pieces);
    multiply<Set>(sums, products);
    for (const int step : steps) {
        const int total = dot<Set>(products, network.step_weights[step]);
        *promises++ = (total >> Network::unit_bits) + network.step_bias[step];
    }
}

#if defined(__x86_64__)
[[gnu::target("avx2"), gnu::flatten]] void rate_with_avx2(const Network& network, NetworkSums& sums,
                                                          const NetworkPieces& pieces,
                                                          std::span<const std::uint16_t> steps,
                                                          int* promises) {
    rate<Avx2>(network, sums, pieces, steps, promises);
}

[[gnu::target("avx2"), gnu::flatten]] int run_with_avx2(const Network& network, NetworkSums& sums,
                                                        const NetworkInput& input) {
    return run<Avx2>(network, sums, input);
}
#endif

}  // namespace

std::vector<NetworkKernel> network_kernels() {
    std::vector<NetworkKernel> kernels{{"scalar", run<Scalar>, rate<Scalar>}};
#ifdef CROWNHEAD_VECTORS_128
    kernels.push_back({CROWNHEAD_VECTORS_128, run<Vectors128>, rate<Vectors128>});
#endif
#if defined(__x86_64__)
    if (__builtin_cpu_supports("avx2")) {
        kernels.push_back({"avx2", run_with_avx2, rate_with_avx2});
    }
#endif
    return kernels;
}

}  // namespace crownhead
