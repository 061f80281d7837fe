#pragma once

#include <cassert>
#include <cstdint>
#include <limits>

#include "crownhead/base/aligned_vector.hpp"
#include "crownhead/eval/global_features.hpp"

// The weights of the NNUE, which always sees a position from the side to move:
//
//     piece-square inputs -> accumulator -> pairwise activation -> two hidden layers -> log-odds
//                                                               -> a policy logit for each move
//
// The hidden layers come from one of several buckets, chosen by the stage of the game. Two global
// features go straight to the first of them, in place of a bias.
namespace crownhead {

/// The sizes of a network, and where each part lies among its weights, in the order of the file.
struct NetworkShape {
    static constexpr int hidden = 16;
    static constexpr int buckets = 8;
    /// An accumulator is a multiple of this, so that no vector loop has a remainder.
    static constexpr int accumulator_step = 128;
    static constexpr int max_accumulator = 1024;

    constexpr NetworkShape(int squares_a_side, int accumulator_size, bool orthogonal = false)
        : board_size(squares_a_side), accumulator(accumulator_size), is_orthogonal(orthogonal) {
        assert(allows(accumulator));
    }

    constexpr NetworkShape(const Board& board, int accumulator_size)
        : NetworkShape(board.size(), accumulator_size, board.is_orthogonal()) {}

    static constexpr bool allows(int accumulator_size) {
        return accumulator_size > 0 && accumulator_size <= max_accumulator &&
               accumulator_size % accumulator_step == 0;
    }

    int board_size;
    int accumulator;
    bool is_orthogonal;
    int squares = board_size * board_size / (is_orthogonal ? 1 : 2);
    /// Of one side, at the start.
    int most_pieces = is_orthogonal ? 2 * board_size : board_size / 2 * (board_size / 2 - 1);
    int activations = accumulator / 2;
    /// Own and enemy men, then own and enemy kings, on each square.
    int inputs = 4 * squares;
    int no_input = inputs;
    /// Both sides' numbers of pieces, with the opposition. The mobility features follow them.
    int material_features = 2 * (most_pieces + 1) * (most_pieces + 1);
    int man_directions = is_orthogonal ? 3 : 2;
    /// A man's directions and a king's four on each square, with a capture in reply or without.
    int policy_outputs = 2 * (man_directions + 4) * squares;

    int accumulator_bias = inputs * accumulator;
    int global_weights = accumulator_bias + accumulator;
    int first_bucket = global_weights + (material_features + mobility_pairs) * hidden;
    int bucket_size = (activations + hidden + 2) * hidden;
    int policy_weights = first_bucket + buckets * bucket_size;
    int policy_bias = policy_weights + policy_outputs * activations;
    int weight_count = policy_bias + policy_outputs;

    constexpr int input_row(int input) const { return input * accumulator; }
    constexpr int global_row(int feature) const { return global_weights + feature * hidden; }
    constexpr int first_layer(int bucket) const { return first_bucket + bucket * bucket_size; }
    constexpr int second_layer(int bucket) const {
        return first_layer(bucket) + activations * hidden;
    }
    constexpr int second_bias(int bucket) const { return second_layer(bucket) + hidden * hidden; }
    constexpr int output_layer(int bucket) const { return second_bias(bucket) + hidden; }
    constexpr int policy_row(int output) const { return policy_weights + output * activations; }

    bool operator==(const NetworkShape&) const = default;

    /// Where a weight lies within a hidden layer. Those from two inputs are side by side, as vector
    /// instructions multiply them.
    static constexpr int layer_index(int input, int output) {
        return (input / 2 * hidden + output) * 2 + input % 2;
    }
};

/// Quantised weights. No total can overflow while each is within `largest_weight`.
struct Network {
    /// The accumulator counts in 256ths, and all else in 1024ths.
    static constexpr int accumulator_bits = 8;
    static constexpr int unit_bits = 10;
    static constexpr int largest_weight = 4 << unit_bits;
    static constexpr int largest_hidden = 4 << unit_bits;

    NetworkShape shape;
    AlignedVector<std::int16_t> weights = AlignedVector<std::int16_t>(shape.weight_count);
};

}  // namespace crownhead
