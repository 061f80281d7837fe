#include "network_learner.hpp"

#include <cmath>
#include <utility>

#include "crownhead/base/cpu.hpp"
#include "crownhead/base/random.hpp"
#include "finishing.hpp"
#include "float_rows.hpp"
#include "transplant.hpp"

namespace crownhead::train {
namespace {

constexpr int hidden = NetworkShape::hidden;
/// The accumulator and the activations are multiples of this.
constexpr int wide = NetworkShape::accumulator_step / 2;
/// How much the policy's loss counts in the accumulator, which it shares with the value head.
constexpr float policy_share = 0.02F;
constexpr float unit = 1 << Network::unit_bits;
constexpr float accumulator_unit = 1 << Network::accumulator_bits;
constexpr float largest_weight = Network::largest_weight / unit;
constexpr float largest_hidden = Network::largest_hidden / unit;

using Hidden = std::array<float, hidden>;
using Wide = std::array<float, NetworkShape::max_accumulator>;

float clip(float value, float low, float high) {
    value = value > low ? value : low;
    return value < high ? value : high;
}

/// A value that was clipped passes no gradient back.
float unless_clipped(float gradient, float value, float high) {
    return value * (high - value) > 0 ? gradient : 0;
}

/// One example's way through the network, and back.
template <class Cpu>
class Pass {
public:
    Pass(const NetworkShape& shape, const float* weights, const NetworkExample& example)
        : shape_(shape), weights_(weights), example_(example) {}

    [[gnu::flatten]] float forward() {
        WeightedRows<max_squares + 1> inputs;
        inputs.add(weights_ + shape_.accumulator_bias);
        for (int i = 0; i < example_.input_count; ++i) {
            inputs.add(weights_ + shape_.input_row(example_.inputs[i]));
        }
        Rows::template sum<wide>(inputs, accumulator_.data(), shape_.accumulator);
        for (int i = 0; i < shape_.accumulator; ++i) {
            accumulator_[i] = clip(accumulator_[i], 0, 1);
        }
        for (int i = 0; i < shape_.activations; ++i) {
            activations_[i] = accumulator_[i] * accumulator_[i + shape_.activations];
        }
        first_ = {};
        for (const int feature : example_.global_features) {
            Rows::template add_scaled<hidden>(first_.data(), weights_ + shape_.global_row(feature),
                                              1);
        }
        forward_through<wide>(shape_.first_layer(example_.bucket), activations_.data(),
                              shape_.activations, first_);
        std::copy_n(weights_ + shape_.second_bias(example_.bucket), hidden, second_.begin());
        forward_through<hidden>(shape_.second_layer(example_.bucket), first_.data(), hidden,
                                second_);
        return Rows::template dot<hidden>(second_.data(),
                                          weights_ + shape_.output_layer(example_.bucket));
    }

    /// `error` is the gradient of the loss at the log-odds.
    [[gnu::flatten]] void backward(float error, float* gradients) {
        const int output = shape_.output_layer(example_.bucket);
        Rows::template add_scaled<hidden>(gradients + output, second_.data(), error);
        Hidden second;
        for (int i = 0; i < hidden; ++i) {
            second[i] = unless_clipped(error * weights_[output + i], second_[i], largest_hidden);
        }
        Rows::template add_scaled<hidden>(gradients + shape_.second_bias(example_.bucket),
                                          second.data(), 1);

        Upstream from_second;
        back_through<hidden>(shape_.second_layer(example_.bucket), first_.data(), hidden, second,
                             gradients, from_second);
        Hidden first;
        Rows::template sum<hidden>(from_second, first.data(), hidden);
        for (int i = 0; i < hidden; ++i) {
            first[i] = unless_clipped(first[i], first_[i], largest_hidden);
        }
        for (const int feature : example_.global_features) {
            Rows::template add_scaled<hidden>(gradients + shape_.global_row(feature), first.data(),
                                              1);
        }

        Upstream from_heads;
        back_through<wide>(shape_.first_layer(example_.bucket), activations_.data(),
                           shape_.activations, first, gradients, from_heads);
        if (example_.move_count > 1) {
            back_through_policy(gradients, from_heads);
        }
        back_through_accumulator(from_heads, gradients);
    }

private:
    using Rows = FloatRows<Cpu>;
    /// Summed, these are the gradients of a layer's inputs.
    using Upstream = WeightedRows<hidden + max_legal_moves>;

