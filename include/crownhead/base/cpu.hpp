#pragma once

#include <type_traits>
#include <utility>

// One portable binary, with bit instructions chosen at run time.
//
// Hot code is written once. `Cpu::call<function>(args...)` is a copy of `function`, with all that
// it calls inlined, compiled for that processor. A recursive function takes the Cpu as a template
// argument and calls itself the same way. Compiling whole files twice with different flags would
// let the linker pick a modern copy of a shared inline function for an old processor.
//
// Mark `function` itself `[[gnu::flatten]]` too: GCC inlines only one level across a change of
// target, and what stays out of line runs without the modern instructions.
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

struct AnyCpu {
    template <auto function, class... Args>
    [[gnu::flatten, gnu::noinline]] static auto call(Args... args) {
        return call_directly<function>(args...);
    }
};

// Unoptimised and sanitized builds gain nothing from a second copy, and a build that already
// targets these instructions has no use for one.
#if defined(__x86_64__) && defined(__OPTIMIZE__) && !defined(__BMI2__) && \
    !defined(CROWNHEAD_ONE_CPU)

struct ModernCpu {
    template <auto function, class... Args>
    [[gnu::flatten, gnu::noinline, gnu::target("popcnt,bmi,bmi2")]] static auto call(Args... args) {
        return call_directly<function>(args...);
    }
};

/// Calls `action` with the best Cpu type that this processor can run.
template <class Action>
auto with_best_cpu(Action&& action) {
    if (__builtin_cpu_supports("popcnt") && __builtin_cpu_supports("bmi") &&
        __builtin_cpu_supports("bmi2")) {
        return std::forward<Action>(action)(ModernCpu{});
    }
    return std::forward<Action>(action)(AnyCpu{});
}

#else

template <class Action>
auto with_best_cpu(Action&& action) {
    return std::forward<Action>(action)(AnyCpu{});
}

#endif

// The same for code that also wants wide vectors.
#if defined(__x86_64__) && defined(__OPTIMIZE__) && !defined(CROWNHEAD_ONE_CPU)
#define CROWNHEAD_VECTOR_CPU

// GCC cannot align the stack for AVX on Windows (its bug 54412).
#ifdef _WIN32
#define CROWNHEAD_VECTOR_TARGET "popcnt,bmi,bmi2"
#else
#define CROWNHEAD_VECTOR_TARGET "popcnt,bmi,bmi2,avx2"
#endif

struct VectorCpu {
    static bool is_here() {
        return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2");
    }

    template <auto function, class... Args>
    [[gnu::flatten, gnu::noinline, gnu::target(CROWNHEAD_VECTOR_TARGET)]] static auto call(
        Args... args) {
        return call_directly<function>(args...);
    }
};
#endif

template <class Action>
auto with_vectors(Action&& action) {
#ifdef CROWNHEAD_VECTOR_CPU
    if (VectorCpu::is_here()) {
        return std::forward<Action>(action)(VectorCpu{});
    }
#endif
    return std::forward<Action>(action)(AnyCpu{});
}

}  // namespace crownhead
