#pragma once

#include <cstdint>

#include "crownhead/base/cpu.hpp"

// The solver's own choice of processor, in the manner of base/cpu.hpp: it also wants the
// instructions that gather and scatter bits.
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

#ifdef CROWNHEAD_VECTOR_CPU

struct WideCpu : VectorCpu {
    [[gnu::target("bmi2")]] static Word move_bits(Word word, Word from, Word to) {
        return __builtin_ia32_pdep_di(__builtin_ia32_pext_di(word, from), to);
    }
};

template <class Action>
auto with_widest_cpu(Action&& action) {
    if (WideCpu::is_here()) {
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
