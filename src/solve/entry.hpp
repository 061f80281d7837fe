#pragma once

#include "crownhead/rules/counters.hpp"
#include "crownhead/rules/score.hpp"
#include "proof_table.hpp"

namespace crownhead::solve {

/// A value of the ProofTable.
class Entry {
public:
    enum class Kind : std::uint8_t {
        /// No entry, or one of a hold: see Hold.
        other,
        /// A win that is not proven yet, with its estimated cost.
        open,
        won_in_theory,
        won,
    };
    enum class Hold : std::uint8_t {
        none,
        /// The proof of this round relies on it, and its replies have yet to be answered.
        queued,
        /// Its replies have been answered, in this round or an earlier one.
        answered,
        /// The opponent can force a score that is too low.
        given_up,
    };

    explicit Entry(ProofTable::Value value) : value_(value) {}

    static Entry open(int cost, int effort) {
        return Entry(with_kind(Kind::open, std::uint64_t(effort) << 16 | std::uint64_t(cost)));
    }
    static Entry won(const DrawClock& deadline, bool in_theory) {
        std::uint64_t bits = deadline.king_plies;
        for (int i = 0; i < max_ending_rules; ++i) {
            bits |= std::uint64_t{deadline.endings[i]} << (8 + 7 * i);
        }
        return Entry(with_kind(in_theory ? Kind::won_in_theory : Kind::won, bits));
    }
    static Entry hold(Hold state, std::uint32_t round, Score score) {
        return Entry(std::uint64_t(state) << 48 | std::uint64_t{round} << 16 |
                     static_cast<std::uint16_t>(score));
    }

    ProofTable::Value value() const { return value_; }
    bool is_won() const { return kind() >= Kind::won_in_theory; }
    Kind kind() const { return static_cast<Kind>(value_ >> 50); }

    int cost() const { return static_cast<std::uint16_t>(value_); }
    /// The bit width of the number of nodes that were last searched below it.
    int effort() const { return static_cast<std::uint8_t>(value_ >> 16); }
    DrawClock deadline() const {
        DrawClock clock{static_cast<std::uint8_t>(value_)};
        for (int i = 0; i < max_ending_rules; ++i) {
            clock.endings[i] = value_ >> (8 + 7 * i) & 0x7f;
        }
        return clock;
    }

    Hold state() const { return static_cast<Hold>(value_ >> 48 & 3); }
    std::uint32_t round() const { return static_cast<std::uint32_t>(value_ >> 16); }
    Score score() const { return static_cast<std::int16_t>(value_); }

private:
    static std::uint64_t with_kind(Kind kind, std::uint64_t bits) {
        return std::uint64_t(kind) << 50 | bits;
    }

    ProofTable::Value value_;
};

}  // namespace crownhead::solve
