#include "crownhead/train/fit.hpp"

#include <cmath>

#include "crownhead/base/error.hpp"
#include "crownhead/base/random.hpp"
#include "crownhead/eval/evaluator.hpp"
#include "crownhead/train/games.hpp"
#include "regression.hpp"

namespace crownhead::train {
namespace {

constexpr int games_per_held_out = 20;

double excess_cross_entropy(double log_odds, double label) {
    const auto term = [](double share, double against) {
        return share > 0 ? share * (std::log(share) + std::log1p(std::exp(against))) : 0;
    };
    return term(label, -log_odds) + term(1 - label, log_odds);
}

template <class Family>
class Fitter {
public:
    Fitter(const Family& family, const Variant& variant, const FitSettings& settings)
        : family_(family),
          variant_(variant),
          settings_(settings),
          features_(family),
          material_(family),
          regression_(FeatureLayout{variant.board.size()}) {}

    void add(const TrainingGame& game) {
        auto& samples = ++games_ % games_per_held_out == 0 ? held_out_ : fitted_;
        const std::vector<double> labels = labels_of(game, settings_.foresight);
        for (std::size_t i = 0; i < labels.size(); ++i) {
            // The search never evaluates a position with a capture to make.
            const auto position = to_bits(family_, game.plies[i].position);
            if (capturers(family_, position) == 0) {
                samples.push_back({position, static_cast<float>(labels[i])});
            }
        }
    }

    Weights fit(const std::function<void(const FitProgress&)>& on_epoch) {
        if (held_out_.empty() || fitted_.empty()) {
            throw Error("there are too few games to fit; it takes at least 20");
        }
        on_epoch({0, fitted_.size(), loss_over(fitted_), loss_over(held_out_)});
        for (int epoch = 1; epoch <= settings_.epochs; ++epoch) {
            const double loss = run_epoch(epoch);
            on_epoch({epoch, fitted_.size(), loss, loss_over(held_out_)});
        }
        Weights weights{.variant = std::string(variant_.name), .pairs = regression_.rounded()};
        calibrate(weights);
        return weights;
    }

private:
    struct Sample {
        PositionOf<Family> position;
        float label;
    };

    Example example_of(const Sample& sample) const {
        Example example;
        features_.for_each(sample.position,
                           [&](int place) { example.places[example.count++] = place; });
        example.early = static_cast<float>(features_.phase(sample.position)) / full_phase;
        example.offset = static_cast<float>(material_(sample.position)) / Weights::units_per_logit;
        example.label = sample.label;
        return example;
    }

    double loss_over(const std::vector<Sample>& samples) const {
        double total = 0;
        for (const Sample& sample : samples) {
            total += excess_cross_entropy(regression_.predict(example_of(sample)), sample.label);
        }
        return total / static_cast<double>(samples.size());
    }

    double run_epoch(int epoch) {
        for (std::size_t i = fitted_.size(); i > 1; --i) {
            std::swap(fitted_[i - 1], fitted_[random_.below(i)]);
        }
        // The steps shrink at the end, so that the last positions seen do not count for more.
        const double left = 1 - (epoch - 1.0) / settings_.epochs;
        const auto rate = static_cast<float>(settings_.rate * std::min(1.0, 2 * left));
        double total = 0;
        for (const Sample& sample : fitted_) {
            total += excess_cross_entropy(
                regression_.learn(example_of(sample), rate, static_cast<float>(settings_.decay)),
                sample.label);
        }
        return total / static_cast<double>(fitted_.size());
    }

    /// Sets the scale so that, with equal material, losing a man costs 100 on average. In giveaway
    /// a man has no such worth, and the scale stays as it is.
    void calibrate(Weights& weights) const {
        const Evaluator evaluate(family_, &weights);
        double cost = 0;
        int men = 0;
        for (const auto& [position, label] : held_out_) {
            const bool level = material_(position) == 0;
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
    Features<Family> features_;
    MaterialCount<Family> material_;
    Regression regression_;
    Random random_{1};
    std::uint64_t games_ = 0;
    std::vector<Sample> fitted_;
    std::vector<Sample> held_out_;
};

}  // namespace

Weights fit_weights(const Variant& variant, const std::vector<std::string>& files,
                    const FitSettings& settings,
                    const std::function<void(const FitProgress&)>& on_epoch) {
    return with_family(variant, [&](const auto& family) {
        Fitter fitter(family, variant, settings);
        for (const std::string& file : files) {
            for (const TrainingGame& game : read_games(file, variant)) {
                fitter.add(game);
            }
        }
        return fitter.fit(on_epoch);
    });
}

}  // namespace crownhead::train
