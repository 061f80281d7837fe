#include "crownhead/eval/weights.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "crownhead/base/error.hpp"
#include "crownhead/base/stored_file.hpp"
#include "crownhead/eval/features.hpp"
#include "crownhead/eval/network.hpp"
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

/// Null if a weight is so large that a sum could overflow.
std::shared_ptr<const Network> read_network(NumberReader& numbers) {
    auto network = std::make_shared<Network>();
    bool in_range = true;
    Network::for_each_row(*network, [&](auto& row) {
        for (std::int16_t& weight : row) {
            weight = static_cast<std::int16_t>(numbers.next());
            in_range = in_range && std::abs(weight) <= Network::largest_weight;
        }
    });
    return in_range ? network : nullptr;
}

std::vector<WeightPair> read_pairs(NumberReader& numbers, const Variant& variant) {
    std::vector<WeightPair> pairs(FeatureLayout{variant.board.size()}.weight_count());
    for (WeightPair& pair : pairs) {
        const int early = numbers.next();
        pair = {early, numbers.next()};
    }
    return pairs;
}

}  // namespace

double expected_result(Score score, const Weights* weights) {
    const int scale = weights != nullptr ? weights->scale : Weights::plain_scale;
    return 1 / (1 + std::exp(-1024.0 * score / scale / Weights::units_per_logit));
}

std::string format_weights(const Weights& weights) {
    std::string body;
    append_number(body, weights.scale);
    if (weights.network) {
        Network::for_each_row(*weights.network, [&](const auto& row) {
            for (const int weight : row) {
                append_number(body, weight);
            }
        });
        return seal(network_format, {weights.variant, body});
    }
    for (const WeightPair pair : weights.pairs) {
        append_number(body, pair.early());
        append_number(body, pair.late());
    }
    return seal(weights_format, {weights.variant, body});
}

Weights parse_weights(std::string_view bytes, std::string_view name) {
    const bool is_network = is_kind(network_format, bytes);
    const StoredFile file = unseal(is_network ? network_format : weights_format, bytes, name);
    const Variant& variant = variant_of_file(file.variant, name);
    NumberReader numbers(file.body);
    Weights weights{std::string(variant.name), numbers.next()};
    if (!is_network) {
        weights.pairs = read_pairs(numbers, variant);
    } else if (variant == english_variant()) {
        weights.network = read_network(numbers);
    }
    if (!numbers.ended_exactly() || weights.scale < 1 || (is_network && !weights.network)) {
        throw Error(fmt::format("{} does not hold the weights that {} needs", name, file.variant));
    }
    return weights;
}

EvalChoice::EvalChoice(const std::string& setting) : by_hand_(setting == "hand") {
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
    if (loaded_) {
        return loaded_;
    }
    for (const auto& [name, bytes] : embedded::weight_files()) {
        if (name == variant.name) {
            return std::make_shared<Weights>(parse_weights(bytes, name));
        }
    }
    return nullptr;
}

}  // namespace crownhead
