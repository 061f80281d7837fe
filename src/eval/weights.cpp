#include "crownhead/eval/weights.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <mutex>

#include "crownhead/base/error.hpp"
#include "crownhead/base/stored_file.hpp"
#include "crownhead/eval/pattern_features.hpp"
#include "embedded/weight_files.hpp"

namespace crownhead {
namespace {

constexpr FileFormat weights_format{"weights", 1, 8 << 20};
constexpr FileFormat network_format{"network", 1, weights_format.max_bytes};

// Nearly every number fits a signed byte. One that does not is this byte, then two more.
constexpr int escape = -128;

void append_number(std::string& bytes, int number) {
    if (std::abs(number) < -escape) {
        bytes += static_cast<char>(number);
    } else {
        bytes +=
            {static_cast<char>(escape), static_cast<char>(number), static_cast<char>(number >> 8)};
    }
}

class NumberReader {
public:
    explicit NumberReader(std::string_view bytes) : bytes_(bytes) {}

    int next() {
        const int first = next_byte();
        if (first != escape) {
            return first;
        }
        const int low = next_byte() & 0xff;
        return low + 256 * next_byte();
    }

    bool ended_exactly() const { return at_ == bytes_.size(); }

private:
    int next_byte() {
        return at_++ < bytes_.size() ? static_cast<std::int8_t>(bytes_[at_ - 1]) : 0;
    }

    std::string_view bytes_;
    std::size_t at_ = 0;
};

Network read_network(NumberReader& numbers, const NetworkShape& shape) {
    Network network{shape};
    for (std::int16_t& weight : network.weights) {
        weight = static_cast<std::int16_t>(numbers.next());
    }
    return network;
}

bool could_overflow(const Network& network) {
    return std::any_of(network.weights.begin(), network.weights.end(),
                       [](int weight) { return std::abs(weight) > Network::largest_weight; });
}

PatternTables read_patterns(NumberReader& numbers, const PatternLayout& layout) {
    PatternTables tables(layout.weight_count());
    for (TaperedWeight& weight : tables) {
        const int early = numbers.next();
        weight = {early, numbers.next()};
    }
    return tables;
}

}  // namespace

double expected_result(Score score, const Weights* weights) {
    const int scale = weights != nullptr ? weights->scale : Weights::plain_scale;
    return 1 / (1 + std::exp(-1024.0 * score / scale / Weights::units_per_logit));
}

std::string format_weights(const Weights& weights) {
    std::string body;
    append_number(body, weights.scale);
    if (const auto* network = std::get_if<Network>(&weights.model)) {
        for (const int weight : network->weights) {
            append_number(body, weight);
        }
        return seal(network_format, {weights.variant, body});
    }
    for (const TaperedWeight weight : std::get<PatternTables>(weights.model)) {
        append_number(body, weight.early());
        append_number(body, weight.late());
    }
    return seal(weights_format, {weights.variant, body});
}

Weights parse_weights(std::string_view bytes, std::string_view name) {
    const bool is_network = is_kind(network_format, bytes);
    const StoredFile file = unseal(is_network ? network_format : weights_format, bytes, name);
    const Variant& variant = variant_of_file(file.variant, name);
    NumberReader numbers(file.body);
    Weights weights{std::string(variant.name), numbers.next()};
    bool is_sound = weights.scale >= 1;
    if (is_network) {
        const auto& network =
            weights.model.emplace<Network>(read_network(numbers, english_network_shape));
        is_sound = is_sound && variant == english_variant() && !could_overflow(network);
    } else {
        weights.model = read_patterns(numbers, {variant.board.size()});
    }
    if (!is_sound || !numbers.ended_exactly()) {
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

EvalChoice::EvalChoice() : EvalChoice("auto") {}

EvalChoice::EvalChoice(const std::string& setting)
    : by_hand_(setting == "hand"), built_in_(std::make_shared<BuiltIn>()) {
    if (!by_hand_ && !setting.empty() && setting != "auto") {
        file_ = setting;
        loaded_ = std::make_shared<Weights>(
            parse_weights(read_stored_file(weights_format, setting), setting));
    }
}

void EvalChoice::check_fits(const Variant& variant) const {
    if (!loaded_) {
        return;
    }
    if (loaded_->variant != variant.name) {
        throw Error(fmt::format("{} holds weights for {}, not for {}", file_, loaded_->variant,
                                variant.name));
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
    return loaded_ ? loaded_ : built_in_->weights_for(variant.name);
}

}  // namespace crownhead
