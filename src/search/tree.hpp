#pragma once

#include <algorithm>
#include <array>
#include <span>

#include "crownhead/eval/evaluator.hpp"
#include "crownhead/rules/bit_game.hpp"
#include "draw_tracker.hpp"
#include "endgame_probe.hpp"
#include "move_order.hpp"
#include "node_counter.hpp"
#include "selectivity.hpp"
#include "store_log.hpp"

namespace crownhead {

inline constexpr int max_ply = 160;
inline constexpr Score infinite_score = win_score + 1;

/// A line of play, each move by its place in the generator's list.
struct Variation {
    int length = 0;
    std::array<std::uint16_t, max_ply + 1> places;

    void set(int first, const Variation& rest) {
        places[0] = static_cast<std::uint16_t>(first);
        std::copy_n(rest.places.begin(), rest.length, places.begin() + 1);
        length = rest.length + 1;
    }
};

/// One thread's principal-variation search below the root.
template <class Family, class Cpu>
class Tree {
public:
    Tree(const Family& family, const Weights* weights, HashTable& table)
        : family_(family), evaluator_(family, weights), table_(table), store_log_(table) {
        for (int ply = 0; ply <= max_ply; ++ply) {
            frames_[ply].ply = ply;
        }
    }

    /// As Worker::clear.
    bool clear() {
        history_.clear();
        return store_log_.undo(table_);
    }

    void set_root(const BitGame<Family>& game, const EndgameRoot& endgames) {
        draws_.set_root(game, max_ply);
        if constexpr (std::is_same_v<Bits, Bits64>) {
            endgames_ = EndgameProbe(endgames, game.repeated_positions());
        }
        for (Frame& frame : frames_) {
            frame.killer = {};
        }
        frames_[0].position = game.position();
        frames_[0].clock = game.clock();
        frames_[0].moves.fill(family_, game.position());
        selective_depth_ = 0;
    }

    DrawTracker<Family>& draws() { return draws_; }
    NodeCounter& counter() { return counter_; }
    const MoveList<Family>& root_moves() const { return frames_[0].moves; }
    int selective_depth() const { return selective_depth_; }
    Score root_estimate() { return evaluate(frames_.data()); }

    /// The score of a root move, tried `turn`th. It is exact, and `line` is set, only when it lies
    /// between `alpha` and `beta`. It means nothing once the counter has stopped.
    Score search_root_move(int place, int turn, Score alpha, Score beta, int depth,
                           Variation& line) {
        Frame* root = frames_.data();
        const int reduction = turn >= 3 && depth >= 4 ? 1 : 0;
        Frame* child = enter(root, root->moves[place]);
        const Score score = try_move(child, turn, {alpha, beta, true}, depth - 1, reduction);
        if (score > alpha) {
            line.set(place, frames_[1].line);
        }
        return score;
    }

private:
    using Bits = typename Family::Bits;

    struct Frame {
        PositionOf<Family> position;
        DrawClock clock;
        Killer killer;
        int ply = 0;
        MoveList<Family> moves;
        Doubts<Family> doubts;
        MoveOrder<Family> order;
        Variation line;
    };

    struct Window {
        Score alpha;
        Score beta;
        /// On the principal variation, where nothing is pruned and the line is recorded.
        bool principal;

        Window flipped() const { return {-beta, -alpha, principal}; }
        /// For asking only whether a score reaches `value`.
        static Window at(Score value) { return {value - 1, value, false}; }
    };

    /// What the evaluation says of a position, for choosing which moves to pass over.
    struct Outlook {
        Score deficit = 0;
        /// The moves after the first are tried only if they offer a capture.
        bool shots_only = false;

        bool passes_over(const selectivity::LateMove& move, std::optional<int> doubt) const {
            return (shots_only && !move.offers_capture) ||
                   (doubt && selectivity::is_too_doubtful(move, *doubt));
        }
    };

    /// One copy out of line, since it is long and has many callers.
    Score evaluate(const Frame* frame) {
        return Cpu::template call<&Tree::evaluate_in_line>(this, frame);
    }
    [[gnu::flatten]] Score evaluate_in_line(const Frame* frame) {
        return evaluator_(frame->position);
    }

