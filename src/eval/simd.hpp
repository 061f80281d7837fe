#pragma once

#include <cstdint>

#include "crownhead/base/cpu.hpp"

#if defined(__x86_64__)
#include <immintrin.h>
#elif defined(__aarch64__)
#include <arm_neon.h>
#elif defined(__wasm_simd128__)
#include <wasm_simd128.h>
#endif

// The vector instructions that the NNUE needs. All sets give exactly the same results. Each has:
//
// - vectors of `Int32`, `Int16` and `Uint16`, and `broadcast`, which sets every 32-bit lane;
// - `dot_words`, which adds to each lane the two products of the 16-bit halves of `a` and `b`;
// - where it can multiply bytes, `dot_bytes`, which does the same for the four bytes of a lane.
//   Those of `a` are from 0 to 127, so they may be read as signed or unsigned, and never saturate.
//
// Vectors go by reference, since how they go by value depends on the instruction set.
namespace crownhead::simd {

struct Scalar {
    using Cpu = BaselineCpu;
    using Int32 = std::int32_t;
    using Int16 = std::int16_t;
    using Uint16 = std::uint16_t;

    static void broadcast(Int32& lanes, std::int32_t value) { lanes = value; }
    static void dot_words(Int32& total, const Int32& a, const Int32& b) {
        total +=
            static_cast<std::int16_t>(a) * static_cast<std::int16_t>(b) + (a >> 16) * (b >> 16);
    }
};

struct Vectors128 {
    using Cpu = BaselineCpu;
    using Int32 [[gnu::vector_size(16)]] = std::int32_t;
    using Int16 [[gnu::vector_size(16)]] = std::int16_t;
    using Uint16 [[gnu::vector_size(16)]] = std::uint16_t;

    static void broadcast(Int32& lanes, std::int32_t value) { lanes = Int32{} + value; }
};

#if defined(__x86_64__)

struct Sse2 : Vectors128 {
    static void dot_words(Int32& total, const Int32& a, const Int32& b) {
        total += Int32(_mm_madd_epi16(__m128i(a), __m128i(b)));
    }
};

struct Avx2 {
    using Cpu = Avx2Cpu;
    using Int32 [[gnu::vector_size(32)]] = std::int32_t;
    using Int16 [[gnu::vector_size(32)]] = std::int16_t;
    using Uint16 [[gnu::vector_size(32)]] = std::uint16_t;

    [[gnu::target("avx2")]] static void broadcast(Int32& lanes, std::int32_t value) {
        lanes = Int32{} + value;
    }
    [[gnu::target("avx2")]] static void dot_words(Int32& total, const Int32& a, const Int32& b) {
        total += Int32(_mm256_madd_epi16(__m256i(a), __m256i(b)));
    }
    [[gnu::target("avx2")]] static void dot_bytes(Int32& total, const Int32& a, const Int32& b) {
        dot_words(total, Int32(_mm256_maddubs_epi16(__m256i(a), __m256i(b))), Int32(Int16{} + 1));
    }
};

struct AvxVnni : Avx2 {
    using Cpu = AvxVnniCpu;

    [[gnu::target("avxvnni")]] static void dot_bytes(Int32& total, const Int32& a, const Int32& b) {
        total = Int32(_mm256_dpbusd_avx_epi32(__m256i(total), __m256i(a), __m256i(b)));
    }
};

struct Avx512 {
    using Cpu = Avx512Cpu;
    using Int32 [[gnu::vector_size(64)]] = std::int32_t;
    using Int16 [[gnu::vector_size(64)]] = std::int16_t;
    using Uint16 [[gnu::vector_size(64)]] = std::uint16_t;

    [[gnu::target("avx512f")]] static void broadcast(Int32& lanes, std::int32_t value) {
        lanes = Int32{} + value;
    }
    [[gnu::target("avx512bw")]] static void dot_words(Int32& total, const Int32& a,
                                                      const Int32& b) {
        total += Int32(_mm512_madd_epi16(__m512i(a), __m512i(b)));
    }
    [[gnu::target("avx512vnni")]] static void dot_bytes(Int32& total, const Int32& a,
                                                        const Int32& b) {
        total = Int32(_mm512_dpbusd_epi32(__m512i(total), __m512i(a), __m512i(b)));
    }
};

#elif defined(__aarch64__)

struct Neon : Vectors128 {
    static void dot_words(Int32& total, const Int32& a, const Int32& b) {
        const auto x = int16x8_t(a);
        const auto y = int16x8_t(b);
        total +=
            Int32(vpaddq_s32(vmull_s16(vget_low_s16(x), vget_low_s16(y)), vmull_high_s16(x, y)));
    }
    static void dot_bytes(Int32& total, const Int32& a, const Int32& b) {
        const auto x = int8x16_t(a);
        const auto y = int8x16_t(b);
        const int16x8_t pairs =
            vpaddq_s16(vmull_s8(vget_low_s8(x), vget_low_s8(y)), vmull_high_s8(x, y));
        total = Int32(vpadalq_s16(int32x4_t(total), pairs));
    }
};

#ifdef CROWNHEAD_NEON_DOT
struct NeonDot : Neon {
    using Cpu = NeonDotCpu;

    CROWNHEAD_NEON_DOT static void dot_bytes(Int32& total, const Int32& a, const Int32& b) {
        total = Int32(vdotq_s32(int32x4_t(total), int8x16_t(a), int8x16_t(b)));
    }
};
#endif

#elif defined(__wasm_simd128__)

struct Wasm : Vectors128 {
    static void dot_words(Int32& total, const Int32& a, const Int32& b) {
        total += Int32(wasm_i32x4_dot_i16x8(v128_t(a), v128_t(b)));
    }
};

#endif

/// Calls `visit` with each set that this build has and its name, from the slowest to the fastest.
template <class Visit>
void for_each_set(Visit visit) {
    visit(Scalar{}, "scalar");
#if defined(__x86_64__)
    visit(Sse2{}, "SSE2");
    visit(Avx2{}, "AVX2");
    visit(AvxVnni{}, "AVX-VNNI");
    visit(Avx512{}, "AVX-512 VNNI");
#elif defined(__aarch64__)
    visit(Neon{}, "NEON");
#ifdef CROWNHEAD_NEON_DOT
    visit(NeonDot{}, "NEON with dot products");
#endif
#elif defined(__wasm_simd128__)
    visit(Wasm{}, "SIMD128");
#endif
}

}  // namespace crownhead::simd
