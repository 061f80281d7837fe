#pragma once

#include <algorithm>
#include <array>
#include <cassert>
#include <cstdint>
#include <cstdlib>

#include "crownhead/eval/evaluation.hpp"
#include "crownhead/rules/generate.hpp"

namespace crownhead {

/// The history heuristic: how often each plain move has caused a cut-off lately.
template <class Family>
class History {
public:
    static constexpr int limit = 1 << 14;

    void clear() { scores_ = {}; }
    int score(Side side, const MoveOf<Family>& move) const {
        return scores_[index(side)][move.from][move.to];
    }

    /// The nearer a score is to the limit the less it moves, so old bonuses fade.
    void add(Side side, const MoveOf<Family>& move, int bonus) {
        assert(std::abs(bonus) <= limit);
        std::int16_t& score = scores_[index(side)][move.from][move.to];
        score = static_cast<std::int16_t>(score + bonus - score * std::abs(bonus) / limit);
    }

private:
    static constexpr int bits = Family::BitLayout::bit_count;
    std::array<std::array<std::array<std::int16_t, bits>, bits>, 2> scores_{};
};

/// The last plain move that caused a cut-off at some ply.
struct Killer {
    std::uint8_t from = 0;
    std::uint8_t to = 0;
};

/// How far each plain move's policy logit falls short of the best one's. A gap of 1024 makes a
/// move's prior e times smaller.
template <class Family>
class PolicyGaps {
public:
    static constexpr int limit = 1 << 14;

    void fill(AnyEvaluation<Family>& evaluation, const PositionOf<Family>& position,
              const MoveList<Family>& moves) {
        evaluation.policy(position, moves, logits_.data(), offers_.data());
        best_ = logits_[0];
        for (int i = 1; i < moves.size(); ++i) {
            best_ = std::max(best_, logits_[i]);
        }
    }

    int of(int move_index) const { return std::min(best_ - logits_[move_index], limit); }
    bool offers_capture(int move_index) const { return offers_[move_index]; }

private:
    std::array<int, Family::max_moves> logits_;
    std::array<bool, Family::max_moves> offers_;
    int best_ = 0;
};

/// Hands out the indices of a list's moves, best first: the hash move, then by policy, history and
/// the killer together; captures by their size. The list itself stays in the generator's order.
template <class Family>
class MovePicker {
public:
    /// Most nodes end after the hash move or have one move, so scoring waits until it is needed.
    static bool scores_at(int move_count, const MoveList<Family>& moves, int hash_move) {
        return moves.size() > 1 && move_count == (hash_move < moves.size() ? 1 : 0);
    }

    /// `policy` may be null.
    void score(const MoveList<Family>& moves, int hash_move, Side side,
               const History<Family>& history, Killer killer, const PolicyGaps<Family>* policy,
               int policy_weight) {
        for (int i = 0; i < moves.size(); ++i) {
            const int prior = policy != nullptr ? PolicyGaps<Family>::limit - policy->of(i) : 0;
            const int total = base_score(moves[i], side, history, killer) + policy_weight * prior;
            assert(total < promoted / index_range);
            keys_[i] = i == hash_move ? 0 : total * index_range + i;
        }
    }

    /// Puts the untried moves that pass `test` before the others, and counts them.
    template <class Test>
    int promote(int size, Test test) {
        int count = 0;
        for (int i = 0; i < size; ++i) {
            const int passes = int{!was_tried(i)} & int{test(i)};
            keys_[i] += passes * promoted;
            count += passes;
        }
        return count;
    }

    /// The move to try after `move_count` others.
    int next(int move_count, const MoveList<Family>& moves, int hash_move) {
        const int size = moves.size();
        assert(move_count < size);
        if (move_count == 0 && (hash_move < size || size == 1)) {
            return hash_move < size ? hash_move : 0;
        }
        int best = 0;
        for (int i = 0; i < size; ++i) {
            best = std::max(best, keys_[i]);
        }
        assert(best > 0);
        const int move_index = best & (index_range - 1);
        keys_[move_index] = -keys_[move_index];
        return move_index;
    }

    /// Only valid once the moves have been scored.
    bool was_tried(int move_index) const { return keys_[move_index] <= 0; }

private:
    static constexpr int index_range = 512;
    static_assert(Family::max_moves <= index_range);
    static constexpr int promoted = 1 << 30;

    /// Always positive.
    static int base_score(const MoveOf<Family>& move, Side side, const History<Family>& history,
                          Killer killer) {
        constexpr int span = 2 * History<Family>::limit + 1;
        const bool is_killer = move.from == killer.from && move.to == killer.to;
        return span + history.score(side, move) + (is_killer ? span / 8 : 0) +
               count_bits(move.captured) * span;
    }

    /// The score above, the move's index below; negated once handed out.
    std::array<int, Family::max_moves> keys_;
};

}  // namespace crownhead
