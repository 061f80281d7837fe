#pragma once

#include <cstdint>

#include "crownhead/base/cpu.hpp"

// The solver's own choice of processor, in the manner of base/cpu.hpp: it also wants vectors, and
// the instructions that gather and scatter bits.
namespace crownhead::endgame {

using Word = std::uint64_t;

struct PlainCpu : AnyCpu {
    /// Takes the bits of `word` under `from` and lays them, in order, under `to`.
    static Word move_bits(Word word, Word from, Word to) {
        Word moved = 0;
        for (; from != 0; from &= from - 1, to &= to - 1) {
            moved |= (word & from & -from) != 0 ? to & -to : 0;
        }
        return moved;
    }
};

#if defined(__x86_64__) && defined(__OPTIMIZE__) && !defined(CROWNHEAD_ONE_CPU)

// GCC cannot align the stack for AVX on Windows (its bug 54412).
#ifdef _WIN32
#define CROWNHEAD_WIDE_TARGET "popcnt,bmi,bmi2"
#else
#define CROWNHEAD_WIDE_TARGET "popcnt,bmi,bmi2,avx2"
#endif

struct WideCpu {
    template <auto function, class... Args>
    [[gnu::flatten, gnu::noinline, gnu::target(CROWNHEAD_WIDE_TARGET)]] static auto call(
        Args... args) {
        return call_directly<function>(args...);
    }

    [[gnu::target("bmi2")]] static Word move_bits(Word word, Word from, Word to) {
        return __builtin_ia32_pdep_di(__builtin_ia32_pext_di(word, from), to);
    }
};

template <class Action>
auto with_widest_cpu(Action&& action) {
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2")) {
        return std::forward<Action>(action)(WideCpu{});
    }
    return std::forward<Action>(action)(PlainCpu{});
}

#else

template <class Action>
auto with_widest_cpu(Action&& action) {
    return std::forward<Action>(action)(PlainCpu{});
}

#endif

}  // namespace crownhead::endgame
