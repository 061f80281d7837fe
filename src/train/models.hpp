#pragma once

#include <cmath>
#include <numeric>
#include <span>

#include "crownhead/eval/material.hpp"
#include "network_learner.hpp"
#include "regression.hpp"
#include "samples.hpp"

// What can be fitted. A model learns batches of samples, and adds its log-odds to those of
// material.
namespace crownhead::train {

inline float excess_cross_entropy(float log_odds, float label) {
    const auto own = [](float share) { return share > 0 ? share * std::log(share) : 0; };
    const float soft_plus = std::max(log_odds, 0.0F) + std::log(1 + std::exp(-std::abs(log_odds)));
    return soft_plus - label * log_odds + own(label) + own(1 - label);
}

template <class Family>
float material_log_odds(const Material<Family>& material, const Sample<Family>& sample) {
    return static_cast<float>(material(sample.position)) / Weights::units_per_logit;
}

/// How fast a model learns just now.
struct Schedule {
    /// Multiples of the model's usual learning rate and weight decay.
    float rate;
    float decay;
    /// The share of the whole fit still to come. The rate falls with it, so that the last
    /// positions seen do not count for more.
    float left;
};

template <class Family>
class PatternModel {
public:
    PatternModel(const Family& family, const FitSettings& /*settings*/)
        : material_(family),
          features_(family),
          regression_(PatternLayout{family.layout.board.size()}) {}

    float predict(const Sample<Family>& sample) const {
        return regression_.predict(example_of(sample));
    }

    /// Returns the total loss.
    double learn(std::span<const Sample<Family>> batch, const Schedule& now) {
        const float rate = 0.05F * now.rate * std::min(1.0F, 2 * now.left);
        double loss = 0;
        for (const Sample<Family>& sample : batch) {
            loss += excess_cross_entropy(
                regression_.learn(example_of(sample), rate, 0.001F * now.decay), sample.label);
        }
        return loss;
    }

    Regression& learner() { return regression_; }

private:
    PatternExample example_of(const Sample<Family>& sample) const {
        PatternExample example;
        features_.for_each(sample.position, [&](int i) { example.indices[example.count++] = i; });
        example.early = static_cast<float>(features_.phase(sample.position)) / full_phase;
        example.offset = material_log_odds(material_, sample);
        example.label = sample.label;
        return example;
    }

    Material<Family> material_;
    PatternFeatures<Family> features_;
    Regression regression_;
};

template <class Family>
class NetworkModel {
public:
    NetworkModel(const Family& family, const FitSettings& settings)
        : family_(family),
          material_(family),
          shape_(family.layout.board, settings.accumulator),
          features_(family, shape_),
          threads_(settings.threads),
          learner_(shape_, threads_) {
        if (settings.start) {
            learner_.start_from(std::get<Network>(settings.start->model));
        }
    }

    float predict(const Sample<Family>& sample) const {
        return material_log_odds(material_, sample) +
               learner_.predict({features_, sample.position});
    }

    /// Returns the total loss.
    double learn(std::span<const Sample<Family>> batch, const Schedule& now) {
        std::vector<double> losses(threads_);
        for_each_index(threads_, threads_, [&](std::size_t part, int /*thread*/) {
            const std::size_t first = batch.size() * part / threads_;
            const std::size_t end = batch.size() * (part + 1) / threads_;
            losses[part] = learn_part(batch.subspan(first, end - first), static_cast<int>(part));
        });
        learner_.step(0.016F * now.rate * now.left, 0.02F * now.decay);
        return std::accumulate(losses.begin(), losses.end(), 0.0);
    }

    NetworkLearner& learner() { return learner_; }

private:
    double learn_part(std::span<const Sample<Family>> samples, int part) {
        double loss = 0;
        MoveList<Family> moves;
        for (const Sample<Family>& sample : samples) {
            NetworkExample example(features_, sample.position);
            if (sample.best_move != no_best_move) {
                moves.fill_plain_moves(family_, sample.position);
                example.add_moves(features_, sample.position, moves, sample.best_move);
            }
            const float offset = material_log_odds(material_, sample);
            if (sample.plies_to_win != 0) {
                example.finishing_log_odds = finishing_log_odds(sample.plies_to_win, offset);
            }
            loss += excess_cross_entropy(learner_.learn(example, offset, sample.label, part),
                                         sample.label);
        }
        return loss;
    }

    Family family_;
    Material<Family> material_;
    NetworkShape shape_;
    NnueFeatures<Family> features_;
    int threads_;
    NetworkLearner learner_;
};

}  // namespace crownhead::train
