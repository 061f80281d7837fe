#pragma once

#include <optional>
#include <vector>

#include "crownhead/rules/draw_clock.hpp"
#include "crownhead/rules/game.hpp"
#include "crownhead/rules/generate.hpp"

namespace crownhead {

/// The mover's outcome when the game is over for want of a move.
constexpr Outcome outcome_without_move(const Rules& rules) {
    return rules.goal == Goal::giveaway ? Outcome::win : Outcome::loss;
}

/// Every position of a game in one family's bits. Game wraps one; the search starts from one.
template <class Family>
class BitGame {
public:
    struct Step {
        PositionOf<Family> position;
        DrawClock clock;
    };

    BitGame(const Family& family, const Position& start) : family_(family) {
        const auto position = to_bits(family, start);
        steps_.push_back({position, start_clock(family, position)});
    }

    BitGame(const Family& family, const Game& game) : BitGame(family, game.start()) {
        for (const Move& move : game.moves()) {
            play(to_bits(family_, position(), move));
        }
    }

    const Family& family() const { return family_; }
    const std::vector<Step>& steps() const { return steps_; }
    const PositionOf<Family>& position() const { return steps_.back().position; }
    const DrawClock& clock() const { return steps_.back().clock; }

    void play(const MoveOf<Family>& move) {
        const auto next = make_move(family_, position(), move);
        steps_.push_back({next, advance_clock(family_, clock(), position(), move, next)});
    }

    void undo() { steps_.pop_back(); }

    /// A move that wins does so even if it also completes a drawing count.
    std::optional<GameResult> result() const {
        using Reason = GameResult::Reason;
        const auto& now = position();
        if (first_king_made(family_, now)) {
            const bool theirs = (now.theirs & now.kings) != 0;
            return GameResult{theirs ? opponent(now.turn) : now.turn, Reason::first_king};
        }
        if (!has_move(family_, now)) {
            const bool wins = outcome_without_move(family_.rules) == Outcome::win;
            return GameResult{wins ? now.turn : opponent(now.turn),
                              now.mine == 0 ? Reason::no_pieces : Reason::no_moves};
        }
        if (family_.rules.draws.repetition && occurrences() >= 3) {
            return GameResult{std::nullopt, Reason::repetition};
        }
        if (king_moves_ran_out(family_, clock())) {
            return GameResult{std::nullopt, Reason::king_moves};
        }
        if (ending_ran_out(family_, now, clock())) {
            return GameResult{std::nullopt, Reason::ending_count};
        }
        return std::nullopt;
    }

private:
    int occurrences() const {
        int count = 0;
        for (std::size_t back = 0; back <= clock().king_plies; back += 2) {
            count += steps_[steps_.size() - 1 - back].position == position() ? 1 : 0;
        }
        return count;
    }

    Family family_;
    std::vector<Step> steps_;
};

}  // namespace crownhead
