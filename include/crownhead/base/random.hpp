#pragma once

#include <cstdint>

namespace crownhead {

/// SplitMix64's finaliser: every bit of the input changes about half of the output.
constexpr std::uint64_t scramble(std::uint64_t x) {
    x = (x ^ (x >> 30)) * 0xbf58476d1ce4e5b9;
    x = (x ^ (x >> 27)) * 0x94d049bb133111eb;
    return x ^ (x >> 31);
}

/// Seeded random numbers. The standard distributions differ between libraries, and a seed must
/// repeat a game on every platform.
class Random {
public:
    explicit constexpr Random(std::uint64_t seed) : state_(scramble(seed)) {}

    constexpr std::uint64_t next() { return scramble(state_ += 0x9e3779b97f4a7c15); }
    /// From 0 up to, not including, `bound`.
    constexpr std::uint64_t below(std::uint64_t bound) { return next() % bound; }
    /// From 0 up to, not including, 1.
    constexpr double fraction() { return static_cast<double>(next() >> 11) * 0x1.0p-53; }

    template <class List>
    constexpr const auto& pick(const List& list) {
        return list[below(list.size())];
    }

private:
    std::uint64_t state_;
};

}  // namespace crownhead
