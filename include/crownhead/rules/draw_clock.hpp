#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>

#include "crownhead/rules/bit_position.hpp"
#include "crownhead/rules/counters.hpp"

// How a DrawClock runs, and when it runs out.
namespace crownhead {

/// Whether `side` is the stronger one in the ending of `rule`, given that both have a king.
template <class Family>
bool is_stronger_side(const Family& family, const PositionOf<Family>& position, Side side,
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

/// What a move did, as far as it can restart a count.
struct MoveEffect {
    bool captured = false;
    bool crowned = false;

    bool restarts(const EndingRule& rule) const {
        return (captured && !rule.outlasts_captures()) ||
               (crowned && rule.kind == EndingRule::Kind::few_pieces);
    }
};

/// Steps the ending counts of `clock` on to `position`.
template <class Family>
[[gnu::noinline]] void count_endings(const Family& family, const PositionOf<Family>& position,
                                     MoveEffect effect, DrawClock& clock) {
    for (int i = 0; i < max_ending_rules; ++i) {
        const EndingRule& rule = family.rules.draws.endings[i];
        const int before = effect.restarts(rule) ? 0 : clock.endings[i];
        const bool inside = is_stronger_side(family, position, Side::white, rule, before != 0) ||
                            is_stronger_side(family, position, Side::black, rule, before != 0);
        clock.endings[i] = static_cast<std::uint8_t>(inside ? std::min(before + 1, 255) : 0);
    }
}

/// The clock of a game that starts from `position`: `given`, with just those endings running that
/// the position is in.
template <class Family>
DrawClock start_clock(const Family& family, const PositionOf<Family>& position,
                      const DrawClock& given = {}) {
    DrawClock clock{given.king_plies};
    if (may_be_counted_ending(family, position)) {
        clock.endings = given.endings;
        count_endings(family, position, {}, clock);
        for (int i = 0; i < max_ending_rules; ++i) {
            clock.endings[i] =
                std::min(clock.endings[i], std::max<std::uint8_t>(given.endings[i], 1));
        }
    }
    return clock;
}

/// The clock after `move` led from `before` to `after`.
template <class Family>
DrawClock advance_clock(const Family& family, const DrawClock& clock,
                        const PositionOf<Family>& before, const MoveOf<Family>& move,
                        const PositionOf<Family>& after) {
    const bool by_king = has_bit(before.kings, move.from);
    const auto king_plies =
        static_cast<std::uint16_t>(is_conversion(family, before, move) ? 0 : clock.king_plies + 1);
    if (!may_be_counted_ending(family, after)) {
        // The same as `{king_plies}`, which GCC puts together in memory and stalls on.
        static_assert(std::endian::native == std::endian::little);
        return __builtin_bit_cast(DrawClock, std::uint64_t{king_plies});
    }
    DrawClock next{king_plies, clock.endings};
    count_endings(family, after, {move.captured != 0, !by_king && has_bit(after.kings, move.to)},
                  next);
    return next;
}

template <class Family>
bool king_moves_ran_out(const Family& family, const DrawClock& clock) {
    return clock.king_plies >= 2 * family.rules.draws.king_moves;
}

/// The latest clock at which no count has run out in `position`.
template <class Bits>
DrawClock last_clock(const DrawRules& draws, const BitPosition<Bits>& position) {
    const bool lone_king_just_moved = (position.mine & (position.mine - 1)) != 0;
    DrawClock last{static_cast<std::uint16_t>(2 * draws.king_moves - 1)};
    for (int i = 0; i < max_ending_rules; ++i) {
        const EndingRule& rule = draws.endings[i];
        const int spare = rule.counts_lone_king_moves && lone_king_just_moved ? 1 : 0;
        last.endings[i] = static_cast<std::uint8_t>(2 * rule.moves - spare);
    }
    return last;
}

template <class Family>
bool ending_ran_out(const Family& family, const PositionOf<Family>& position,
                    const DrawClock& clock) {
    return may_be_counted_ending(family, position) &&
           !DrawClock{0, clock.endings}.is_no_later_than(last_clock(family.rules.draws, position));
}

/// The plies that are sure to be played before a running count of `rule` ends the game.
constexpr int plies_left(const EndingRule& rule, int count) {
    return 2 * rule.moves + (rule.counts_lone_king_moves ? 0 : 1) - count;
}

/// The plies that are sure to be played before any running count ends the game.
inline int plies_left(const DrawRules& draws, const DrawClock& clock) {
    int left = 2 * draws.king_moves - clock.king_plies;
    for (int i = 0; i < max_ending_rules && draws.has_endings(); ++i) {
        if (clock.endings[i] != 0) {
            left = std::min(left, plies_left(draws.endings[i], clock.endings[i]));
        }
    }
    return left;
}

/// Resets each count that can no longer matter, because another one restarts no sooner and runs
/// out first. The game is not affected, and clocks that differ only in such counts become equal.
inline DrawClock essential_clock(const DrawRules& draws, DrawClock clock) {
    for (int i = 0; i < max_ending_rules; ++i) {
        const EndingRule& rule = draws.endings[i];
        if (clock.endings[i] == 0 || !rule.goes_by_material()) {
            continue;
        }
        const int most_left = 2 * rule.moves + 1 - clock.endings[i];
        if (most_left <= 2 * draws.king_moves - clock.king_plies) {
            clock.king_plies = 0;
        }
        for (int j = 0; j < i && rule.outlasts_captures(); ++j) {
            if (clock.endings[j] != 0 &&
                most_left <= plies_left(draws.endings[j], clock.endings[j])) {
                clock.endings[j] = 1;
            }
        }
    }
    return clock;
}

}  // namespace crownhead
