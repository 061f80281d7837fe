#pragma once

#include <cstdint>

#include "crownhead/base/cpu.hpp"

#if defined(__aarch64__)
#include <arm_neon.h>
#elif defined(__wasm_simd128__)
#include <wasm_simd128.h>
#endif

// The vector instructions that the NNUE needs. Each set gives vectors of `Int32`, `Int16` and
// `Uint16`; `broadcast`, which sets every lane; and `multiply_add`, which adds to each 32-bit lane
// the two products of the 16-bit halves of `a` and `b`. All give exactly the same results.
// Vectors go by reference, since how they go by value depends on the instruction set.
namespace crownhead::simd {

struct Scalar {
    using Int32 = std::int32_t;
    using Int16 = std::int16_t;
    using Uint16 = std::uint16_t;

    static void broadcast(Int32& lanes, std::int32_t value) { lanes = value; }
    static void multiply_add(Int32& total, const Int32& a, const Int32& b) {
        total +=
            static_cast<std::int16_t>(a) * static_cast<std::int16_t>(b) + (a >> 16) * (b >> 16);
    }
};

#if defined(__x86_64__) || defined(__aarch64__) || defined(__wasm_simd128__)
/// SSE2, NEON or WebAssembly's SIMD128.
struct Baseline {
    using Int32 [[gnu::vector_size(16)]] = std::int32_t;
    using Int16 [[gnu::vector_size(16)]] = std::int16_t;
    using Uint16 [[gnu::vector_size(16)]] = std::uint16_t;

    static void broadcast(Int32& lanes, std::int32_t value) { lanes = Int32{} + value; }
    static void multiply_add(Int32& total, const Int32& a, const Int32& b) {
#if defined(__x86_64__)
        total += __builtin_ia32_pmaddwd128(Int16(a), Int16(b));
#elif defined(__aarch64__)
        const auto x = int16x8_t(a);
        const auto y = int16x8_t(b);
        total +=
            Int32(vpaddq_s32(vmull_s16(vget_low_s16(x), vget_low_s16(y)), vmull_high_s16(x, y)));
#else
        total += Int32(wasm_i32x4_dot_i16x8(v128_t(a), v128_t(b)));
#endif
    }
};
#else
using Baseline = Scalar;
#endif

Baseline best_for(BaselineCpu);

#ifdef __x86_64__
struct Avx2 {
    using Int32 [[gnu::vector_size(32)]] = std::int32_t;
    using Int16 [[gnu::vector_size(32)]] = std::int16_t;
    using Uint16 [[gnu::vector_size(32)]] = std::uint16_t;

    [[gnu::target("avx2")]] static void broadcast(Int32& lanes, std::int32_t value) {
        lanes = Int32{} + value;
    }
    [[gnu::target("avx2")]] static void multiply_add(Int32& total, const Int32& a, const Int32& b) {
        total += __builtin_ia32_pmaddwd256(Int16(a), Int16(b));
    }
};

Avx2 best_for(Avx2Cpu);
#endif

template <class Cpu>
using BestFor = decltype(best_for(Cpu{}));

}  // namespace crownhead::simd
