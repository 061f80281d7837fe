#pragma once

#include <bit>
#include <cassert>
#include <cstdint>

// Bit sets of 64 and 128 squares behind one set of names.
namespace crownhead {

using Bits64 = std::uint64_t;
__extension__ using Bits128 = unsigned __int128;

constexpr Bits128 full_product(Bits64 a, Bits64 b) {
#ifdef __wasm__
    // WebAssembly has no such instruction, and the compiler's own routine is a slow call.
    constexpr Bits64 half = 0xffff'ffff;
    const Bits64 first = (a >> 32) * (b & half) + ((a & half) * (b & half) >> 32);
    const Bits64 second = (a & half) * (b >> 32) + (first & half);
    return Bits128{(a >> 32) * (b >> 32) + (first >> 32) + (second >> 32)} << 64 | a * b;
#else
    return Bits128{a} * b;
#endif
}

constexpr int count_bits(Bits64 bits) { return std::popcount(bits); }
constexpr int count_bits(Bits128 bits) {
    return count_bits(static_cast<Bits64>(bits)) + count_bits(static_cast<Bits64>(bits >> 64));
}

constexpr int first_bit(Bits64 bits) {
    assert(bits != 0);
    return __builtin_ctzll(bits);
}
constexpr int first_bit(Bits128 bits) {
    const auto low = static_cast<Bits64>(bits);
    return low != 0 ? first_bit(low) : 64 + first_bit(static_cast<Bits64>(bits >> 64));
}

/// Removes the first bit and returns its index.
template <class Bits>
constexpr int take_bit(Bits& bits) {
    const int index = first_bit(bits);
    bits &= bits - 1;
    return index;
}

template <class Bits>
constexpr bool has_bit(Bits bits, int index) {
    return (bits >> index & 1) != 0;
}

/// Moves every bit by `step`, in either direction.
template <class Bits>
constexpr Bits shifted(Bits bits, int step) {
    return step > 0 ? bits << step : bits >> -step;
}

/// All ones when `condition` holds, for choosing without a branch.
template <class Bits>
constexpr Bits mask_if(bool condition) {
    return Bits{0} - static_cast<Bits>(condition);
}

}  // namespace crownhead
