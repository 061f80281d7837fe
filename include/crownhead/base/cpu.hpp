#pragma once

#include <cstdint>
#include <type_traits>
#include <utility>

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
    static bool is_supported() {
        return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
               __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("popcnt");
    }

    template <auto function, class... Args>
    [[gnu::flatten, gnu::noinline, gnu::target("avx2,bmi,bmi2,popcnt")]] static auto call(
        Args... args) {
        return call_directly<function>(args...);
    }

    [[gnu::target("bmi2")]] static std::uint64_t move_bits(std::uint64_t word, std::uint64_t from,
                                                           std::uint64_t to) {
        return __builtin_ia32_pdep_di(__builtin_ia32_pext_di(word, from), to);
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

}  // namespace crownhead
