#pragma once

#include <array>
#include <cstdint>

#include "crownhead/rules/bit_position.hpp"

namespace crownhead {

/// The counts behind the draw rules. They depend on the moves played, not on the position alone.
struct DrawClock {
    /// Plies with no capture and no man moved.
    std::uint16_t king_plies = 0;
    /// For each EndingRule: 0 outside that ending, otherwise 1 + the plies played in it.
    std::array<std::uint8_t, max_ending_rules> endings{};
};

/// Whether `side` is the stronger one in the ending of `rule`, given that both have a king.
template <class Family>
bool leads_ending(const Family& family, const PositionOf<Family>& position, Side side,
                  const EndingRule& rule, bool already_counting) {
    using Kind = EndingRule::Kind;
    const auto strong = position.pieces_of(side);
    const auto weak = position.pieces_of(opponent(side));
    const auto in_range = [&](auto pieces) {
        return count_bits(pieces) >= rule.fewest && count_bits(pieces) <= rule.most;
    };
    if (rule.kind == Kind::few_pieces) {
        return in_range(strong | weak);
    }
    if ((weak & (weak - 1)) != 0) {
        return false;
    }
    const bool only_kings = (strong & ~position.kings) == 0;
    const auto diagonal = family.layout.long_diagonal;
    switch (rule.kind) {
    case Kind::against_lone_king:
        return in_range(strong);
    case Kind::against_king_on_long_diagonal:
        return in_range(strong) && (weak & diagonal) != 0;
    case Kind::kings_against_lone_king:
        return in_range(strong & position.kings);
    case Kind::only_kings_against_lone_king:
        return only_kings && in_range(strong);
    case Kind::kings_holding_long_diagonal:
        return only_kings && in_range(strong) && (already_counting || (strong & diagonal) != 0);
    default:
        return false;
    }
}

template <class Family>
bool may_be_counted_ending(const Family& family, const PositionOf<Family>& position) {
    return family.rules.draws.has_endings() && (position.mine & position.kings) != 0 &&
           (position.theirs & position.kings) != 0;
}

/// Steps the ending counts of `clock` on to `position`.
template <class Family>
[[gnu::noinline]] void count_endings(const Family& family, const PositionOf<Family>& position,
                                     bool crowned, DrawClock& clock) {
    for (int i = 0; i < max_ending_rules; ++i) {
        const EndingRule& rule = family.rules.draws.endings[i];
        const bool restarts = crowned && rule.kind == EndingRule::Kind::few_pieces;
        const int before = restarts ? 0 : clock.endings[i];
        const bool inside = leads_ending(family, position, Side::white, rule, before != 0) ||
                            leads_ending(family, position, Side::black, rule, before != 0);
        clock.endings[i] = static_cast<std::uint8_t>(inside ? std::min(before + 1, 255) : 0);
    }
}

template <class Family>
DrawClock start_clock(const Family& family, const PositionOf<Family>& position) {
    DrawClock clock;
    if (may_be_counted_ending(family, position)) {
        count_endings(family, position, false, clock);
    }
    return clock;
}

/// The clock after `move` led from `before` to `after`.
template <class Family>
DrawClock advance_clock(const Family& family, const DrawClock& clock,
                        const PositionOf<Family>& before, const MoveOf<Family>& move,
                        const PositionOf<Family>& after) {
    const bool by_king = has_bit(before.kings, move.from);
    DrawClock next;
    next.king_plies =
        static_cast<std::uint16_t>(by_king && move.captured == 0 ? clock.king_plies + 1 : 0);
    if (may_be_counted_ending(family, after)) {
        if (move.captured == 0) {
            next.endings = clock.endings;
        }
        count_endings(family, after, !by_king && has_bit(after.kings, move.to), next);
    }
    return next;
}

template <class Family>
bool king_moves_ran_out(const Family& family, const DrawClock& clock) {
    return clock.king_plies >= 2 * family.rules.draws.king_moves;
}

template <class Family>
bool ending_ran_out(const Family& family, const PositionOf<Family>& position,
                    const DrawClock& clock) {
    if (!may_be_counted_ending(family, position)) {
        return false;
    }
    const bool lone_king_just_moved = (position.mine & (position.mine - 1)) != 0;
    for (int i = 0; i < max_ending_rules; ++i) {
        const EndingRule& rule = family.rules.draws.endings[i];
        const int spare = rule.counts_lone_king_moves && lone_king_just_moved ? 1 : 0;
        if (clock.endings[i] > 2 * rule.moves - spare) {
            return true;
        }
    }
    return false;
}

}  // namespace crownhead
