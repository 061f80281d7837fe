#include "crownhead/train/fit.hpp"

#include <cmath>

#include "crownhead/base/error.hpp"
#include "crownhead/base/random.hpp"
#include "crownhead/eval/evaluator.hpp"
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

/// What a model is to learn from one position, and how fast.
struct Lesson {
    /// The log-odds that material alone gives.
    float offset;
    float label;
    /// The place of the search's move among the plain ones, or `no_best_move`.
    int best_move;
    /// Multiples of the model's usual ones.
    float rate;
    float decay;
    /// The share of the whole fit still to come. The steps shrink with it, so that the last
    /// positions seen do not count for more.
    float left;
};

template <class Family>
class PatternModel {
public:
    explicit PatternModel(const Family& family)
        : features_(family), regression_(FeatureLayout{family.layout.board.size()}) {}

    float predict(const PositionOf<Family>& position) const {
        return regression_.predict(example_of(position));
    }

    float learn(const PositionOf<Family>& position, const Lesson& lesson) {
        Example example = example_of(position);
        example.offset = lesson.offset;
        example.label = lesson.label;
        return regression_.learn(example, 0.05F * lesson.rate * std::min(1.0F, 2 * lesson.left),
                                 0.001F * lesson.decay);
    }

    void write_to(Weights& weights) const { weights.pairs = regression_.rounded(); }

private:
    Example example_of(const PositionOf<Family>& position) const {
        Example example;
        features_.for_each(position, [&](int place) { example.places[example.count++] = place; });
        example.early = static_cast<float>(features_.phase(position)) / full_phase;
        return example;
    }

    Features<Family> features_;
    Regression regression_;
};

class NetworkModel {
public:
    explicit NetworkModel(const EnglishFamily& /*family*/) {}

    float predict(const PositionOf<EnglishFamily>& position) const {
        return learner_.predict(NetworkInput(position));
    }

    float learn(const PositionOf<EnglishFamily>& position, const Lesson& lesson) {
        MoveList<EnglishFamily> moves;
        if (lesson.best_move != no_best_move) {
            moves.fill_plain_moves(EnglishFamily(), position);
        }
        const NetworkSteps steps(position, moves);
        return learner_.learn(NetworkInput(position), lesson.offset, lesson.label,
                              {steps.all(), lesson.best_move}, 0.016F * lesson.rate * lesson.left,
                              0.02F * lesson.decay);
    }

    void write_to(Weights& weights) const { weights.network = learner_.rounded(); }

private:
    NetworkLearner learner_;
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
        Weights weights{.variant = std::string(variant_.name)};
        learner_.write_to(weights);
        calibrate(weights);
        return weights;
    }

private:
    struct Sample {
        PositionOf<Family> position;
        float offset;
        float label;
        int best_move;
    };

    /// The move that led to the next ply, unless it was a random one or none was played.
    int best_move_in(const TrainingGame& game, std::size_t ply) const {
        if (game.plies[ply].stands_alone || ply + 1 == game.plies.size()) {
            return no_best_move;
        }
        const auto position = to_bits(family_, game.plies[ply].position);
        const auto next = to_bits(family_, game.plies[ply + 1].position);
        MoveList<Family> moves;
        moves.fill_plain_moves(family_, position);
        for (int place = 0; place < moves.size(); ++place) {
            if (make_move(family_, position, moves[place]).theirs == next.theirs) {
                return place;
            }
        }
        return no_best_move;
    }

    void add(const TrainingGame& game) {
        auto& samples = ++games_ % games_per_held_out == 0 ? held_out_ : fitted_;
        const std::vector<double> labels = labels_of(game, settings_.foresight);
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
    static double mean_loss(const std::vector<Sample>& samples, Predict predict) {
        double total = 0;
        for (const Sample& sample : samples) {
            total += excess_cross_entropy(predict(sample), sample.label);
        }
        return total / static_cast<double>(samples.size());
    }

    static double material_loss(const std::vector<Sample>& samples) {
        return mean_loss(samples, [](const Sample& sample) { return sample.offset; });
    }

    double held_out_loss() const {
        return mean_loss(held_out_, [&](const Sample& sample) {
            return sample.offset + learner_.predict(sample.position);
        });
    }

    double run_epoch(int epoch) {
        for (std::size_t i = fitted_.size(); i > 1; --i) {
            std::swap(fitted_[i - 1], fitted_[random_.below(i)]);
        }
        double left = 1 - (epoch - 1.0) / settings_.epochs;
        const double share = 1.0 / settings_.epochs / static_cast<double>(fitted_.size());
        return mean_loss(fitted_, [&](const Sample& sample) {
            left -= share;
            return learner_.learn(
                sample.position,
                {sample.offset, sample.label, sample.best_move, static_cast<float>(settings_.rate),
                 static_cast<float>(settings_.decay), static_cast<float>(left)});
        });
    }

    /// Sets the scale so that, with equal material, losing a man costs 100 on average. In giveaway
    /// a man has no such worth, and the scale stays as it is.
    void calibrate(Weights& weights) const {
        Evaluator evaluate(family_, &weights);
        double cost = 0;
        int men = 0;
        for (const auto& [position, offset, label, best_move] : held_out_) {
            const bool level = offset == 0;
            for (auto left = level ? position.mine & ~position.kings : 0; left != 0; ++men) {
                auto poorer = position;
                poorer.mine ^= typename Family::Bits{1} << take_bit(left);
                cost += evaluate(position) - evaluate(poorer);
            }
        }
        if (family_.rules.goal != Goal::giveaway && cost > 10.0 * men) {
            weights.scale = static_cast<int>(std::lround(weights.scale * 100.0 * men / cost));
        }
    }

    const Family& family_;
    const Variant& variant_;
    const FitSettings& settings_;
    MaterialCount<Family> material_;
    Learner learner_;
    Random random_{1};
    std::uint64_t games_ = 0;
    std::vector<Sample> fitted_;
    std::vector<Sample> held_out_;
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
        return Fitter<EnglishFamily, NetworkModel>(family, variant, settings).fit(files, on_epoch);
    }
    return with_family(variant, [&]<class Family>(const Family& family) {
        return Fitter<Family, PatternModel<Family>>(family, variant, settings).fit(files, on_epoch);
    });
}

}  // namespace crownhead::train
