#include "transplant.hpp"

#include <algorithm>

namespace crownhead::train {
namespace {

constexpr int hidden = NetworkShape::hidden;

class Transplant {
public:
    Transplant(const Network& relative, Network& network)
        : from_(relative.shape),
          to_(network.shape),
          source_(relative.weights.data()),
          target_(network.weights.data()) {}

    void run() const {
        for (int input = 0; input < to_.inputs; ++input) {
            accumulator_row(from_.input_row(on_like_square(input)), to_.input_row(input));
        }
        accumulator_row(from_.accumulator_bias, to_.accumulator_bias);
        for (int feature = 0; feature < to_.material_features + mobility_pairs; ++feature) {
            copy(from_.global_row(like_global_feature(feature)), to_.global_row(feature), hidden);
        }
        for (int bucket = 0; bucket < NetworkShape::buckets; ++bucket) {
            activation_readers(from_.first_layer(bucket), to_.first_layer(bucket), hidden);
            copy(from_.second_layer(bucket), to_.second_layer(bucket), (hidden + 2) * hidden);
        }
        for (int output = 0; output < to_.policy_outputs; ++output) {
            const int like = 2 * on_like_square(output / 2) + output % 2;
            activation_readers(from_.policy_row(like), to_.policy_row(output), 1);
            copy(from_.policy_bias + like, to_.policy_bias + output, 1);
        }
    }

private:
    void copy(int from, int to, int count) const {
        std::copy_n(source_ + from, count, target_ + to);
    }

    /// `feature` is a kind of piece or move, times the number of squares, plus a square.
    int on_like_square(int feature) const {
        const auto like = [&](int line) {
            return line < to_.board_size / 2 ? std::min(line, from_.board_size - 2 + line % 2)
                                             : line + from_.board_size - to_.board_size;
        };
        if (to_.board_size == from_.board_size) {
            return feature;
        }
        const int square = feature % to_.squares;
        const int rank = 2 * square / to_.board_size;
        const int file = 2 * square % to_.board_size + rank % 2;
        return feature / to_.squares * from_.squares +
               (like(rank) * from_.board_size + like(file)) / 2;
    }

    /// Where there are more pieces than the relative knows of, the lead stays the same.
    int like_global_feature(int feature) const {
        if (feature >= to_.material_features) {
            return feature - to_.material_features + from_.material_features;
        }
        const int mine = feature / 2 / (to_.most_pieces + 1);
        const int theirs = feature / 2 % (to_.most_pieces + 1);
        const int excess = std::max(std::max(mine, theirs) - from_.most_pieces, 0);
        const auto fewer = [&](int pieces) { return std::max(pieces - excess, 0); };
        return 2 * (fewer(mine) * (from_.most_pieces + 1) + fewer(theirs)) + feature % 2;
    }

    void accumulator_row(int from, int to) const {
        copy(from, to, shared_);
        copy(from + from_.activations, to + to_.activations, shared_);
    }

    /// For a layer with `outputs` weights for each activation.
    void activation_readers(int from, int to, int outputs) const {
        std::fill_n(target_ + to, to_.activations * outputs, 0);
        copy(from, to, shared_ * outputs);
    }

    NetworkShape from_;
    NetworkShape to_;
    const std::int16_t* source_;
    std::int16_t* target_;
    int shared_ = std::min(from_.activations, to_.activations);
};

}  // namespace

void transplant(const Network& relative, Network& network) { Transplant(relative, network).run(); }

}  // namespace crownhead::train
