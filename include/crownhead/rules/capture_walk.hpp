#pragma once

#include <array>
#include <cassert>
#include <cstdint>

#include "crownhead/rules/jumps.hpp"

namespace crownhead {

/// The most jumps tried in one position. A set-up board of scattered men can give a flying king
/// more paths than anyone could list.
inline constexpr int max_capture_jumps = 50'000;

/// Throws the Error that states `max_capture_jumps` and `max_legal_moves`.
[[noreturn]] void refuse_too_many_captures();

/// The squares of a capture so far, by bit index.
struct CaptureTrail {
    std::array<std::uint8_t, max_squares> victims;
    std::array<std::uint8_t, max_squares> landings;
};

/// What a capture takes, as far as any rule of precedence asks.
struct CaptureMerit {
    int pieces = 0;
    int kings = 0;
    /// A bit for each victim that is a king, the first highest. A short jumper takes at most 25.
    std::uint32_t king_order = 0;

    void add_victim(bool king) {
        ++pieces;
        kings += king ? 1 : 0;
        king_order = king_order * 2 + (king ? 1 : 0);
    }
    bool ends_with_king() const { return (king_order & 1) != 0; }
};

/// Each rule of precedence as one number: only the highest may be played.
constexpr std::uint64_t capture_rank(const Rules& rules, bool by_king, CaptureMerit merit) {
    const std::uint64_t pieces = merit.pieces;
    const std::uint64_t kings = merit.kings;
    const std::uint64_t king_first = by_king ? 1 : 0;
    switch (rules.capture_choice) {
    case CaptureChoice::free:
        return 0;
    case CaptureChoice::king_first:
        return king_first;
    case CaptureChoice::most_pieces_then_kings:
        return pieces * 128 + kings;
    case CaptureChoice::greatest_value:
        // A man counts 128 and a king 255, so n kings lie between 2n - 1 and 2n men.
        return (pieces * 128 + 127 * kings) * 2 + king_first;
    case CaptureChoice::italian:
        return ((pieces * 2 + king_first) * 128 + kings) << 32 | merit.king_order;
    default:
        return pieces;
    }
}

/// Whether every further jump raises a capture's rank.
constexpr bool longer_captures_come_first(const Rules& rules) {
    return rules.capture_choice != CaptureChoice::free &&
           rules.capture_choice != CaptureChoice::king_first;
}

/// The steps along which a capture is not continued; 0 is none.
struct BarredSteps {
    int onward = 0;
    int back = 0;

    bool has(int step) const { return step == onward || step == back; }
};

/// After a jump by `step` that left `gap` empty squares behind its victim. Going straight on is the
/// same capture from every landing square, so it is tried from the first alone.
constexpr BarredSteps barred_after(const Rules& rules, int step, int gap) {
    return {gap == 0 ? 0 : step,
            rules.removal == Removal::at_once_without_turning_back ? -step : 0};
}

/// Follows every chain of jumps, and leaves in a sink the ones that the rules allow. A Sink has
/// `clear()`, called when a better capture outranks those it holds, and `add(move, trail, jumps)`.
/// `Rules::removal` matters only to a flying king: no short jump lands where a victim stood.
template <class Family, class Sink>
class CaptureWalk {
public:
    using Bits = typename Family::Bits;

    CaptureWalk(const Family& family, const PositionOf<Family>& position, Sink& sink)
        : family_(family), position_(position), sink_(sink) {}

    /// Walks from each of `pieces`, and returns false if `max_capture_jumps` cut the walk short.
    bool run(Bits pieces) {
        while (pieces != 0) {
            from_ = take_bit(pieces);
            const Bits start = Bits{1} << from_;
            by_king_ = (position_.kings & start) != 0;
            empty_ = empty_squares(family_, position_) | start;
            if (by_king_ && family_.rules.flying_kings) {
                jump_long(from_, Chain{}, {});
                continue;
            }
            const bool both_ways = by_king_ || family_.rules.men_capture_backward;
            directions_ = headings(position_.turn, ~Bits{0}, mask_if<Bits>(both_ways));
            targets_ = by_king_ ? position_.theirs : targets_of_men(family_, position_);
            jump_short(from_, victims_near(from_, 0), Chain{});
        }
        return jumps_tried_ <= max_capture_jumps;
    }

    int jumps_tried() const { return jumps_tried_; }

private:
    using L = typename Family::BitLayout;

    struct Chain {
        Bits captured = 0;
        int jumps = 0;
    };

    Bits empty_after(Chain chain) const {
        return family_.rules.removal == Removal::after_the_move ? empty_ : empty_ | chain.captured;
    }

    Bits victims_near(int at, Bits captured) const {
        const Bits bit = Bits{1} << at;
        return short_jump_victims(family_, {bit & directions_.up, bit & directions_.down},
                                  targets_ & ~captured, empty_);
    }

