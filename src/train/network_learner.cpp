#include "network_learner.hpp"

#include <cmath>
#include <cstring>

#include "crownhead/base/cpu.hpp"
#include "crownhead/base/random.hpp"

// Named, since the learner's state is made of these.
namespace crownhead::train::backprop {

using Shape = NetworkShape;

constexpr int batch_size = 2048;
/// How much say the moves have in the sums, which they share with the evaluation.
constexpr float step_importance = 0.02F;
constexpr float unit = 1 << Network::unit_bits;
constexpr float sum_unit = 1 << Network::sum_bits;
constexpr float largest_weight = Network::largest_weight / unit;
constexpr float largest_output = Network::largest_output / unit;

template <std::size_t size>
using Floats = std::array<float, size>;

/// The parts of a Network. A layer's row is one output's.
struct Parameters {
    struct Head {
        std::array<Floats<Shape::products>, Shape::first> first_weights;
        std::array<Floats<Shape::first>, Shape::second> second_weights;
        Floats<Shape::second> second_bias;
        Floats<Shape::second> output_weights;
    };

    std::array<Floats<Shape::sums>, Shape::inputs> piece_weights;
    Floats<Shape::sums> sum_bias;
    std::array<Floats<Shape::first>, Shape::hints> hint_weights;
    std::array<Head, Shape::heads> head;
    std::array<Floats<Shape::products>, Shape::steps> step_weights;
    Floats<Shape::steps> step_bias;

    float* all() { return reinterpret_cast<float*>(this); }
};

constexpr std::size_t parameter_count = sizeof(Parameters) / sizeof(float);

/// What each layer made of one position.
struct Activity {
    Floats<Shape::sums> sums;
    Floats<Shape::products> products;
    Floats<Shape::first> first;
    Floats<Shape::second> second;
};

using Eight [[gnu::vector_size(32)]] = float;

/// A row as vectors, which stay in registers through a loop that adds to it or from it.
template <std::size_t size>
class Vectors {
public:
    void add(const Floats<size>& row, float factor = 1) {
#pragma GCC unroll 32
        for (std::size_t i = 0; i < size / 8; ++i) {
            Eight part;
            std::memcpy(&part, &row[8 * i], sizeof part);
            parts_[i] += factor * part;
        }
    }

