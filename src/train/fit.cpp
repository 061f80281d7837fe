#include "crownhead/train/fit.hpp"

#include <cmath>

#include "crownhead/base/error.hpp"
#include "crownhead/base/random.hpp"
#include "crownhead/eval/evaluation.hpp"
#include "crownhead/eval/material.hpp"
#include "crownhead/train/games.hpp"
#include "network_learner.hpp"
#include "regression.hpp"

namespace crownhead::train {
namespace {

constexpr int games_per_held_out = 20;
constexpr int no_best_move = -1;

float excess_cross_entropy(float log_odds, float label) {
    const auto own = [](float share) { return share > 0 ? share * std::log(share) : 0; };
    const float soft_plus = std::max(log_odds, 0.0F) + std::log(1 + std::exp(-std::abs(log_odds)));
    return soft_plus - label * log_odds + own(label) + own(1 - label);
}

template <class Family>
struct Sample {
    PositionOf<Family> position;
    /// The log-odds that material alone gives.
    float offset;
    float label;
    /// The index of the search's move among the plain ones, or `no_best_move`.
    int best_move;
};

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
    explicit PatternModel(const Family& family)
        : features_(family), regression_(PatternLayout{family.layout.board.size()}) {}

    float predict(const Sample<Family>& sample) const {
        return regression_.predict(example_of(sample));
    }

    float learn(const Sample<Family>& sample, const Schedule& now) {
        return regression_.learn(example_of(sample),
                                 0.05F * now.rate * std::min(1.0F, 2 * now.left),
                                 0.001F * now.decay);
    }

    PatternTables quantised() const { return regression_.quantised(); }

private:
    PatternExample example_of(const Sample<Family>& sample) const {
        PatternExample example;
        features_.for_each(sample.position, [&](int i) { example.indices[example.count++] = i; });
        example.early = static_cast<float>(features_.phase(sample.position)) / full_phase;
        example.offset = sample.offset;
        example.label = sample.label;
        return example;
    }

    PatternFeatures<Family> features_;
    Regression regression_;
};

template <class Family>
class NetworkModel {
public:
    explicit NetworkModel(const Family& family)
        : family_(family),
          features_(family, english_network_shape),
          learner_(english_network_shape) {}

    float predict(const Sample<Family>& sample) const {
        return sample.offset + learner_.predict({features_, sample.position});
    }

    float learn(const Sample<Family>& sample, const Schedule& now) {
        NetworkExample example(features_, sample.position);
        if (sample.best_move != no_best_move) {
            MoveList<Family> moves;
            moves.fill_plain_moves(family_, sample.position);
            example.add_moves(features_, sample.position, moves, sample.best_move);
        }
        const float log_odds = learner_.learn(example, sample.offset, sample.label);
        if (++examples_ % batch_size == 0) {
            learner_.step(0.016F * now.rate * now.left, 0.02F * now.decay);
        }
        return log_odds;
    }

    Network quantised() const { return learner_.quantised(); }

private:
    static constexpr int batch_size = 2048;

    Family family_;
    NnueFeatures<Family> features_;
    NetworkLearner learner_;
    std::uint64_t examples_ = 0;
};

template <class Family, class Learner>
class Fitter {
public:
    Fitter(const Family& family, const Variant& variant, const FitSettings& settings)
        : family_(family),
          variant_(variant),
          settings_(settings),
          material_(family),
          learner_(family) {}

    Weights fit(const std::vector<std::string>& files,
                const std::function<void(const FitProgress&)>& on_epoch) {
        for (const std::string& file : files) {
            for (const TrainingGame& game : read_games(file, variant_)) {
                add(game);
            }
        }
        if (held_out_.empty() || fitted_.empty()) {
            throw Error("there are too few games to fit; it takes at least 20");
        }
        on_epoch({0, fitted_.size(), material_loss(fitted_), material_loss(held_out_)});
        for (int epoch = 1; epoch <= settings_.epochs; ++epoch) {
            const double loss = run_epoch(epoch);
            on_epoch({epoch, fitted_.size(), loss, held_out_loss()});
        }
        Weights weights{.variant = std::string(variant_.name), .model = learner_.quantised()};
        calibrate(weights);
        return weights;
    }

private:
    using Samples = std::vector<Sample<Family>>;

