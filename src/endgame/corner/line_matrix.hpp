#pragma once

#include <bit>
#include <optional>
#include <utility>

#include "../solver/bit_matrix.hpp"
#include "crownhead/base/large_memory.hpp"
#include "crownhead/rules/bits.hpp"

namespace crownhead::endgame {

/// A cache line of bits.
using LineBits = Word __attribute__((vector_size(64)));
struct alignas(sizeof(LineBits)) BitLine {
    LineBits bits;
};
inline constexpr std::size_t line_words = 8;
inline constexpr std::size_t line_bits = 512;

constexpr std::size_t lines_for(std::size_t bits) { return (bits + line_bits - 1) / line_bits; }

[[gnu::always_inline]] inline bool any(const LineBits& line) {
    const Vector half = __builtin_shufflevector(line, line, 0, 1, 2, 3) |
                        __builtin_shufflevector(line, line, 4, 5, 6, 7);
    const auto quarter =
        __builtin_shufflevector(half, half, 0, 1) | __builtin_shufflevector(half, half, 2, 3);
    return (quarter[0] | quarter[1]) != 0;
}

[[gnu::always_inline]] inline LineBits load_line(const void* bytes) {
    LineBits line;
    std::memcpy(&line, bytes, sizeof(line));
    return line;
}

/// Reads a line and leaves zeros.
[[gnu::always_inline]] inline LineBits take_line(Word* words) {
    const LineBits line = load_line(words);
    std::memset(words, 0, sizeof(line));
    return line;
}

/// A square of bits.
using Tile = std::array<BitLine, line_bits>;

/// A matrix of bits in upright strips, one line wide. It is clear only when it is new.
class LineMatrix {
public:
    void resize(std::size_t rows, std::size_t lanes) {
        rows_ = rows;
        strips_ = lines_for(lanes);
        const std::size_t bytes = rows_ * strips_ * sizeof(BitLine);
        if (!memory_ || memory_->size() < bytes) {
            memory_.reset();
            memory_.emplace(std::bit_ceil(bytes) < 4 << 20 ? std::bit_ceil(bytes) : bytes);
        }
    }

    std::size_t rows() const { return rows_; }
    std::size_t strips() const { return strips_; }
    BitLine* strip(std::size_t i) const {
        return static_cast<BitLine*>(memory_->data()) + i * rows_;
    }
    bool at(std::size_t row, std::size_t lane) const {
        return has_bit(Word{strip(lane / line_bits)[row].bits[lane / 64 % line_words]},
                       static_cast<int>(lane % 64));
    }

private:
    std::size_t rows_ = 0;
    std::size_t strips_ = 0;
    std::optional<LargeMemory> memory_;
};

/// Transposes eight lines, as a square of words.
template <class Cpu>
[[gnu::always_inline]] inline void transpose_lines(std::array<BitLine, 8>& lines) {
    if constexpr (Cpu::vector_bytes == sizeof(LineBits)) {
#pragma GCC unroll 3
        for (int round = 0; round < 3; ++round) {
            const std::array<BitLine, 8> old = lines;
#pragma GCC unroll 4
            for (std::size_t i = 0; i < 4; ++i) {
                const LineBits& a = old[i].bits;
                const LineBits& b = old[i + 4].bits;
                lines[2 * i].bits = __builtin_shufflevector(a, b, 0, 8, 1, 9, 2, 10, 3, 11);
                lines[2 * i + 1].bits = __builtin_shufflevector(a, b, 4, 12, 5, 13, 6, 14, 7, 15);
            }
        }
    } else {
        const std::array<BitLine, 8> old = lines;
        for (int i = 0; i < 64; ++i) {
            lines[i / 8].bits[i % 8] = old[i % 8].bits[i / 8];
        }
    }
}

/// Calls `put(row, line)` for the first `rows` rows of the transposed tile, and leaves it clear.
/// Only its first `height` rows may have bits.
template <class Cpu, class Put>
[[gnu::always_inline]] inline void take_transposed(Tile& tile, std::size_t height, std::size_t rows,
                                                   Put put) {
    for (std::size_t first = 0; first < height; first += 64) {
        transpose_words(&tile[first]);
    }
    for (std::size_t i = 0; i < 64; ++i) {
        std::array<BitLine, 8> lines;
#pragma GCC unroll 8
        for (std::size_t part = 0; part < 8; ++part) {
            lines[part] = std::exchange(tile[part * 64 + i], BitLine{});
        }
        transpose_lines<Cpu>(lines);
#pragma GCC unroll 8
        for (std::size_t part = 0; part < 8; ++part) {
            if (part * 64 + i < rows) {
                put(part * 64 + i, lines[part].bits);
            }
        }
    }
}

}  // namespace crownhead::endgame
