#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>

#include "crownhead/eval/evaluator.hpp"
#include "crownhead/rules/generate.hpp"
#include "crownhead/search/hash_table.hpp"

namespace crownhead {

/// How often each plain move has refuted a line lately.
template <class Family>
class History {
public:
    static constexpr int limit = 1 << 14;

    void clear() { scores_ = {}; }
    int score(Side side, const MoveOf<Family>& move) const {
        return scores_[index(side)][move.from][move.to];
    }

    /// The nearer a score is to the limit the less it moves, so old lessons fade.
    void add(Side side, const MoveOf<Family>& move, int bonus) {
        std::int16_t& score = scores_[index(side)][move.from][move.to];
        score = static_cast<std::int16_t>(score + bonus - score * std::abs(bonus) / limit);
    }

private:
    static constexpr int bits = Family::BitLayout::bit_count;
    std::array<std::array<std::array<std::int16_t, bits>, bits>, 2> scores_{};
};

/// The last plain move that refuted a line at some ply.
struct Killer {
    std::uint8_t from = 0;
    std::uint8_t to = 0;
};

/// How far the promise of each plain move falls short of the best one's. A doubt of 1024 makes a
/// move e times less likely to be the one to play.
template <class Family>
class Doubts {
public:
    static constexpr int limit = 1 << 14;

    void ask(Evaluator<Family>& evaluator, const PositionOf<Family>& position,
             const MoveList<Family>& moves) {
        evaluator.rate(position, moves, promises_.data());
        best_ = promises_[0];
        for (int place = 1; place < moves.size(); ++place) {
            best_ = std::max(best_, promises_[place]);
        }
    }

    int of(int place) const { return std::min(best_ - promises_[place], limit); }

private:
    std::array<int, Family::max_moves> promises_;
    int best_ = 0;
};

/// Hands out the places of a list's moves, most promising first: the hash move, then by doubt,
/// history and the killer together; captures by their size. The list itself stays in the
/// generator's order.
template <class Family>
class MoveOrder {
public:
    /// Most nodes end after the hash move or have one move, so ranking waits until it is needed.
    static bool ranks_at(int turn, const MoveList<Family>& moves, int hash_move) {
        return turn == (hash_move < moves.size() ? 1 : 0);
    }

    /// The place of the move to try `turn`th. Turns are asked for in order, from 0. `doubts` may be
    /// null, and is not read before the turn that ranks.
    int next(int turn, const MoveList<Family>& moves, int hash_move, Side side,
             const History<Family>& history, Killer killer, const Doubts<Family>* doubts) {
        const int count = moves.size();
        if (turn == 0 && (hash_move < count || count == 1)) {
            return hash_move < count ? hash_move : 0;
        }
        if (ranks_at(turn, moves, hash_move)) {
            for (int i = 0; i < count; ++i) {
                const int faith = doubts != nullptr ? Doubts<Family>::limit - doubts->of(i) : 0;
                const int worth = merit(moves[i], side, history, killer) + faith_weight * faith;
                keys_[i] = i == hash_move ? 0 : worth * places + i;
            }
        }
        int best = 0;
        for (int i = 0; i < count; ++i) {
            best = std::max(best, keys_[i]);
        }
        const int place = best & (places - 1);
        keys_[place] = -keys_[place];
        return place;
    }

    /// Whether the move at `place` has been handed out. Only valid after a second turn.
    bool was_tried(int place) const { return keys_[place] <= 0; }

private:
    static constexpr int places = 512;
    static_assert(Family::max_moves <= places);
    /// Beside the network's opinion, history and the killer only settle close calls.
    static constexpr int faith_weight = 24;

    /// Always positive.
    static int merit(const MoveOf<Family>& move, Side side, const History<Family>& history,
                     Killer killer) {
        constexpr int span = 2 * History<Family>::limit + 1;
        const bool is_killer = move.from == killer.from && move.to == killer.to;
        return span + history.score(side, move) + (is_killer ? span / 8 : 0) +
               count_bits(move.captured) * span;
    }

    /// Merit above, place below; negated once handed out.
    std::array<int, Family::max_moves> keys_;
};

}  // namespace crownhead