    /// The move that led to the next ply, unless it was a random one or none was played.
    int best_move_in(const TrainingGame& game, std::size_t ply) const {
        if (game.plies[ply].ends_return || ply + 1 == game.plies.size()) {
            return no_best_move;
        }
        const auto position = to_bits(family_, game.plies[ply].position);
        const auto next = to_bits(family_, game.plies[ply + 1].position);
        MoveList<Family> moves;
        moves.fill_plain_moves(family_, position);
        for (int i = 0; i < moves.size(); ++i) {
            if (make_move(family_, position, moves[i]).theirs == next.theirs) {
                return i;
            }
        }
        return no_best_move;
    }

    void add(const TrainingGame& game) {
        auto& samples = ++games_ % games_per_held_out == 0 ? held_out_ : fitted_;
        const std::vector<double> labels = labels_of(game, settings_.lambda);
        for (std::size_t i = 0; i < labels.size(); ++i) {
            // The search never evaluates a position with a capture to make.
            const auto position = to_bits(family_, game.plies[i].position);
            if (capturers(family_, position) == 0) {
                const float offset = 1.0F * material_(position) / Weights::units_per_logit;
                samples.push_back(
                    {position, offset, static_cast<float>(labels[i]), best_move_in(game, i)});
            }
        }
    }

    template <class Predict>
    static double mean_loss(const Samples& samples, Predict predict) {
        double total = 0;
        for (const auto& sample : samples) {
            total += excess_cross_entropy(predict(sample), sample.label);
        }
        return total / static_cast<double>(samples.size());
    }

    static double material_loss(const Samples& samples) {
        return mean_loss(samples, [](const auto& sample) { return sample.offset; });
    }

    double held_out_loss() const {
        return mean_loss(held_out_, [&](const auto& sample) { return learner_.predict(sample); });
    }

    double run_epoch(int epoch) {
        for (std::size_t i = fitted_.size(); i > 1; --i) {
            std::swap(fitted_[i - 1], fitted_[random_.below(i)]);
        }
        double left = 1 - (epoch - 1.0) / settings_.epochs;
        const double share = 1.0 / settings_.epochs / static_cast<double>(fitted_.size());
        return mean_loss(fitted_, [&](const auto& sample) {
            left -= share;
            return learner_.learn(
                sample, {static_cast<float>(settings_.rate), static_cast<float>(settings_.decay),
                         static_cast<float>(left)});
        });
    }

    /// Sets the scale so that, with equal material, losing a man costs 100 on average. In giveaway
    /// a man has no such worth, and the scale stays as it is.
    void calibrate(Weights& weights) const {
        const auto evaluation = AnyEvaluation<Family>::make(family_, &weights);
        double cost = 0;
        int men = 0;
        for (const auto& [position, offset, label, best_move] : held_out_) {
            const bool level = offset == 0;
            for (auto left = level ? position.mine & ~position.kings : 0; left != 0; ++men) {
                auto poorer = position;
                poorer.mine ^= typename Family::Bits{1} << take_bit(left);
                cost += evaluation->score(position) - evaluation->score(poorer);
            }
        }
        if (family_.rules.goal != Goal::giveaway && cost > 10.0 * men) {
            weights.scale = static_cast<int>(std::lround(weights.scale * 100.0 * men / cost));
        }
    }

    const Family& family_;
    const Variant& variant_;
    const FitSettings& settings_;
    Material<Family> material_;
    Learner learner_;
    Random random_{1};
    std::uint64_t games_ = 0;
    Samples fitted_;
    Samples held_out_;
};

}  // namespace

Weights fit_weights(const Variant& variant, const std::vector<std::string>& files,
                    const FitSettings& settings,
                    const std::function<void(const FitProgress&)>& on_epoch) {
    if (settings.model == Model::network) {
        if (variant != english_variant()) {
            throw Error("the network is for English alone");
        }
        const EnglishFamily family;
        return Fitter<EnglishFamily, NetworkModel<EnglishFamily>>(family, variant, settings)
            .fit(files, on_epoch);
    }
    return with_family(variant, [&]<class Family>(const Family& family) {
        return Fitter<Family, PatternModel<Family>>(family, variant, settings).fit(files, on_epoch);
    });
}

}  // namespace crownhead::train
