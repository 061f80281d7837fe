#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "crownhead/eval/network.hpp"
#include "crownhead/rules/score.hpp"
#include "crownhead/rules/variant.hpp"

namespace crownhead {

/// An early and a late weight in one word, so that one addition sums both.
class TaperedWeight {
public:
    TaperedWeight() = default;
    TaperedWeight(int early, int late)
        : word_(static_cast<std::uint32_t>(early) + (static_cast<std::uint32_t>(late) << 16)) {}

    int early() const { return static_cast<std::int16_t>(word_); }
    int late() const { return static_cast<std::int16_t>((word_ + 0x8000) >> 16); }
    void operator+=(TaperedWeight other) { word_ += other.word_; }
    bool operator==(const TaperedWeight&) const = default;

private:
    std::uint32_t word_ = 0;
};

/// In the order of `PatternLayout`.
using PatternTables = std::vector<TaperedWeight>;

/// The learned evaluation of one variant on its usual board. docs/formats.md has the file format.
struct Weights {
    /// The weights and the material sum to this many times the log-odds of the game's point.
    static constexpr int units_per_logit = 200;
    static constexpr int plain_scale = 256;

    /// Its `stored_name`.
    std::string variant;
    /// The score for 1024 units, set so that a man is worth about 100.
    int scale = plain_scale;
    std::variant<PatternTables, Network> model{};
};

/// The mover's expected share of the game's point. `weights` gave the score; null for the
/// hand-written evaluation.
double expected_result(Score score, const Weights* weights);

/// The variant whose built-in network plays `variant`. That is itself, unless it is another one in
/// a mirror, or house rules have made its kings or its men more like another's.
std::string_view network_name(const Variant& variant);

std::string format_weights(const Weights& weights);
/// Throws an Error that begins with `name` unless `bytes` are a sound weights file.
Weights parse_weights(std::string_view bytes, std::string_view name);
std::shared_ptr<const Weights> read_weights(const std::string& path);

/// Which evaluation a search uses. Copies share their weights, on any thread.
class EvalChoice {
public:
    /// The learned weights inside the program, where a variant has them.
    EvalChoice();
    /// "auto" or "" for the default, "hand" for the hand-written evaluation, or else a weights
    /// file. Throws an Error for a bad file.
    explicit EvalChoice(const std::string& setting);

    /// Throws an Error when a file was chosen whose weights are for another variant or board.
    void check_fits(const Variant& variant) const;
    /// Null for the hand-written evaluation, which also serves every custom board. Throws as
    /// `check_fits` does.
    std::shared_ptr<const Weights> weights_for(const Variant& variant) const;

    bool operator==(const EvalChoice& other) const {
        return by_hand_ == other.by_hand_ && loaded_ == other.loaded_;
    }

private:
    class BuiltIn;

    bool by_hand_ = false;
    std::string file_;
    std::shared_ptr<const Weights> loaded_;
    std::shared_ptr<BuiltIn> built_in_;
};

}  // namespace crownhead