    /// `outputs` come holding the bias.
    template <int block>
    [[gnu::always_inline]] void forward_through(int layer, const float* inputs, int size,
                                                Hidden& outputs) const {
        for (int i = 0; i < hidden; ++i) {
            outputs[i] += Rows::template dot<block>(inputs, weights_ + (layer + i * size), size);
        }
        for (float& output : outputs) {
            output = clip(output, 0, largest_hidden);
        }
    }

    template <int block>
    [[gnu::always_inline]] void back_through(int layer, const float* inputs, int size,
                                             const Hidden& errors, float* gradients,
                                             Upstream& upstream) const {
        Bits64 live = 0;
        for (int i = 0; i < hidden; ++i) {
            live |= (errors[i] != 0 ? 1U : 0U) << i;
        }
        while (live != 0) {
            const int i = take_bit(live);
            const int row = layer + i * size;
            Rows::template add_scaled<block>(gradients + row, inputs, errors[i], size);
            upstream.add(weights_ + row, errors[i]);
        }
    }

    /// The loss is the cross-entropy of a softmax over the moves.
    [[gnu::always_inline]] void back_through_policy(float* gradients, Upstream& upstream) const {
        std::array<float, max_legal_moves> odds;
        float total = 0;
        for (int i = 0; i < example_.move_count; ++i) {
            const int output = example_.policy_outputs[i];
            const float logit =
                weights_[shape_.policy_bias + output] +
                Rows::template dot<wide>(activations_.data(), weights_ + shape_.policy_row(output),
                                         shape_.activations);
            total += odds[i] = std::exp(clip(logit, -40, 40));
        }
        for (int i = 0; i < example_.move_count; ++i) {
            const int output = example_.policy_outputs[i];
            const float error = odds[i] / total - (i == example_.best_move ? 1.0F : 0.0F);
            gradients[shape_.policy_bias + output] += error;
            Rows::template add_scaled<wide>(gradients + shape_.policy_row(output),
                                            activations_.data(), error, shape_.activations);
            upstream.add(weights_ + shape_.policy_row(output), policy_share * error);
        }
    }

    [[gnu::always_inline]] void back_through_accumulator(const Upstream& upstream,
                                                         float* gradients) const {
        const int half = shape_.activations;
        alignas(64) Wide activations;
        alignas(64) Wide errors;
        Rows::template sum<wide>(upstream, activations.data(), half);
        for (int i = 0; i < half; ++i) {
            errors[i] = activations[i] * accumulator_[i + half];
        }
        for (int i = 0; i < half; ++i) {
            errors[i + half] = activations[i] * accumulator_[i];
        }
        for (int i = 0; i < 2 * half; ++i) {
            errors[i] = unless_clipped(errors[i], accumulator_[i], 1);
        }
        Rows::template add_scaled<wide>(gradients + shape_.accumulator_bias, errors.data(), 1,
                                        2 * half);
        for (int i = 0; i < example_.input_count; ++i) {
            Rows::template add_scaled<wide>(gradients + shape_.input_row(example_.inputs[i]),
                                            errors.data(), 1, 2 * half);
        }
    }

