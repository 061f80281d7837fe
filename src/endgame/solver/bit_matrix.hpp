#pragma once

#include <algorithm>
#include <array>
#include <cassert>
#include <cstring>
#include <vector>

#include "../format/run_code.hpp"
#include "crownhead/base/cpu.hpp"

namespace crownhead::endgame {

/// The compiler turns operations on these into the widest instructions that it may use.
using Vector = Word __attribute__((vector_size(32)));
inline constexpr std::size_t vector_words = 4;
inline constexpr std::size_t vector_bits = 256;

[[gnu::always_inline]] inline bool any(const Vector& v) { return (v[0] | v[1] | v[2] | v[3]) != 0; }

[[gnu::always_inline]] inline Vector load_vector(const Word* words) {
    Vector v;
    std::memcpy(&v, words, sizeof(v));
    return v;
}

[[gnu::always_inline]] inline void store_vector(Word* words, const Vector& v) {
    std::memcpy(words, &v, sizeof(v));
}

/// Reads a vector and leaves zeros.
[[gnu::always_inline]] inline Vector take_vector(Word* words) {
    const Vector v = load_vector(words);
    store_vector(words, Vector{});
    return v;
}

constexpr std::size_t vectors_for(std::size_t bits) {
    return (bits + vector_bits - 1) / vector_bits;
}

/// Three of the six rounds that transpose 64 words, on eight rows that stay in registers.
template <int Gap, class Cell>
void swap_corners(Cell* first, const std::array<Word, 3>& masks) {
    std::array<Cell, 8> rows;
#pragma GCC unroll 8
    for (std::size_t i = 0; i < 8; ++i) {
        rows[i].bits = first[i * Gap].bits;
    }
#pragma GCC unroll 24
    for (int step = 0; step < 24; ++step) {
        const int reach = 4 >> step / 8;
        if (const int i = step % 8; (i & reach) == 0) {
            const auto swapped =
                (rows[i].bits >> reach * Gap ^ rows[i + reach].bits) & masks[step / 8];
            rows[i].bits ^= swapped << reach * Gap;
            rows[i + reach].bits ^= swapped;
        }
    }
#pragma GCC unroll 8
    for (std::size_t i = 0; i < 8; ++i) {
        first[i * Gap].bits = rows[i].bits;
    }
}

/// Transposes the square of bits that each word of 64 cells makes.
template <class Cell>
void transpose_words(Cell* square) {
    for (int i = 0; i < 8; ++i) {
        swap_corners<8>(&square[i], {0xffffffff, 0x0000ffff0000ffff, 0x00ff00ff00ff00ff});
    }
    for (int i = 0; i < 64; i += 8) {
        swap_corners<1>(&square[i], {0x0f0f0f0f0f0f0f0f, 0x3333333333333333, 0x5555555555555555});
    }
}

/// A matrix of bits, stored in upright strips one vector wide. The rows of a strip are combined
/// with each other, and so lie together in the cache.
class BitMatrix {
public:
    /// Gives the vector the same alignment whatever the processor.
    struct alignas(sizeof(Vector)) Cell {
        Vector bits;
    };

    /// Clears the matrix and keeps its memory.
    void reset(std::size_t rows, std::size_t lanes) {
        rows_ = rows;
        lanes_ = lanes;
        strips_ = vectors_for(lanes);
        if (cells_.size() < rows_ * strips_) {
            // Growing in place would take up to twice the memory.
            cells_ = std::vector<Cell>();
            cells_.resize(rows_ * strips_);
        }
        std::memset(cells_.data(), 0, rows_ * strips_ * sizeof(Cell));
    }

    std::size_t rows() const { return rows_; }
    std::size_t lanes() const { return lanes_; }
    std::size_t strips() const { return strips_; }
    /// A tile is 64 rows of one strip.
    std::size_t tiles_per_strip() const { return (rows_ + 63) / 64; }

    Cell* strip(std::size_t i) { return &cells_[i * rows_]; }
    const Cell* strip(std::size_t i) const { return &cells_[i * rows_]; }

    Word word(std::size_t row, std::size_t i) const {
        assert(row < rows_ && i / vector_words < strips_);
        return strip(i / vector_words)[row].bits[i % vector_words];
    }
    void set_word(std::size_t row, std::size_t i, Word value) {
        strip(i / vector_words)[row].bits[i % vector_words] = value;
    }
    void flip(std::size_t row, std::size_t lane) {
        set_word(row, lane / 64, word(row, lane / 64) ^ Word{1} << lane % 64);
    }

    /// Clears the bits that are set in a matrix of the same shape.
    void remove(const BitMatrix& other) {
        for (std::size_t i = 0; i < rows_ * strips_; ++i) {
            cells_[i].bits &= ~other.cells_[i].bits;
        }
    }

    /// Row after row, each filled up to whole words, as in a file.
    void flatten(std::vector<Word>& words) const {
        const std::size_t length = (lanes_ + 63) / 64;
        words.resize(length * rows_);
        Word* next = words.data();
        for (std::size_t row = 0; row < rows_; ++row, next += length) {
            std::size_t i = 0;
            for (; i + vector_words <= length; i += vector_words) {
                store_vector(next + i, strip(i / vector_words)[row].bits);
            }
            for (; i < length; ++i) {
                next[i] = word(row, i);
            }
        }
    }
    void unflatten(const std::vector<Word>& words, std::size_t rows, std::size_t lanes) {
        reset(rows, lanes);
        const std::size_t length = (lanes + 63) / 64;
        for (std::size_t row = 0; row < rows; ++row) {
            for (std::size_t i = 0; i < length; ++i) {
                set_word(row, i, words[row * length + i]);
            }
        }
    }

    /// Copies one tile to its place in `mirror`, the transposed matrix. Returns a bit for each of
    /// the rows there that changed.
    std::array<Word, vector_words> transpose_tile(std::size_t at, std::size_t tile,
                                                  BitMatrix& mirror) const {
        assert(mirror.strips_ == vectors_for(rows_) && strips_ == vectors_for(mirror.rows_));
        std::array<Cell, 64> square;
        const std::size_t height = std::min<std::size_t>(64, rows_ - tile * 64);
        std::memcpy(square.data(), strip(at) + tile * 64, height * sizeof(Cell));
        std::memset(square.data() + height, 0, (64 - height) * sizeof(Cell));
        transpose_words(square.data());

        std::array<Word, vector_words> changed{};
        const std::size_t width = std::min(vector_bits, mirror.rows_ - at * vector_bits);
        Cell* target = mirror.strip(tile / vector_words) + at * vector_bits;
        for (std::size_t part = 0; part * 64 < width; ++part, target += 64) {
            Word differ = 0;
            for (std::size_t i = std::min<std::size_t>(64, width - part * 64); i-- > 0;) {
                const Word value = square[i].bits[part];
                differ = differ * 2 + (target[i].bits[tile % vector_words] != value ? 1 : 0);
                target[i].bits[tile % vector_words] = value;
            }
            changed[part] = differ;
        }
        return changed;
    }

    [[gnu::flatten]] void transpose(BitMatrix* mirror) const {
        for (std::size_t at = 0; at < strips_; ++at) {
            for (std::size_t tile = 0; tile < tiles_per_strip(); ++tile) {
                transpose_tile(at, tile, *mirror);
            }
        }
    }

private:
    std::size_t rows_ = 0;
    std::size_t lanes_ = 0;
    std::size_t strips_ = 0;
    std::vector<Cell> cells_;
};

}  // namespace crownhead::endgame
