#pragma once

#include <cstdint>
#include <type_traits>
#include <utility>

#if defined(__x86_64__)
#include <cpuid.h>
#elif defined(__aarch64__) && defined(__linux__)
#include <sys/auxv.h>
#endif

// Processor dispatch: one portable binary, which chooses its instructions here and nowhere else.
//
// Hot code is written once. `Cpu::call<function>(args...)` is a copy of `function`, with all that
// it calls inlined, compiled for that processor. A recursive function takes the Cpu as a template
// argument and calls itself the same way. Compiling whole files twice with different flags would
// let the linker pick a modern copy of a shared inline function for an old processor.
//
// Mark `function` itself `[[gnu::flatten]]` too: GCC inlines only one level across a change of
// target, and what stays out of line runs without the modern instructions. Clang never flattens
// more than one level, so what must reach vector code is marked `[[gnu::always_inline]]`.
namespace crownhead {

/// std::invoke would hide the callee behind a pointer until it is too late for `flatten`.
template <auto function, class First, class... Rest>
[[gnu::always_inline]] inline auto call_directly(First first, Rest... rest) {
    if constexpr (std::is_member_function_pointer_v<decltype(function)>) {
        return (first->*function)(rest...);
    } else {
        return function(first, rest...);
    }
}

/// Whatever the compiler targets by default.
struct BaselineCpu {
    static constexpr int vector_bytes = 16;
    static bool is_supported() { return true; }

    template <auto function, class... Args>
    [[gnu::flatten, gnu::noinline]] static auto call(Args... args) {
        return call_directly<function>(args...);
    }

    /// Takes the bits of `word` under `from` and lays them, in order, under `to`.
    static std::uint64_t move_bits(std::uint64_t word, std::uint64_t from, std::uint64_t to) {
        std::uint64_t moved = 0;
        for (; from != 0; from &= from - 1, to &= to - 1) {
            moved |= (word & from & -from) != 0 ? to & -to : 0;
        }
        return moved;
    }
};

#ifdef __x86_64__
/// Haswell, Zen and later: AVX2, and the bit instructions that came with it.
struct Avx2Cpu {
    static constexpr int vector_bytes = 32;
    static bool is_supported() {
        return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
               __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("popcnt");
    }

    template <auto function, class... Args>
    [[gnu::flatten, gnu::noinline, gnu::target("avx2,bmi,bmi2,popcnt")]] static auto call(
        Args... args) {
        return call_directly<function>(args...);
    }

    /// As intrinsics, these would not be inlined into code that is written for any processor.
    static std::uint64_t move_bits(std::uint64_t word, std::uint64_t from, std::uint64_t to) {
        asm("pext %1, %0, %0" : "+r"(word) : "r"(from));
        asm("pdep %1, %0, %0" : "+r"(word) : "r"(to));
        return word;
    }
};

// The rest serve only the arithmetic of neural networks.

/// Alder Lake and later: dot products of bytes, without AVX-512.
struct AvxVnniCpu {
    /// Clang 14 has no name for this feature.
    static bool is_supported() {
        unsigned features = 0;
        unsigned unused = 0;
        return Avx2Cpu::is_supported() &&
               __get_cpuid_count(7, 1, &features, &unused, &unused, &unused) != 0 &&
               (features & bit_AVXVNNI) != 0;
    }

    template <auto function, class... Args>
    [[gnu::flatten, gnu::noinline, gnu::target("avx2,bmi,bmi2,popcnt,avxvnni")]] static auto call(
        Args... args) {
        return call_directly<function>(args...);
    }
};

/// Cascade Lake, Zen 4 and later: AVX-512, with dot products of bytes.
struct Avx512Cpu {
    static constexpr int vector_bytes = 64;
    static constexpr auto move_bits = Avx2Cpu::move_bits;
    static bool is_supported() {
        return Avx2Cpu::is_supported() && __builtin_cpu_supports("avx512bw") &&
               __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512vnni");
    }

    template <auto function, class... Args>
    [[gnu::flatten, gnu::noinline,
      gnu::target("avx2,bmi,bmi2,popcnt,avx512f,avx512bw,avx512vl,avx512vnni")]] static auto
    call(Args... args) {
        return call_directly<function>(args...);
    }
};
#endif

// Most of ARMv8.2 and later has dot products of bytes. Clang 14 offers them only to a whole build.
#if defined(__aarch64__) && defined(__ARM_FEATURE_DOTPROD)
#define CROWNHEAD_NEON_DOT
using NeonDotCpu = BaselineCpu;
#elif defined(__aarch64__) && defined(__linux__) && !defined(__clang__)
#define CROWNHEAD_NEON_DOT [[gnu::target("arch=armv8.2-a+dotprod")]]
struct NeonDotCpu {
    static bool is_supported() { return (getauxval(AT_HWCAP) & HWCAP_ASIMDDP) != 0; }

    template <auto function, class... Args>
    CROWNHEAD_NEON_DOT [[gnu::flatten, gnu::noinline]] static auto call(Args... args) {
        return call_directly<function>(args...);
    }
};
#endif

/// Calls `action` with the best Cpu type that this processor can run. Unoptimised and sanitized
/// builds gain nothing from a second copy, and a build for a modern processor needs no other.
template <class Action>
auto with_best_cpu(Action&& action) {
#if defined(__x86_64__) && defined(__AVX2__) && defined(__BMI2__)
    return std::forward<Action>(action)(Avx2Cpu{});
#else
#if defined(__x86_64__) && defined(__OPTIMIZE__) && !defined(CROWNHEAD_ONE_CPU)
    if (Avx2Cpu::is_supported()) {
        return std::forward<Action>(action)(Avx2Cpu{});
    }
#endif
    return std::forward<Action>(action)(BaselineCpu{});
#endif
}

/// As `with_best_cpu`, for work that is nearly all long rows of floats.
template <class Action>
auto with_widest_cpu(Action&& action) {
#if defined(__x86_64__) && defined(__OPTIMIZE__) && !defined(CROWNHEAD_ONE_CPU)
    if (Avx512Cpu::is_supported()) {
        return std::forward<Action>(action)(Avx512Cpu{});
    }
#endif
    return with_best_cpu(std::forward<Action>(action));
}

}  // namespace crownhead