    Floats<size> floats() const {
        Floats<size> row;
#pragma GCC unroll 32
        for (std::size_t i = 0; i < size / 8; ++i) {
            std::memcpy(&row[8 * i], &parts_[i], sizeof(Eight));
        }
        return row;
    }

private:
    Eight parts_[size / 8] = {};
};

template <std::size_t size>
void add_scaled(Floats<size>& total, const Floats<size>& part, float factor) {
#pragma GCC unroll 32
    for (std::size_t i = 0; i < size; i += 8) {
        Eight x;
        Eight y;
        std::memcpy(&x, &total[i], sizeof x);
        std::memcpy(&y, &part[i], sizeof y);
        x += factor * y;
        std::memcpy(&total[i], &x, sizeof x);
    }
}

/// Adds in a fixed order, so that every processor gives the same weights.
template <std::size_t size>
float dot(const Floats<size>& a, const Floats<size>& b) {
    Eight lanes{};
#pragma GCC unroll 32
    for (std::size_t i = 0; i < size; i += 8) {
        Eight x;
        Eight y;
        std::memcpy(&x, &a[i], sizeof x);
        std::memcpy(&y, &b[i], sizeof y);
        lanes += x * y;
    }
    lanes += __builtin_shufflevector(lanes, lanes, 4, 5, 6, 7, 0, 1, 2, 3);
    lanes += __builtin_shufflevector(lanes, lanes, 2, 3, 0, 1, 6, 7, 4, 5);
    return lanes[0] + lanes[1];
}

float clip(float value, float low, float high) {
    value = value > low ? value : low;
    return value < high ? value : high;
}

template <class Visit>
void for_each_piece(const NetworkInput& input, Visit visit) {
    for (int kind = 0; kind < 2; ++kind) {
        for (Bits64 left = input.pieces[kind]; left != 0;) {
            visit(input.input_of(kind, take_bit(left)));
        }
    }
}

float forward(const Parameters& weights, const NetworkInput& input, Activity& now) {
    const Parameters::Head& head = weights.head[input.head];
    Vectors<Shape::sums> sums;
    sums.add(weights.sum_bias);
    for_each_piece(input, [&](int piece) { sums.add(weights.piece_weights[piece]); });
    now.sums = sums.floats();
    for (float& sum : now.sums) {
        sum = clip(sum, 0, 1);
    }
    for (int i = 0; i < Shape::products; ++i) {
        now.products[i] = now.sums[i] * now.sums[i + Shape::products];
    }
    now.first = weights.hint_weights[input.hints[0]];
    add_scaled(now.first, weights.hint_weights[input.hints[1]], 1);
    for (int i = 0; i < Shape::first; ++i) {
        now.first[i] += dot(now.products, head.first_weights[i]);
    }
    for (float& value : now.first) {
        value = clip(value, 0, largest_output);
    }
    for (int i = 0; i < Shape::second; ++i) {
        now.second[i] = head.second_bias[i] + dot(now.first, head.second_weights[i]);
    }
    for (float& value : now.second) {
        value = clip(value, 0, largest_output);
    }
    return dot(now.second, head.output_weights);
}

/// A value that was clipped passes no slope back.
template <std::size_t size>
void stop_at_clipped(Floats<size>& slopes, const Floats<size>& values, float high) {
#pragma GCC unroll 1
    for (std::size_t i = 0; i < size; ++i) {
        slopes[i] = values[i] * (high - values[i]) > 0 ? slopes[i] : 0;
    }
}

/// Adds a layer's gradients, and returns the slopes of its inputs.
template <std::size_t from, std::size_t to>
Floats<from> back_through(const std::array<Floats<from>, to>& weights,
                          std::array<Floats<from>, to>& gradients, const Floats<from>& inputs,
                          const Floats<to>& slopes) {
    std::uint32_t mask = 0;
    for (std::size_t i = 0; i < to; ++i) {
        mask |= (slopes[i] != 0 ? 1U : 0U) << i;
    }
    Vectors<from> back;
    for (Bits64 live = mask; live != 0;) {
        const int i = take_bit(live);
        add_scaled(gradients[i], inputs, slopes[i]);
        back.add(weights[i], slopes[i]);
    }
    return back.floats();
}

using Chances = Floats<EnglishFamily::max_moves>;

/// Each step's chance to be the best.
Chances chances_of(const Parameters& weights, const Activity& now,
                   std::span<const std::uint16_t> steps) {
    Chances chances;
    float total = 0;
    for (std::size_t i = 0; i < steps.size(); ++i) {
        const float promise =
            weights.step_bias[steps[i]] + dot(now.products, weights.step_weights[steps[i]]);
        total += chances[i] = std::exp(clip(promise, -40, 40));
    }
    for (std::size_t i = 0; i < steps.size(); ++i) {
        chances[i] /= total;
    }
    return chances;
}

/// Adds the steps' gradients, and returns the slopes of the products.
Floats<Shape::products> back_from_steps(const Parameters& weights, const Activity& now,
                                        const BestStep& best, Parameters& gradients) {
    const Chances chances = chances_of(weights, now, best.steps);
    Vectors<Shape::products> back;
    for (int i = 0; i < std::ssize(best.steps); ++i) {
        const int step = best.steps[i];
        const float slope = chances[i] - (i == best.place ? 1.0F : 0.0F);
        gradients.step_bias[step] += slope;
        add_scaled(gradients.step_weights[step], now.products, slope);
        back.add(weights.step_weights[step], slope);
    }
    return back.floats();
}

void backward(const Parameters& weights, const NetworkInput& input, const Activity& now,
              float slope, const BestStep& best, Parameters& gradients) {
    const Parameters::Head& head = weights.head[input.head];
    Parameters::Head& changes = gradients.head[input.head];
    add_scaled(changes.output_weights, now.second, slope);

    Floats<Shape::second> second{};
    add_scaled(second, head.output_weights, slope);
    stop_at_clipped(second, now.second, largest_output);
    add_scaled(changes.second_bias, second, 1);

    auto first = back_through(head.second_weights, changes.second_weights, now.first, second);
    stop_at_clipped(first, now.first, largest_output);
    for (const int hint : input.hints) {
        add_scaled(gradients.hint_weights[hint], first, 1);
    }

    auto products = back_through(head.first_weights, changes.first_weights, now.products, first);
    if (best.steps.size() > 1) {
        add_scaled(products, back_from_steps(weights, now, best, gradients), step_importance);
    }
    Floats<Shape::sums> sums;
    for (int i = 0; i < Shape::products; ++i) {
        sums[i] = products[i] * now.sums[i + Shape::products];
        sums[i + Shape::products] = products[i] * now.sums[i];
    }
    stop_at_clipped(sums, now.sums, 1);
    add_scaled(gradients.sum_bias, sums, 1);
    for_each_piece(input, [&](int piece) { add_scaled(gradients.piece_weights[piece], sums, 1); });
}

template <std::size_t size>
void round_row(const Floats<size>& row, float factor, std::array<std::int16_t, size>& rounded) {
    for (std::size_t i = 0; i < size; ++i) {
        rounded[i] = static_cast<std::int16_t>(std::lround(row[i] * factor));
    }
}

template <std::size_t from, std::size_t to, class Layer>
void round_layer(const std::array<Floats<from>, to>& weights, Layer& rounded) {
    for (std::size_t output = 0; output < to; ++output) {
        for (std::size_t input = 0; input < from; ++input) {
            rounded[input / 2][2 * output + input % 2] =
                static_cast<std::int16_t>(std::lround(weights[output][input] * unit));
        }
    }
}

}  // namespace crownhead::train::backprop

