#pragma once

#include <array>
#include <cstring>

namespace crownhead::train {

/// Rows of floats, each with a factor, that are to be added up.
template <int capacity>
struct WeightedRows {
    void add(const float* row, float factor = 1) {
        rows[count] = row;
        factors[count++] = factor;
    }

    std::array<const float*, capacity> rows;
    std::array<float, capacity> factors;
    int count = 0;
};

/// Arithmetic on rows of floats, for back-propagation. Each row's `size` is a multiple of `block`.
/// Sums are made in a fixed order, so that every processor gives the same weights.
template <class Cpu>
struct FloatRows {
    static constexpr int lanes = Cpu::vector_bytes == 64 ? 16 : 8;
    using Vector [[gnu::vector_size(4 * lanes)]] = float;

    /// A block of the total stays in registers while every row is added to it.
    template <int block, int capacity>
    [[gnu::always_inline]] static void sum(const WeightedRows<capacity>& terms, float* total,
                                           int size) {
        for (int start = 0; start < size; start += block) {
            Vector parts[block / lanes] = {};
            for (int row = 0; row < terms.count; ++row) {
#pragma GCC unroll 8
                for (int i = 0; i < block; i += lanes) {
                    Vector part;
                    std::memcpy(&part, terms.rows[row] + start + i, sizeof part);
                    parts[i / lanes] += terms.factors[row] * part;
                }
            }
#pragma GCC unroll 8
            for (int i = 0; i < block; i += lanes) {
                std::memcpy(total + start + i, &parts[i / lanes], sizeof(Vector));
            }
        }
    }

    template <int block>
    [[gnu::always_inline]] static void add_scaled(float* total, const float* row, float factor,
                                                  int size = block) {
        for (int start = 0; start < size; start += block) {
#pragma GCC unroll 8
            for (int i = 0; i < block; i += lanes) {
                Vector x;
                Vector y;
                std::memcpy(&x, total + start + i, sizeof x);
                std::memcpy(&y, row + start + i, sizeof y);
                x += factor * y;
                std::memcpy(total + start + i, &x, sizeof x);
            }
        }
    }

    template <int block>
    [[gnu::always_inline]] static float dot(const float* a, const float* b, int size = block) {
        Vector parts[16 / lanes] = {};
        for (int start = 0; start < size; start += block) {
#pragma GCC unroll 8
            for (int i = 0; i < block; i += lanes) {
                Vector x;
                Vector y;
                std::memcpy(&x, a + start + i, sizeof x);
                std::memcpy(&y, b + start + i, sizeof y);
                parts[i % 16 / lanes] += x * y;
            }
        }
        using Eight [[gnu::vector_size(32)]] = float;
        Eight halves[2];
        std::memcpy(halves, parts, sizeof halves);
        Eight total = halves[0] + halves[1];
        total += __builtin_shufflevector(total, total, 4, 5, 6, 7, 0, 1, 2, 3);
        total += __builtin_shufflevector(total, total, 2, 3, 0, 1, 6, 7, 4, 5);
        return total[0] + total[1];
    }
};

}  // namespace crownhead::train
