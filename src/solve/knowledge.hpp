#pragma once

#include "hold_search.hpp"

namespace crownhead::solve {

/// Gathers what the table and the corners have proved of one claim. It serves one thread.
template <class Family>
class Knowledge {
public:
    using Node = NodeOf<Family>;

    /// `judge` must have taken up the claim, with these `corners`.
    Knowledge(Judge<Family>& judge, const ProofTable& table, const ProvenRounds& rounds,
              std::span<endgame::Corner* const> corners)
        : judge_(judge), table_(table), rounds_(rounds), corners_(corners) {}

    /// It never solves a unit again, and so may miss what `clock_limit` finds.
    bool is_surely_proven(const Node& node) {
        return from_table(node) || judge_.score(node) == proven_score;
    }

    bool is_proven(const Node& node) { return is_surely_proven(node) || from_corners(node); }

    /// For a position with the opponent to move: the latest clock at which its win is proven, or
    /// the earliest at which its draw is. Nothing unless that allows the node's own clock.
    std::optional<DrawClock> clock_limit(const Node& node) {
        std::optional<DrawClock> best = from_table(node);
        const auto consider = [&](const std::optional<DrawClock>& limit) {
            if (limit && (!best || allows(*limit, *best))) {
                best = limit;
            }
        };
        if (judge_.score(node) == proven_score) {
            consider(judge_.claim().is_win() ? judge_.proven_win(node).deadline : earliest(node));
        }
        consider(from_corners(node));
        return best;
    }

private:
    bool allows(const DrawClock& limit, const DrawClock& clock) const {
        return judge_.claim().is_win() ? clock.is_no_later_than(limit)
                                       : limit.is_no_later_than(clock);
    }

    DrawClock earliest(const Node& node) const {
        return judge_.claim().aim == Aim::hold ? DrawClock{} : node.clock;
    }

    std::optional<DrawClock> from_table(const Node& node) const {
        const Entry entry(table_.find(judge_.key(node)));
        if (!judge_.claim().is_win()) {
            return is_held(entry, rounds_) ? std::optional(earliest(node)) : std::nullopt;
        }
        const bool counts =
            judge_.claim().aim == Aim::win ? entry.kind() == Entry::Kind::won : entry.is_won();
        return counts && allows(entry.deadline(), node.clock) ? std::optional(entry.deadline())
                                                              : std::nullopt;
    }

    std::optional<DrawClock> from_corners([[maybe_unused]] const Node& node) {
        std::optional<DrawClock> best;
        if constexpr (Judge<Family>::has_databases) {
            for (endgame::Corner* corner : corners_) {
                const bool applies = proves(*corner, judge_.claim()) &&
                                     !judge_.is_provers_turn(node) && !judge_.has_run_out(node);
                if (const auto plies =
                        applies ? corner->clock_limit(node.position) : std::nullopt) {
                    const DrawClock limit{static_cast<std::uint16_t>(*plies)};
                    best = allows(limit, best.value_or(node.clock)) ? limit : best;
                }
            }
        }
        return best;
    }

    Judge<Family>& judge_;
    const ProofTable& table_;
    const ProvenRounds& rounds_;
    std::span<endgame::Corner* const> corners_;
};

}  // namespace crownhead::solve