namespace crownhead::train {

using namespace backprop;

struct alignas(32) NetworkLearner::State {
    Parameters weights{};
    Parameters gradients{};
    /// Adam's running means of the gradients and of their squares.
    Floats<parameter_count> means{};
    Floats<parameter_count> squares{};
    std::uint64_t examples = 0;

    [[gnu::flatten]] float predict(const NetworkInput* input) const {
        alignas(32) Activity now;
        return forward(weights, *input, now);
    }

    [[gnu::flatten]] float learn(const NetworkInput* input, float offset, float label,
                                 const BestStep* best) {
        alignas(32) Activity now;
        const float prediction = offset + forward(weights, *input, now);
        backward(weights, *input, now, 1 / (1 + std::exp(-prediction)) - label, *best, gradients);
        return prediction;
    }

    [[gnu::flatten]] void step(float rate, float decay) {
        float* values = weights.all();
        const float* slopes = gradients.all();
        for (std::size_t i = 0; i < parameter_count; ++i) {
            // The tiny terms keep an unused weight's numbers out of the slow subnormal range.
            means[i] += 0.1F * (slopes[i] + 1e-12F - means[i]);
            squares[i] += 0.002F * (slopes[i] * slopes[i] + 1e-4F - squares[i]);
            const float change = means[i] / std::sqrt(squares[i]) + decay * values[i];
            values[i] = clip(values[i] - rate * change, -largest_weight, largest_weight);
        }
        gradients = {};
    }
};

NetworkLearner::NetworkLearner() : state_(std::make_unique<State>()) {
    Random random(1);
    const auto scatter = [&](auto& row, double spread) {
        for (float& weight : row) {
            weight = static_cast<float>(spread * (2 * random.fraction() - 1));
        }
    };
    Parameters& weights = state_->weights;
    for (auto& row : weights.piece_weights) {
        scatter(row, 0.1);
    }
    weights.sum_bias.fill(0.4F);
    // The heads begin alike, so that they agree about what to ask of the sums.
    Parameters::Head& head = weights.head.front();
    for (auto& row : head.first_weights) {
        scatter(row, 0.2);
    }
    for (auto& row : head.second_weights) {
        scatter(row, 0.4);
    }
    head.second_bias.fill(0.1F);
    scatter(head.output_weights, 0.3);
    weights.head.fill(head);
    for (auto& row : weights.hint_weights) {
        row.fill(0.2F);
    }
    // Starting high makes the first steps small.
    state_->squares.fill(100);
}

NetworkLearner::~NetworkLearner() = default;

float NetworkLearner::predict(const NetworkInput& input) const {
    return with_vectors(
        [&]<class Cpu>(Cpu) { return Cpu::template call<&State::predict>(state_.get(), &input); });
}

float NetworkLearner::learn(const NetworkInput& input, float offset, float label,
                            const BestStep& best, float rate, float decay) {
    return with_vectors([&]<class Cpu>(Cpu) {
        State* state = state_.get();
        const float prediction =
            Cpu::template call<&State::learn>(state, &input, offset, label, &best);
        if (++state->examples % batch_size == 0) {
            Cpu::template call<&State::step>(state, rate, decay);
        }
        return prediction;
    });
}

std::shared_ptr<const Network> NetworkLearner::rounded() const {
    const Parameters& weights = state_->weights;
    auto network = std::make_shared<Network>();
    for (int i = 0; i < Shape::inputs; ++i) {
        round_row(weights.piece_weights[i], sum_unit, network->piece_weights[i]);
    }
    round_row(weights.sum_bias, sum_unit, network->sum_bias);
    for (int i = 0; i < Shape::hints; ++i) {
        round_row(weights.hint_weights[i], unit, network->hint_weights[i]);
    }
    for (int i = 0; i < Shape::heads; ++i) {
        const Parameters::Head& head = weights.head[i];
        round_layer(head.first_weights, network->head[i].first_weights);
        round_layer(head.second_weights, network->head[i].second_weights);
        round_row(head.second_bias, unit, network->head[i].second_bias);
        round_row(head.output_weights, unit, network->head[i].output_weights);
    }
    for (int i = 0; i < Shape::steps; ++i) {
        round_row(weights.step_weights[i], unit, network->step_weights[i]);
    }
    round_row(weights.step_bias, unit, network->step_bias);
    return network;
}

}  // namespace crownhead::train
