#include "crownhead/train/fit.hpp"

#include <fmt/format.h>

#include "checkpoint.hpp"
#include "crownhead/eval/evaluation.hpp"
#include "models.hpp"

namespace crownhead::train {
namespace {

constexpr std::size_t batch_size = 2048;

/// How far a fit has come.
struct Cursor {
    int epoch = 1;
    int pool = 0;
    /// Of this epoch.
    std::uint64_t samples = 0;
    double loss = 0;
};

template <class Family, class Learner>
class Fitter {
public:
    Fitter(const Family& family, const Variant& variant, const std::vector<std::string>& files,
           const FitSettings& settings)
        : family_(family),
          variant_(variant),
          settings_(settings),
          material_(family),
          model_(family, settings),
          stream_(family, variant, files, settings,
                  [&](const Sample<Family>& sample) { material_loss_ += material_loss(sample); }) {
        if (stream_.held_out().empty() || stream_.size() == 0) {
            throw Error("there are too few games to fit; it takes a file of at least 20");
        }
    }

    Weights fit(const FitListener& listener) {
        Checkpoint::Memory memory = model_.learner().memory();
        memory.push_back(std::as_writable_bytes(std::span(&at_, 1)));
        const Checkpoint checkpoint(settings_.checkpoint, variant_, description(), memory);
        if (!checkpoint.restore()) {
            listener.on_warning(settings_.checkpoint + " is not of this fit, which starts afresh");
        }
        const auto size = static_cast<double>(stream_.size());
        listener.on_epoch({0, stream_.size(), material_loss_ / size,
                           held_out_loss([&](const auto& one) { return material_loss(one); })});
        for (; at_.epoch <= settings_.epochs; at_ = {.epoch = at_.epoch + 1}) {
            for (const auto pools = stream_.pools(at_.epoch); at_.pool < std::ssize(pools);) {
                learn(stream_.load(pools[at_.pool], Random(scramble(at_.epoch) + at_.pool)));
                ++at_.pool;
                checkpoint.save();
            }
            listener.on_epoch(
                {at_.epoch, stream_.size(), at_.loss / size, held_out_loss([&](const auto& one) {
                     return excess_cross_entropy(model_.predict(one), one.label);
                 })});
        }
        Weights weights{.variant = stored_name(variant_), .model = model_.learner().quantised()};
        calibrate(weights);
        return weights;
    }

private:
    /// The loss over all the samples stands for the games, wherever their files now lie.
    std::string description() const {
        const FitSettings& s = settings_;
        return fmt::format("{} {} {} {} {} {} {} {} {} {}", static_cast<int>(s.model), s.epochs,
                           s.lambda, s.rate, s.decay, s.accumulator, s.memory_mb, stream_.size(),
                           material_loss_, s.start ? format_weights(*s.start) : "");
    }

    void learn(std::span<const Sample<Family>> samples) {
        while (!samples.empty()) {
            const auto batch = samples.first(std::min(batch_size, samples.size()));
            const double done =
                at_.epoch - 1 +
                static_cast<double>(at_.samples) / static_cast<double>(stream_.size());
            at_.loss += model_.learn(
                batch, {static_cast<float>(settings_.rate), static_cast<float>(settings_.decay),
                        static_cast<float>(1 - done / settings_.epochs)});
            at_.samples += batch.size();
            samples = samples.subspan(batch.size());
        }
    }

    float material_loss(const Sample<Family>& sample) const {
        return excess_cross_entropy(material_log_odds(material_, sample), sample.label);
    }

    template <class Loss>
    double held_out_loss(Loss loss_of) const {
        double total = 0;
        for (const auto& sample : stream_.held_out()) {
            total += loss_of(sample);
        }
        return total / static_cast<double>(stream_.held_out().size());
    }

    /// Sets the scale so that, with equal material, losing a man costs 100 on average. In giveaway
    /// a man has no such worth, and the scale stays as it is.
    void calibrate(Weights& weights) const {
        const auto evaluation = AnyEvaluation<Family>::make(family_, &weights);
        double cost = 0;
        int men = 0;
        for (const Sample<Family>& sample : stream_.held_out()) {
            const auto& position = sample.position;
            const bool level = material_(position) == 0;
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
    Learner model_;
    /// In total, over the samples that are fitted.
    double material_loss_ = 0;
    SampleStream<Family> stream_;
    Cursor at_;
};

/// Settles the accumulator's size, and checks the weights to start from.
FitSettings with_network_shape(FitSettings settings, const Variant& variant) {
    const auto like = settings.start ? settings.start : EvalChoice().weights_for(variant);
    const Network* network = like ? std::get_if<Network>(&like->model) : nullptr;
    if (settings.accumulator == 0) {
        settings.accumulator = network != nullptr ? network->shape.accumulator : 256;
    }
    if (!NetworkShape::allows(settings.accumulator)) {
        throw UsageError(fmt::format("an accumulator must be a multiple of {}, up to {}",
                                     NetworkShape::accumulator_step,
                                     NetworkShape::max_accumulator));
    }
    if (settings.start && network == nullptr) {
        throw Error("the weights to start from are pattern tables, and not a network");
    }
    if (settings.start && network->shape.is_orthogonal != variant.board.is_orthogonal()) {
        throw Error(
            fmt::format("a network for {} cannot start one for {}, whose pieces move along "
                        "other lines",
                        settings.start->variant, variant.name));
    }
    return settings;
}

template <class Family>
Weights fit_in_family(const Family& family, const Variant& variant,
                      const std::vector<std::string>& files, const FitSettings& settings,
                      const FitListener& listener) {
    if (settings.model == Model::network) {
        const FitSettings shaped = with_network_shape(settings, variant);
        return Fitter<Family, NetworkModel<Family>>(family, variant, files, shaped).fit(listener);
    }
    if constexpr (Family::BitLayout::is_orthogonal) {
        throw UsageError(fmt::format("{} has no pattern tables; give --network", variant.title));
    } else {
        return Fitter<Family, PatternModel<Family>>(family, variant, files, settings).fit(listener);
    }
}

}  // namespace

/// The rules are a small part of the work, so English does without a family of its own here.
Weights fit_weights(const Variant& variant, const std::vector<std::string>& files,
                    const FitSettings& settings, const FitListener& listener) {
    return with_configurable_family(variant, [&](const auto& family) {
        return fit_in_family(family, variant, files, settings, listener);
    });
}

}  // namespace crownhead::train