    /// Sets up the next frame with the position after a move.
    Frame* enter(Frame* frame, const MoveOf<Family>& move) {
        Frame* child = frame + 1;
        const auto position = make_move(family_, frame->position, move);
        child->clock = advance_clock(family_, frame->clock, frame->position, move, position);
        child->position = position;
        return child;
    }

    Score descend(Frame* frame, Window window, int depth) {
        if (depth <= 0) {
            return Cpu::template call<&Tree::quiesce>(this, frame, window.alpha, window.beta,
                                                      window.principal, !evaluator_.sees_threats());
        }
        return Cpu::template call<&Tree::search>(this, frame, window.alpha, window.beta,
                                                 window.principal, depth);
    }

    /// Later moves are expected to fail low, which a narrow and shallow search shows cheaply.
    Score try_move(Frame* child, int turn, Window window, int depth, int reduction) {
        if (turn > 0) {
            const Window narrow = Window::at(window.alpha + 1).flipped();
            Score score = -descend(child, narrow, depth - reduction);
            if (score > window.alpha && reduction > 0) {
                score = -descend(child, narrow, depth);
            }
            if (score <= window.alpha || !window.principal) {
                return score;
            }
        }
        return -descend(child, window.flipped(), depth);
    }

    [[gnu::flatten]] Score search(Frame* frame, Score alpha, Score beta, bool principal,
                                  int depth) {
        const auto& position = frame->position;
        const int ply = frame->ply;
        const std::uint64_t key = draws_.key_of(position);
        table_.prefetch(key);
        draws_.note_key(ply, key);
        const Bits takers = capturers(family_, position);
        if (Score score = 0; is_settled(frame, takers, score)) {
            return score;
        }
        // No line can end sooner than now, so a shorter win found elsewhere settles this one.
        if (!principal && (alpha >= win_in(ply) || beta <= loss_in(ply))) {
            return alpha >= win_in(ply) ? alpha : beta;
        }

        const Window window{alpha, beta, principal};
        if (Score score = 0; takers == 0 && is_in_database(frame, window, depth, score)) {
            return score;
        }
        if (takers != 0) {
            if (!list_captures(frame, takers)) {
                return evaluate(frame);
            }
            // A forced capture is no decision, so it costs no depth and is not worth storing.
            if (frame->moves.size() == 1) {
                const Score score =
                    -descend(enter(frame, frame->moves[0]), window.flipped(), depth);
                record_line(frame, 0, principal);
                return score;
            }
        }

        // This needs no table, so it gives the entry time to arrive from memory.
        const bool may_prune = takers == 0 && !principal && !is_decided(beta) && values_pieces();
        const Score estimate = may_prune ? evaluate(frame) : -infinite_score;
        if (may_prune && selectivity::is_safely_ahead(estimate, beta, depth) &&
            !is_threatened(position)) {
            return estimate;
        }

        HashEntry known = table_.find(key);
        known.score = from_table(known.score, ply);
        if (!principal && known.depth >= depth &&
            draws_.may_trust(known.score, frame->clock, ply)) {
            draws_.allow_for_repetition(known, frame->clock, ply);
            if (known.proves_at_least(beta) || known.proves_at_most(alpha)) {
                return known.score;
            }
        }
        if (takers == 0) {
            if (Score score = 0; is_far_ahead(frame, estimate, beta, depth, score)) {
                return score;
            }
            frame->moves.fill_plain_moves(family_, position);
        }
        depth -= selectivity::is_unexplored(known.move != no_move, depth) ? 1 : 0;
        Outlook outlook;
        if (may_prune) {
            outlook = {alpha - estimate, selectivity::needs_a_shot(estimate, alpha, depth) &&
                                             !is_threatened(position)};
        }
        return search_moves(frame, window, depth, key, known.move, outlook);
    }

