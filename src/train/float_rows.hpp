#pragma once

#include <array>
#include <cstring>

// Arithmetic on rows of floats, for back-propagation. Each row's `size` is a multiple of `block`.
// Sums are made in a fixed order, so that every processor gives the same weights.
namespace crownhead::train::rows {

using Eight [[gnu::vector_size(32)]] = float;

/// Rows, each with a factor, that are to be added up.
template <int capacity>
class WeightedRows {
public:
    void add(const float* row, float factor = 1) {
        rows_[count_] = row;
        factors_[count_++] = factor;
    }

    /// A block of the total stays in registers while every row is added to it.
    template <int block>
    [[gnu::always_inline]] void sum(float* total, int size) const {
        for (int start = 0; start < size; start += block) {
            Eight parts[block / 8] = {};
            for (int row = 0; row < count_; ++row) {
#pragma GCC unroll 8
                for (std::size_t i = 0; i < block / 8; ++i) {
                    Eight part;
                    std::memcpy(&part, rows_[row] + start + 8 * i, sizeof part);
                    parts[i] += factors_[row] * part;
                }
            }
#pragma GCC unroll 8
            for (std::size_t i = 0; i < block / 8; ++i) {
                std::memcpy(total + start + 8 * i, &parts[i], sizeof(Eight));
            }
        }
    }

private:
    std::array<const float*, capacity> rows_;
    std::array<float, capacity> factors_;
    int count_ = 0;
};

template <int block>
[[gnu::always_inline]] inline void add_scaled(float* total, const float* row, float factor,
                                              int size = block) {
    for (int start = 0; start < size; start += block) {
#pragma GCC unroll 8
        for (int i = 0; i < block; i += 8) {
            Eight x;
            Eight y;
            std::memcpy(&x, total + start + i, sizeof x);
            std::memcpy(&y, row + start + i, sizeof y);
            x += factor * y;
            std::memcpy(total + start + i, &x, sizeof x);
        }
    }
}

template <int block>
[[gnu::always_inline]] inline float dot(const float* a, const float* b, int size = block) {
    Eight lanes[2] = {};
    for (int start = 0; start < size; start += block) {
#pragma GCC unroll 8
        for (int i = 0; i < block; i += 8) {
            Eight x;
            Eight y;
            std::memcpy(&x, a + start + i, sizeof x);
            std::memcpy(&y, b + start + i, sizeof y);
            lanes[i / 8 % 2] += x * y;
        }
    }
    Eight total = lanes[0] + lanes[1];
    total += __builtin_shufflevector(total, total, 4, 5, 6, 7, 0, 1, 2, 3);
    total += __builtin_shufflevector(total, total, 2, 3, 0, 1, 6, 7, 4, 5);
    return total[0] + total[1];
}

}  // namespace crownhead::train::rows
