#include "crownhead/eval/weights.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <mutex>

#include "crownhead/base/bytes.hpp"
#include "crownhead/base/stored_file.hpp"
#include "crownhead/eval/pattern_features.hpp"
#include "embedded/weight_files.hpp"

namespace crownhead {
namespace {

constexpr FileFormat weights_format{"weights", 1, 8 << 20};
constexpr FileFormat network_format{"network", 2, weights_format.max_bytes};

// Nearly every number fits a signed byte. One that does not is this byte, then two more.
constexpr int escape = -128;

void append_weight(std::string& bytes, int weight) {
    const bool is_small = std::abs(weight) < -escape;
    bytes += static_cast<char>(is_small ? weight : escape);
    if (!is_small) {
        append_number<std::uint16_t>(bytes, weight);
    }
}

std::int16_t take_weight(ByteReader& bytes) {
    const auto first = bytes.number<std::int8_t>();
    return first != escape ? std::int16_t{first} : bytes.number<std::int16_t>();
}

Network read_network(ByteReader& bytes, const NetworkShape& shape) {
    Network network{shape};
    for (std::int16_t& weight : network.weights) {
        weight = take_weight(bytes);
    }
    return network;
}

bool could_overflow(const Network& network) {
    return std::any_of(network.weights.begin(), network.weights.end(),
                       [](int weight) { return std::abs(weight) > Network::largest_weight; });
}

PatternTables read_patterns(ByteReader& bytes, const PatternLayout& layout) {
    PatternTables tables(layout.weight_count());
    for (TaperedWeight& weight : tables) {
        const int early = take_weight(bytes);
        weight = {early, take_weight(bytes)};
    }
    return tables;
}

}  // namespace

double expected_result(Score score, const Weights* weights) {
    const int scale = weights != nullptr ? weights->scale : Weights::plain_scale;
    return 1 / (1 + std::exp(-1024.0 * score / scale / Weights::units_per_logit));
}

std::string_view network_name(const Variant& variant) {
    const Variant& own = usual_variant(variant.name);
    const auto likeness = [&](const Variant& other) {
        const Rules& rules = variant.rules;
        return std::array{other.board.size() == own.board.size() &&
                              other.board.is_orthogonal() == own.board.is_orthogonal() &&
                              other.rules.goal == rules.goal,
                          other.rules.flying_kings == rules.flying_kings,
                          other.rules.men_capture_backward == rules.men_capture_backward,
                          other.rules == own.rules && other.start_rows == own.start_rows,
                          other.rules.removal == rules.removal,
                          other.rules.capture_choice == rules.capture_choice};
    };
    const auto all = all_variants();
    return std::max_element(
               all.begin(), all.end(),
               [&](const Variant& a, const Variant& b) { return likeness(a) < likeness(b); })
        ->name;
}

std::string format_weights(const Weights& weights) {
    std::string body;
    append_weight(body, weights.scale);
    if (const auto* network = std::get_if<Network>(&weights.model)) {
        append_weight(body, network->shape.accumulator);
        for (const int weight : network->weights) {
            append_weight(body, weight);
        }
        return seal(network_format, {weights.variant, body});
    }
    for (const TaperedWeight weight : std::get<PatternTables>(weights.model)) {
        append_weight(body, weight.early());
        append_weight(body, weight.late());
    }
    return seal(weights_format, {weights.variant, body});
}

Weights parse_weights(std::string_view bytes, std::string_view name) {
    const bool is_network = is_kind(network_format, bytes);
    const StoredFile file = unseal(is_network ? network_format : weights_format, bytes, name);
    const Variant variant = variant_of_file(file.variant, name);
    ByteReader body(file.body, name);
    Weights weights{stored_name(variant), take_weight(body)};
    bool is_sound = true;
    if (is_network) {
        // Version 1 has one shape.
        const int accumulator = file.version == 1 ? 512 : take_weight(body);
        is_sound = NetworkShape::allows(accumulator) &&
                   !could_overflow(weights.model.emplace<Network>(
                       read_network(body, {variant.board, accumulator})));
    } else {
        is_sound = !variant.board.is_orthogonal();
        weights.model = read_patterns(body, {variant.board.size()});
    }
    if (!is_sound || weights.scale < 1 || !body.ended()) {
        throw Error(fmt::format("{} does not hold the weights that {} needs", name, file.variant));
    }
    return weights;
}

/// Parses each variant's weights when they are first wanted.
class EvalChoice::BuiltIn {
public:
    std::shared_ptr<const Weights> weights_for(std::string_view variant) {
        const std::lock_guard lock(mutex_);
        auto& weights = parsed_[variant];
        for (const auto& [name, bytes] : embedded::weight_files()) {
            if (name == variant && !weights) {
                weights = std::make_shared<Weights>(parse_weights(bytes, name));
            }
        }
        return weights;
    }

private:
    std::mutex mutex_;
    std::map<std::string_view, std::shared_ptr<const Weights>> parsed_;
};

std::shared_ptr<const Weights> read_weights(const std::string& path) {
    return std::make_shared<Weights>(parse_weights(read_stored_file(weights_format, path), path));
}

EvalChoice::EvalChoice() : EvalChoice("auto") {}

EvalChoice::EvalChoice(const std::string& setting)
    : by_hand_(setting == "hand"), built_in_(std::make_shared<BuiltIn>()) {
    if (!by_hand_ && !setting.empty() && setting != "auto") {
        file_ = setting;
        loaded_ = read_weights(setting);
    }
}

void EvalChoice::check_fits(const Variant& variant) const {
    if (!loaded_) {
        return;
    }
    const std::array<std::string_view, 2> relatives = {variant.name, network_name(variant)};
    if (loaded_->variant != stored_name(variant) &&
        std::count(relatives.begin(), relatives.end(), loaded_->variant) == 0) {
        throw Error(fmt::format("{} holds weights for {}, not for {}", file_, loaded_->variant,
                                stored_name(variant)));
    }
    if (const Board usual = make_variant(variant.name).board; variant.board != usual) {
        throw Error(fmt::format("{0} holds weights for a board of {1}x{1}, not of {2}x{2}", file_,
                                usual.size(), variant.board.size()));
    }
}

std::shared_ptr<const Weights> EvalChoice::weights_for(const Variant& variant) const {
    check_fits(variant);
    if (by_hand_ || variant.board != make_variant(variant.name).board) {
        return nullptr;
    }
    return loaded_ ? loaded_ : built_in_->weights_for(network_name(variant));
}

}  // namespace crownhead