    Chain extend(Chain chain, int victim, int landing) {
        assert(has_bit(position_.theirs & ~chain.captured, victim) &&
               has_bit(empty_after(chain), landing));
        ++jumps_tried_;
        if constexpr (Sink::needs_trail) {
            trail_.landings[chain.jumps] = static_cast<std::uint8_t>(landing);
        }
        if (Sink::needs_trail || family_.rules.capture_choice == CaptureChoice::italian) {
            trail_.victims[chain.jumps] = static_cast<std::uint8_t>(victim);
        }
        return {chain.captured | Bits{1} << victim, chain.jumps + 1};
    }

    /// Short jumps from `at` over each of `victims`.
    void jump_short(int at, Bits victims, Chain before) {
        do {
            const int victim = take_bit(victims);
            const int landing = 2 * victim - at;
            const Chain chain = extend(before, victim, landing);
            if (family_.rules.crowns_in_mid_capture && !by_king_ &&
                has_bit(family_.layout.crown_row[index(position_.turn)], landing)) {
                continue_as_king(landing, chain);
            } else if (const Bits next = victims_near(landing, chain.captured); next == 0) {
                finish(landing, chain);
            } else if (jumps_tried_ <= max_capture_jumps) {
                jump_short(landing, next, chain);
            }
        } while (victims != 0);
    }

    void continue_as_king(int at, Chain chain) {
        crowned_ = true;
        if (!jump_long(at, chain, {})) {
            finish(at, chain);
        }
        crowned_ = false;
    }

    /// A flying king's jumps from `at` in all directions but `barred`. Returns whether it had any.
    [[gnu::noinline]] bool jump_long(int at, Chain before, BarredSteps barred) {
        if (jumps_tried_ > max_capture_jumps) {
            return true;
        }
        const Bits empty = empty_after(before);
        bool jumped = false;
        for (const int step : capture_steps(family_)) {
            const Bits victim = long_jump_victims<L>(Bits{1} << at, step,
                                                     position_.theirs & ~before.captured, empty);
            if (victim != 0 && !barred.has(step)) {
                land_behind(first_bit(victim), step, before);
                jumped = true;
            }
        }
        return jumped;
    }

    /// The king must land where it can jump again, and otherwise may stop anywhere.
    void land_behind(int victim, int step, Chain before) {
        const Rules& rules = family_.rules;
        const int nearest = victim + step;
        const int room = rules.king_lands_behind_victim
                             ? 1
                             : count_bits(slide<L>(Bits{1} << victim, step, empty_after(before)));
        bool can_continue = false;
        for (int i = 0; i < room; ++i) {
            const int landing = nearest + i * step;
            const int gap = Sink::wants_every_path && rules.every_landing_is_a_path ? 0 : i;
            can_continue |=
                jump_long(landing, extend(before, victim, landing), barred_after(rules, step, gap));
        }
        if (can_continue) {
            return;
        }
        const bool stops_at_once = rules.king_stops_behind_king && has_bit(position_.kings, victim);
        for (int i = 0; i < (stops_at_once ? 1 : room); ++i) {
            const int landing = nearest + i * step;
            finish(landing, extend(before, victim, landing));
        }
    }

    void finish(int to, Chain chain) {
        if (family_.rules.capture_choice != CaptureChoice::free) {
            const std::uint64_t rank = capture_rank(family_.rules, by_king_, merit_of(chain));
            if (rank < best_rank_) {
                return;
            }
            if (rank > best_rank_) {
                best_rank_ = rank;
                sink_.clear();
            }
        }
        sink_.add({chain.captured, static_cast<std::uint8_t>(from_), static_cast<std::uint8_t>(to),
                   crowned_},
                  trail_, chain.jumps);
    }

    /// Only the Italian rule needs the victims' order, which costs a trail.
    CaptureMerit merit_of(Chain chain) const {
        if (family_.rules.capture_choice != CaptureChoice::italian) {
            return {chain.jumps, count_bits(chain.captured & position_.kings)};
        }
        CaptureMerit merit;
        for (int i = 0; i < chain.jumps; ++i) {
            merit.add_victim(has_bit(position_.kings, trail_.victims[i]));
        }
        return merit;
    }

    const Family& family_;
    const PositionOf<Family>& position_;
    Sink& sink_;
    std::uint64_t best_rank_ = 0;
    int jumps_tried_ = 0;

    // The piece that is moving.
    int from_ = 0;
    bool by_king_ = false;
    bool crowned_ = false;
    Headings<Bits> directions_{};
    Bits targets_ = 0;
    Bits empty_ = 0;
    CaptureTrail trail_;
};

}  // namespace crownhead