    const NetworkShape shape_;
    const float* weights_;
    const NetworkExample& example_;
    /// After clipping.
    alignas(64) Wide accumulator_;
    alignas(64) Wide activations_;
    alignas(64) Hidden first_;
    alignas(64) Hidden second_;
};

/// Calls `visit` with each weight's index in a learner and in a Network, and its unit there.
template <class Visit>
void for_each_weight(const NetworkShape& shape, Visit visit) {
    const auto range = [&](int first, int end, float in_units) {
        for (int i = first; i < end; ++i) {
            visit(i, i, in_units);
        }
    };
    const auto layer = [&](int first, int size) {
        for (int i = 0; i < hidden * size; ++i) {
            visit(first + i, first + NetworkShape::layer_index(i % size, i / size), unit);
        }
    };
    range(0, shape.global_weights, accumulator_unit);
    range(shape.global_weights, shape.first_bucket, unit);
    for (int bucket = 0; bucket < NetworkShape::buckets; ++bucket) {
        layer(shape.first_layer(bucket), shape.activations);
        layer(shape.second_layer(bucket), hidden);
        range(shape.second_bias(bucket), shape.first_layer(bucket + 1), unit);
    }
    range(shape.policy_weights, shape.weight_count, unit);
}

}  // namespace

NetworkLearner::NetworkLearner(const NetworkShape& shape, int parts)
    : shape_(shape), gradients_(parts, weights_) {
    Random random(1);
    const auto fill = [&](int first, int end, double mean, double spread) {
        for (int i = first; i < end; ++i) {
            weights_[i] = static_cast<float>(mean + spread * (2 * random.fraction() - 1));
        }
    };
    fill(0, shape.accumulator_bias, 0, 0.1);
    fill(shape.accumulator_bias, shape.global_weights, 0.4, 0);
    fill(shape.global_weights, shape.first_bucket, 0.2, 0);
    fill(shape.first_layer(0), shape.second_layer(0), 0, 0.2);
    fill(shape.second_layer(0), shape.second_bias(0), 0, 0.4);
    fill(shape.second_bias(0), shape.output_layer(0), 0.1, 0);
    fill(shape.output_layer(0), shape.first_layer(1), 0, 0.3);
    // The buckets begin alike, so that they agree about what to ask of the accumulator.
    for (int bucket = 1; bucket < NetworkShape::buckets; ++bucket) {
        std::copy_n(&weights_[shape.first_bucket], shape.bucket_size,
                    &weights_[shape.first_layer(bucket)]);
    }
}

void NetworkLearner::start_from(const Network& relative) {
    Network network = quantised();
    transplant(relative, network);
    for_each_weight(shape_, [&](int own, int stored, float in_units) {
        weights_[own] = static_cast<float>(network.weights[stored]) / in_units;
    });
}

float NetworkLearner::predict(const NetworkExample& example) const {
    return with_widest_cpu([&]<class Cpu>(Cpu) {
        Pass<Cpu> pass(shape_, weights_.data(), example);
        return Cpu::template call<&Pass<Cpu>::forward>(&pass);
    });
}

float NetworkLearner::learn(const NetworkExample& example, float offset, float label, int part) {
    return with_widest_cpu([&]<class Cpu>(Cpu) {
        Pass<Cpu> pass(shape_, weights_.data(), example);
        const float log_odds = offset + Cpu::template call<&Pass<Cpu>::forward>(&pass);
        float error = 1 / (1 + std::exp(-log_odds)) - label;
        if (example.finishing_log_odds) {
            error += finishing_share(example.input_count) *
                     clip(log_odds - *example.finishing_log_odds, -2, 2);
        }
        Cpu::template call<&Pass<Cpu>::backward>(&pass, error, gradients_[part].data());
        return log_odds;
    });
}

[[gnu::flatten]] inline void NetworkLearner::run_step(float rate, float decay) {
    const int count = shape_.weight_count;
    float* total = gradients_.front().data();
    for (Floats& part : std::span(gradients_).subspan(1)) {
        for (int i = 0; i < count; ++i) {
            total[i] += std::exchange(part[i], 0);
        }
    }
    for (int i = 0; i < count; ++i) {
        const float gradient = std::exchange(total[i], 0);
        // The tiny terms keep an unused weight's numbers out of the slow subnormal range.
        means_[i] += 0.1F * (gradient + 1e-12F - means_[i]);
        squares_[i] += 0.002F * (gradient * gradient + 1e-4F - squares_[i]);
        const float change = means_[i] / std::sqrt(squares_[i]) + decay * weights_[i];
        weights_[i] = clip(weights_[i] - rate * change, -largest_weight, largest_weight);
    }
}

void NetworkLearner::step(float rate, float decay) {
    with_widest_cpu(
        [&]<class Cpu>(Cpu) { Cpu::template call<&NetworkLearner::run_step>(this, rate, decay); });
}

Network NetworkLearner::quantised() const {
    Network network{shape_};
    for_each_weight(shape_, [&](int own, int stored, float in_units) {
        network.weights[stored] = static_cast<std::int16_t>(std::lround(weights_[own] * in_units));
    });
    return network;
}

std::vector<std::span<std::byte>> NetworkLearner::memory() {
    const auto bytes = [](Floats& floats) { return std::as_writable_bytes(std::span(floats)); };
    return {bytes(weights_), bytes(means_), bytes(squares_)};
}

}  // namespace crownhead::train
