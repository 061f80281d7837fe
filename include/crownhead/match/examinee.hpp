#pragma once

#include <functional>
#include <string>

#include "crownhead/match/referee.hpp"

namespace crownhead::match {

/// Why an engine gave no good answer.
struct Failure {
    /// Follows the engine's name.
    std::string reason;
    /// As `replay_of` gives it.
    std::string replay{};
};

/// An engine that is asked about one position at a time, outside any match. It is started anew
/// after each failure.
class Examinee {
public:
    /// `log` may be null.
    Examinee(EngineSpec spec, const Variant& variant, EngineHooks hooks, EngineLog* log)
        : spec_(std::move(spec)), variant_(variant), hooks_(std::move(hooks)), log_(log) {}
    Examinee(const Examinee&) = delete;
    Examinee& operator=(const Examinee&) = delete;
    ~Examinee();

    const EngineSpec& spec() const { return spec_; }
    const Variant& variant() const { return variant_; }

    /// Nothing if it is running.
    std::optional<Failure> start();
    /// Runs `ask` in a new game, and catches its Fault. `game` is what the report will show.
    std::optional<Failure> examine(const Game& game, const std::function<void(Player&)>& ask);

private:
    EngineSpec spec_;
    Variant variant_;
    EngineHooks hooks_;
    EngineLog* log_;
    std::unique_ptr<Player> player_;
    std::int64_t games_ = 0;
};

}  // namespace crownhead::match