    Score search_moves(Frame* frame, Window window, int depth, std::uint64_t key, int hash_move,
                       Outlook outlook) {
        const auto& moves = frame->moves;
        const Side side = frame->position.turn;
        HashEntry best{-infinite_score, depth, Bound::upper, hash_move};
        const bool plain = moves[0].captured == 0;
        const bool rated = plain && moves.size() > 1 && evaluator_.rates_moves() &&
                           selectivity::trusts_ratings(window.alpha, window.beta);

        for (int turn = 0; turn < moves.size(); ++turn) {
            if (rated && MoveOrder<Family>::ranks_at(turn, moves, hash_move)) {
                frame->doubts.ask(evaluator_, frame->position, moves);
            }
            const int place = frame->order.next(turn, moves, hash_move, side, history_,
                                                frame->killer, rated ? &frame->doubts : nullptr);
            Frame* child = enter(frame, moves[place]);
            int reduction = 0;
            if (turn > 0 && plain &&
                (rated || depth >= selectivity::least_reduced_depth || outlook.shots_only)) {
                const bool offers = values_pieces() && capturers(family_, child->position) != 0;
                const selectivity::LateMove late{depth, turn, window.principal, offers,
                                                 outlook.deficit};
                const auto doubt = rated ? std::optional(frame->doubts.of(place)) : std::nullopt;
                if (!is_decided(best.score) && outlook.passes_over(late, doubt)) {
                    continue;
                }
                reduction = reductions_.of(late, doubt);
            }
            const Score score = try_move(child, turn, window, depth - 1, reduction);
            if (counter_.stopped()) {
                return 0;
            }
            best.score = std::max(best.score, score);
            if (score <= window.alpha) {
                continue;
            }
            window.alpha = score;
            best.move = std::min(place, no_move);
            best.bound = score >= window.beta ? Bound::lower : Bound::exact;
            record_line(frame, place, window.principal);
            if (score >= window.beta) {
                learn_from_cutoff(frame, place, turn, depth);
                break;
            }
        }
        const Score score = best.score;
        best.score = to_table(score, frame->ply);
        table_.store(key, best);
        store_log_.note(key);
        return score;
    }

    /// Plays out captures. With `answer_threat`, once in a line, a side under threat may not rest
    /// on the evaluation either, but must find a move.
    [[gnu::flatten]] Score quiesce(Frame* frame, Score alpha, Score beta, bool principal,
                                   bool answer_threat) {
        const auto& position = frame->position;
        const Bits takers = capturers(family_, position);
        if (frame->clock.king_plies >= 4) {
            draws_.note_key(frame->ply, draws_.key_of(position));
        }
        if (Score score = 0; is_settled(frame, takers, score)) {
            return score;
        }
        if (takers == 0) {
            if (Score score = 0; is_in_database(frame, {alpha, beta, principal}, 0, score)) {
                return score;
            }
            if (!answer_threat || !is_threatened(position)) {
                return evaluate(frame);
            }
            frame->moves.fill_plain_moves(family_, position);
            answer_threat = false;
        } else if (!list_captures(frame, takers)) {
            return evaluate(frame);
        }

        Score best = -infinite_score;
        for (int place = 0; place < frame->moves.size() && best < beta; ++place) {
            const Score floor = std::max(alpha, best);
            const Score score = -Cpu::template call<&Tree::quiesce>(
                this, enter(frame, frame->moves[place]), -beta, -floor, principal, answer_threat);
            if (score > best) {
                best = score;
                record_line(frame, place, principal);
            }
        }
        return best;
    }

    /// Counts the node, and sets `score` if the game or the search ends here.
    bool is_settled(Frame* frame, Bits takers, Score& score) {
        const auto& position = frame->position;
        frame->line.length = 0;
        selective_depth_ = std::max(selective_depth_, frame->ply);
        if (!counter_.admit()) {
            return true;
        }
        if (first_king_made(family_, position)) {
            score = loss_in(frame->ply);
        } else if (takers == 0 && !has_plain_move(family_, position)) {
            score = score_of(outcome_without_move(family_.rules), frame->ply);
        } else if (draws_.is_drawn(position, frame->clock, frame->ply)) {
            score = draw_score;
        } else if (frame->ply == max_ply) {
            score = evaluate(frame);
        } else {
            return false;
        }
        return true;
    }

    /// Sets `score` if the databases settle a position that has no capture.
    bool is_in_database(Frame* frame, Window window, int depth, Score& score) {
        if constexpr (std::is_same_v<Bits, Bits64>) {
            if (endgames_.covers(frame->position)) [[unlikely]] {
                const auto outcome = endgames_.outcome(frame->position, counter_);
                return outcome && settle_by(*outcome, frame, window, depth, score);
            }
        }
        return false;
    }

