#pragma once

#include <cstdint>
#include <optional>

#include "crownhead/rules/game.hpp"

namespace crownhead::solve {

/// What one side, the prover, sets out to show against every move of the other, the opponent.
enum class Aim : std::uint8_t {
    /// It never loses, however long the game.
    hold,
    /// It does not lose before a count of the draw rules runs out.
    hold_by_count,
    /// It wins, if the databases' wins are taken to be quick enough and the counted endings of the
    /// variant are set aside.
    win_in_theory,
    /// It wins under the draw rules.
    win,
};

struct Claim {
    Side prover;
    Aim aim;

    bool is_win() const { return aim >= Aim::win_in_theory; }
    bool operator==(const Claim&) const = default;
};

/// What is proven of a position, for one side.
struct Bounds {
    Outcome least = Outcome::loss;
    Outcome most = Outcome::win;
    /// A win or a loss by `Aim::win_in_theory`, which the draw rules may yet turn into a draw.
    std::optional<Outcome> in_theory{};

    std::optional<Outcome> outcome() const {
        return least == most ? std::optional(least) : std::nullopt;
    }
    /// The outcome, or else a win or loss in theory.
    std::optional<Outcome> theory() const { return outcome() ? outcome() : in_theory; }
    /// Whether the side gets at least `wanted`. Nothing while that is open.
    std::optional<bool> reaches(Outcome wanted) const {
        return least >= wanted || most < wanted ? std::optional(least >= wanted) : std::nullopt;
    }
    /// As if a win in theory were proven.
    Bounds by_theory() const { return theory() ? Bounds{*theory(), *theory(), in_theory} : *this; }
    Bounds for_opponent() const {
        return {opposite(most), opposite(least),
                in_theory ? std::optional(opposite(*in_theory)) : std::nullopt};
    }

    /// Adds a proven claim to the bounds of `side`.
    void add(Claim claim, Side side) {
        Bounds own = claim.prover == side ? *this : for_opponent();
        own.least = std::max(own.least, claim.aim == Aim::win ? Outcome::win : Outcome::draw);
        if (claim.aim == Aim::win_in_theory) {
            own.in_theory = Outcome::win;
        }
        *this = claim.prover == side ? own : own.for_opponent();
    }

    bool operator==(const Bounds&) const = default;
};

}  // namespace crownhead::solve
