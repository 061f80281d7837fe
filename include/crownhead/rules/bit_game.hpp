#pragma once

#include <algorithm>
#include <cassert>
#include <optional>
#include <span>
#include <vector>

#include "crownhead/rules/draw_clock.hpp"
#include "crownhead/rules/game.hpp"
#include "crownhead/rules/generate.hpp"

namespace crownhead {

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
        steps_.push_back({position, start_clock(family, position, start.counters.clock)});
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

    /// The steps since the last conversion. Only their positions can come again.
    std::span<const Step> recent_steps() const {
        return std::span(steps_).last(std::min<std::size_t>(clock().king_plies + 1, steps_.size()));
    }

    /// The positions that would draw by repetition if they came again.
    std::vector<PositionOf<Family>> repeated_positions() const {
        std::vector<PositionOf<Family>> repeated;
        const auto recent = recent_steps();
        for (std::size_t i = 0; i < recent.size() && family_.rules.draws.repetition; ++i) {
            if (occurrences(recent.first(i + 1)) == 2) {
                repeated.push_back(recent[i].position);
            }
        }
        return repeated;
    }

    void play(const MoveOf<Family>& move) {
        const auto next = make_move(family_, position(), move);
        steps_.push_back({next, advance_clock(family_, clock(), position(), move, next)});
    }

    void undo() {
        assert(steps_.size() > 1);
        steps_.pop_back();
    }

    /// A move that wins does so even if it also completes a drawing count.
    std::optional<GameResult> result() const {
        using Reason = GameResult::Reason;
        const auto& now = position();
        const auto outcome = final_outcome(family_, now);
        if (outcome == Outcome::draw) {
            return GameResult{std::nullopt, Reason::one_piece_each};
        }
        if (outcome) {
            const Reason stuck = now.mine == 0 ? Reason::no_pieces : Reason::no_moves;
            return GameResult{winner_of(*outcome, now.turn),
                              first_king_made(family_, now) ? Reason::first_king : stuck};
        }
        if (family_.rules.draws.repetition && occurrences(recent_steps()) >= 3) {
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
    /// How often the last position of `steps` stands in them.
    static auto occurrences(std::span<const Step> steps) {
        return std::count_if(steps.begin(), steps.end(), [&](const Step& step) {
            return step.position == steps.back().position;
        });
    }

    Family family_;
    std::vector<Step> steps_;
};

}  // namespace crownhead