    /// The score of a win or loss in the tables that a conversion has led to.
    Score judge_by_counts(Outcome outcome, Frame* frame, Window window, Score estimate) {
        const Window winners = outcome == Outcome::win ? window : window.flipped();
        const bool matters = winners.beta > max_estimate && winners.alpha < least_counted_win - 1;
        const auto verdict =
            draws_.follows_counts()
                ? endgames_.verdict(frame->position, outcome, frame->clock, matters, counter_)
                : endgame::Verdict::unknown;
        if (verdict == endgame::Verdict::drawn) {
            return signed_for(outcome, most_in_a_draw);
        }
        return converted_score(outcome, estimate, frame->ply, verdict == endgame::Verdict::holds,
                               frame->clock.is_fresh());
    }

    bool settle_by(Outcome outcome, Frame* frame, Window window, int depth, Score& score) {
        const Score estimate = evaluate(frame);
        const bool converted = frame->clock.king_plies < frame->ply;
        if (outcome == Outcome::draw) {
            score = drawn_score(estimate);
        } else {
            score = converted ? judge_by_counts(outcome, frame, window, estimate)
                              : unconverted_score(outcome, estimate, frame->ply);
        }
        if (!is_decided(score) || depth <= 0) {
            return true;
        }
        if (!converted && endgames_.is_unguided_result(outcome, frame->ply)) {
            return false;
        }
        // Only a counted win could say more, so search on in the part of the window that asks.
        Window counted = window;
        if (outcome == Outcome::win) {
            counted.alpha = std::max(window.alpha, least_counted_win - 1);
        } else {
            counted.beta = std::min(window.beta, 1 - least_counted_win);
        }
        if (counted.alpha == window.alpha && counted.beta == window.beta) {
            return false;
        }
        if (counted.alpha < counted.beta) {
            const Score found = descend(frame, counted, depth);
            score = has_distance(found) ? found : score;
            frame->line.length = has_distance(found) ? frame->line.length : 0;
        }
        return true;
    }

    /// False when there are too many captures to list.
    bool list_captures(Frame* frame, Bits takers) {
        frame->moves.fill_captures(family_, frame->position, takers);
        if constexpr (Family::max_moves == max_legal_moves) {
            counter_.note_slow_node(frame->moves.jumps_tried() / 4);
        }
        return !frame->moves.overflowed();
    }

    bool is_threatened(const PositionOf<Family>& position) const {
        return capturers(family_, position.passed()) != 0;
    }

    /// Whether a position with no capture is so good that it need not be searched in full. Passing
    /// is no test of that in checkers, where having to move is often what loses, so this
    /// asks a shallow search for a score well above `beta`.
    bool is_far_ahead(Frame* frame, Score estimate, Score beta, int depth, Score& score) {
        const Score raised = beta + selectivity::convincing_lead(depth);
        if (depth <= 2 || estimate < raised) {
            return false;
        }
        score = descend(frame, Window::at(raised), selectivity::convincing_depth(depth));
        if (score < raised) {
            return false;
        }
        score = is_decided(score) ? score : score - (raised - beta);
        return true;
    }

    bool values_pieces() const { return family_.rules.goal != Goal::giveaway; }

    void learn_from_cutoff(Frame* frame, int place, int turn, int depth) {
        const auto& moves = frame->moves;
        const Side side = frame->position.turn;
        const int bonus = std::min(32 * depth * depth, 2000);
        history_.add(side, moves[place], bonus);
        if (moves[place].captured == 0) {
            frame->killer = {moves[place].from, moves[place].to};
        }
        for (int other = 0; turn > 0 && other < moves.size(); ++other) {
            if (other != place && frame->order.was_tried(other)) {
                history_.add(side, moves[other], -bonus);
            }
        }
    }

    static void record_line(Frame* frame, int place, bool principal) {
        if (principal) {
            frame->line.set(place, (frame + 1)->line);
        }
    }

    // The table counts a win from its own position, the search from the root.
    static Score to_table(Score score, int ply) {
        return is_decided(score) ? score + (score > 0 ? ply : -ply) : score;
    }
    static Score from_table(Score score, int ply) { return to_table(score, -ply); }

    Family family_;
    NodeCounter counter_;
    EndgameProbe endgames_;
    int selective_depth_ = 0;
    DrawTracker<Family> draws_{family_};
    Evaluator<Family> evaluator_;
    HashTable& table_;
    StoreLog store_log_;
    selectivity::Reductions reductions_;
    History<Family> history_;
    std::array<Frame, max_ply + 1> frames_;
};

}  // namespace crownhead
