#pragma once

#include <algorithm>
#include <array>
#include <cassert>
#include <memory>

#include "crownhead/eval/evaluation.hpp"
#include "crownhead/rules/bit_game.hpp"
#include "draw_tracker.hpp"
#include "endgame_probe.hpp"
#include "frame.hpp"
#include "node_counter.hpp"
#include "pruning.hpp"
#include "store_log.hpp"

namespace crownhead {

/// One thread's alpha-beta search below the root, in its principal-variation form (PVS).
template <class Family, class Cpu>
class AlphaBeta {
public:
    AlphaBeta(const Family& family, const WorkerSetup& setup)
        : family_(family),
          evaluation_(AnyEvaluation<Family>::make(family, setup.weights)),
          table_(setup.table),
          store_log_(setup.table),
          pruning_(setup.parameters) {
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
            endgames_ = EndgameProbe(endgames, game.repeated_positions(), counter_);
        }
        for (Frame& frame : frames_) {
            frame.killer = {};
        }
        frames_[0].position = game.position();
        frames_[0].clock = game.clock();
        frames_[0].moves.fill(family_, game.position());
        selective_depth_ = 0;
    }

    const SearchParameters& parameters() const { return pruning_.parameters(); }
    DrawTracker<Family>& draws() { return draws_; }
    NodeCounter& counter() { return counter_; }
    const MoveList<Family>& root_moves() const { return frames_[0].moves; }
    int selective_depth() const { return selective_depth_; }
    Score root_static_eval() { return evaluate(frames_.data()); }

    /// The score of a root move, tried after `move_count` others. It is exact, and `line` is set,
    /// only when it lies between `alpha` and `beta`. It means nothing once the counter has stopped.
    Score search_root_move(int move_index, int move_count, Score alpha, Score beta, int depth,
                           Variation& line) {
        Frame* root = frames_.data();
        const int reduction = move_count >= 3 && depth >= 4 ? 1 : 0;
        Frame* child = enter(root, root->moves[move_index]);
        const Score score = try_move(child, move_count, {alpha, beta, true}, depth - 1, reduction);
        if (score > alpha) {
            line.set(move_index, frames_[1].pv);
        }
        return score;
    }

private:
    using Bits = typename Family::Bits;
    using Frame = SearchFrame<Family>;

    Score evaluate(const Frame* frame) { return evaluation_->score(frame->position); }

    /// Sets up the next frame with the position after a move.
    Frame* enter(Frame* frame, const MoveOf<Family>& move) {
        assert(frame->ply < max_ply);
        Frame* child = frame + 1;
        const auto next = make_move(family_, frame->position, move);
        child->clock = advance_clock(family_, frame->clock, frame->position, move, next);
        child->position.assign(next);
        return child;
    }

    Score descend(Frame* frame, Window window, int depth) {
        assert(window.alpha < window.beta);
        if (depth <= 0) {
            return Cpu::template call<&AlphaBeta::quiesce>(this, frame, window.alpha, window.beta,
                                                           window.is_pv, true);
        }
        return Cpu::template call<&AlphaBeta::search>(this, frame, window.alpha, window.beta,
                                                      window.is_pv, depth);
    }

    /// Later moves are expected to fail low, which a reduced null-window search shows cheaply.
    Score try_move(Frame* child, int move_count, Window window, int depth, int reduction) {
        if (move_count > 0) {
            const Window null_window = Window::at(window.alpha + 1).flipped();
            Score score = -descend(child, null_window, depth - reduction);
            if (score > window.alpha && reduction > 0) {
                score = -descend(child, null_window, depth);
            }
            if (score <= window.alpha || !window.is_pv) {
                return score;
            }
        }
        return -descend(child, window.flipped(), depth);
    }

    [[gnu::flatten]] Score search(Frame* frame, Score alpha, Score beta, bool is_pv, int depth) {
        const auto& position = frame->position;
        const int ply = frame->ply;
        const std::uint64_t key = draws_.key_of(position);
        table_.prefetch(key);  // Worth a tenth of the speed.
        draws_.note_key(ply, key);
        const Bits capturing = capturers(family_, position);
        if (Score score = 0; is_terminal(frame, capturing, score)) {
            return score;
        }
        // Mate-distance pruning: no line can end sooner than now, so a shorter win found elsewhere
        // settles this one.
        if (!is_pv && (alpha >= win_in(ply) || beta <= loss_in(ply))) {
            return alpha >= win_in(ply) ? alpha : beta;
        }

        const Window window{alpha, beta, is_pv};
        if (Score score = 0; !is_forced(capturing) && probe_database(frame, window, depth, score)) {
            return score;
        }
        if (capturing != 0) {
            if (!list_captures(frame, capturing, true)) {
                return evaluate(frame);
            }
            // A forced capture is no decision, so it costs no depth and is not worth storing.
            if (frame->moves.size() == 1) {
                const Score score =
                    -descend(enter(frame, frame->moves[0]), window.flipped(), depth);
                update_pv(frame, 0, is_pv);
                return score;
            }
        }

        // This needs no table, so it gives the entry time to arrive from memory.
        const bool may_prune = capturing == 0 && !is_pv && !is_decided(beta) && material_matters();
        const Score static_eval = may_prune ? evaluate(frame) : -infinite_score;
        if (may_prune && pruning_.is_reverse_futile(static_eval, beta, depth) &&
            !is_threatened(position)) {
            return static_eval;
        }

        TableEntry entry = table_.find(key);
        entry.score = from_table(entry.score, ply);
        if (!is_pv && entry.depth >= depth && draws_.may_trust(entry.score, frame->clock, ply)) {
            draws_.allow_for_repetition(entry, frame->clock, ply);
            if (entry.proves_at_least(beta) || entry.proves_at_most(alpha)) {
                return entry.score;
            }
        }
        if (capturing == 0) {
            if (Score score = 0; probcut(frame, static_eval, beta, depth, score)) {
                return score;
            }
            frame->moves.fill_plain_moves(family_, position);
        }
        depth -= pruning_.internal_reduction(entry.move != no_move, depth);
        Futility futility;
        if (may_prune) {
            futility = {alpha - static_eval,
                        pruning_.is_futile(static_eval, alpha, depth) && !is_threatened(position)};
        }
        return search_moves(frame, window, depth, key, entry.move, futility);
    }

    Score search_moves(Frame* frame, Window window, int depth, std::uint64_t key, int hash_move,
                       Futility futility) {
        const auto& moves = frame->moves;
        assert(moves.size() > 0);
        TableEntry best{-infinite_score, depth, Bound::upper, hash_move};
        const bool has_policy = evaluation_->has_policy && moves[0].captured == 0 &&
                                pruning_.trusts_policy(window.alpha, window.beta);
        int promising = moves.size();

        for (int move_count = 0; move_count < moves.size(); ++move_count) {
            const LateMove node{depth, move_count, window.is_pv, futility};
            if (MovePicker<Family>::scores_at(move_count, moves, hash_move)) {
                score_moves(frame, hash_move, has_policy);
            }
            // Most late moves are pruned. Sorting them out at once saves picking each in turn.
            if (move_count == 1 && has_policy) {
                promising = 1 + frame->picker.promote(moves.size(), [&](int move_index) {
                    return !pruning_.prunes(with_policy(node, frame, move_index));
                });
            }
            const bool may_prune = !is_decided(best.score);
            if (move_count >= promising && may_prune) {
                break;
            }
            const int move_index = frame->picker.next(move_count, moves, hash_move);
            Frame* child = enter(frame, moves[move_index]);
            int reduction = 0;
            if (move_count > 0 && moves[move_index].captured == 0) {
                const LateMove late =
                    has_policy ? with_policy(node, frame, move_index) : without_policy(node, child);
                if (!has_policy && may_prune && pruning_.prunes(late)) {
                    continue;
                }
                reduction = pruning_.reduction(late);
            }
            const Score score = try_move(child, move_count, window, depth - 1, reduction);
            if (counter_.stopped()) {
                return 0;
            }
            best.score = std::max(best.score, score);
            if (score <= window.alpha) {
                continue;
            }
            window.alpha = score;
            best.move = std::min(move_index, no_move);
            best.bound = score >= window.beta ? Bound::lower : Bound::exact;
            update_pv(frame, move_index, window.is_pv);
            if (score >= window.beta) {
                update_history(frame, move_index, move_count, depth);
                break;
            }
        }
        const Score score = best.score;
        best.score = to_table(score, frame->ply);
        table_.store(key, best);
        store_log_.note(key);
        return score;
    }

    void score_moves(Frame* frame, int hash_move, bool has_policy) {
        if (has_policy) {
            frame->policy.fill(*evaluation_, frame->position, frame->moves);
        }
        frame->picker.score(frame->moves, hash_move, frame->position.turn, history_, frame->killer,
                            has_policy ? &frame->policy : nullptr, parameters().policy_weight);
    }

    LateMove with_policy(LateMove move, const Frame* frame, int move_index) const {
        move.offers_capture = material_matters() && frame->policy.offers_capture(move_index);
        move.policy_gap = frame->policy.of(move_index);
        return move;
    }

    LateMove without_policy(LateMove move, const Frame* child) const {
        move.offers_capture = material_matters() && capturers(family_, child->position) != 0;
        return move;
    }

    /// Quiescence: plays out captures. With `may_step`, which lasts until one is made, it also
    /// tries plain moves: shots, or every answer to a threat that the evaluation cannot see.
    [[gnu::flatten]] Score quiesce(Frame* frame, Score alpha, Score beta, bool is_pv,
                                   bool may_step) {
        const auto& position = frame->position;
        const Bits capturing = capturers(family_, position);
        if (frame->clock.king_plies >= 4) {
            draws_.note_key(frame->ply, draws_.key_of(position));
        }
        if (Score score = 0; is_terminal(frame, capturing, score)) {
            return score;
        }
        if (Score score = 0;
            !is_forced(capturing) && probe_database(frame, {alpha, beta, is_pv}, 0, score)) {
            return score;
        }
        Score best = -infinite_score;
        if (capturing == 0) {
            if (!may_step || evaluation_->sees_threats || !is_threatened(position)) {
                const Score static_eval = evaluate(frame);
                return may_step && has_shots_ && static_eval < beta &&
                               pruning_.seeks_shots(static_eval, alpha)
                           ? try_shots(frame, {alpha, beta, is_pv}, static_eval)
                           : static_eval;
            }
            frame->moves.fill_plain_moves(family_, position);
            may_step = false;
        } else if (!list_captures(frame, capturing, false)) {
            return evaluate(frame);
        } else if (!is_forced(capturing) && has_plain_move(family_, position)) {
            best = evaluate(frame);  // Standing pat declines the capture.
        }

        for (int move_index = 0; move_index < frame->moves.size() && best < beta; ++move_index) {
            const Score floor = std::max(alpha, best);
            const Score score = -Cpu::template call<&AlphaBeta::quiesce>(
                this, enter(frame, frame->moves[move_index]), -beta, -floor, is_pv, may_step);
            if (score > best) {
                best = score;
                update_pv(frame, move_index, is_pv);
            }
        }
        return best;
    }

    /// The better of `best` and the sacrifices that the policy likes. They are short, since the
    /// replies are forced, and an evaluation seldom sees where they lead.
    Score try_shots(Frame* frame, Window window, Score best) {
        auto& moves = frame->moves;
        moves.fill_plain_moves(family_, frame->position);
        frame->policy.fill(*evaluation_, frame->position, moves);
        for (int move_index = 0; move_index < moves.size() && best < window.beta; ++move_index) {
            if (frame->policy.offers_capture(move_index) &&
                pruning_.is_likely_shot(frame->policy.of(move_index))) {
                const Score score = -Cpu::template call<&AlphaBeta::quiesce>(
                    this, enter(frame, moves[move_index]), -window.beta,
                    -std::max(window.alpha, best), window.is_pv, false);
                if (score > best) {
                    best = score;
                    update_pv(frame, move_index, window.is_pv);
                }
            }
        }
        return best;
    }

    /// Counts the node, and sets `score` if the game or the search ends here.
    bool is_terminal(Frame* frame, Bits capturing, Score& score) {
        const auto& position = frame->position;
        frame->pv.length = 0;
        selective_depth_ = std::max(selective_depth_, frame->ply);
        if (!counter_.admit()) {
            return true;
        }
        if (const auto end = final_outcome(family_, position, capturing != 0)) {
            score = score_of(*end, frame->ply);
        } else if (draws_.is_drawn(position, frame->clock, frame->ply)) {
            score = draw_score;
        } else if (frame->ply == max_ply) {
            score = evaluate(frame);
        } else {
            return false;
        }
        return true;
    }

    /// Sets `score` if the databases settle a position that has no forced capture.
    bool probe_database(Frame* frame, Window window, int depth, Score& score) {
        if constexpr (std::is_same_v<Bits, Bits64>) {
            if (endgames_.covers(frame->position)) [[unlikely]] {
                const auto outcome = endgames_.outcome(
                    frame->position, draws_.key_of(frame->position), depth, counter_);
                return outcome && score_from_database(*outcome, frame, window, depth, score);
            }
        }
        return false;
    }

    /// The score of a win or loss in the tables that a conversion has led to.
    Score score_under_counts(Outcome outcome, Frame* frame, Window window, Score static_eval) {
        const Window winners = outcome == Outcome::win ? window : window.flipped();
        const bool matters = winners.beta > max_estimate && winners.alpha < least_counted_win - 1;
        const auto verdict =
            draws_.follows_counts()
                ? endgames_.verdict(frame->position, outcome, frame->clock, matters, counter_)
                : endgame::Verdict::unknown;
        if (verdict == endgame::Verdict::drawn) {
            return signed_for(outcome, most_in_a_draw);
        }
        return converted_score(outcome, static_eval, frame->ply, verdict == endgame::Verdict::holds,
                               frame->clock.is_fresh());
    }

    bool score_from_database(Outcome outcome, Frame* frame, Window window, int depth,
                             Score& score) {
        const Score static_eval = evaluate(frame);
        const bool converted = frame->clock.king_plies < frame->ply;
        if (outcome == Outcome::draw) {
            score = drawn_score(static_eval);
        } else {
            score = converted ? score_under_counts(outcome, frame, window, static_eval)
                              : unconverted_score(outcome, static_eval, frame->ply);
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
            frame->pv.length = has_distance(found) ? frame->pv.length : 0;
        }
        return true;
    }

    bool is_forced(Bits capturing) const {
        return capturing != 0 && !family_.rules.optional_captures;
    }

    /// False when there are too many captures to list.
    bool list_captures(Frame* frame, Bits capturing, bool with_declining_moves) {
        frame->moves.fill_captures(family_, frame->position, capturing);
        if (with_declining_moves) {
            frame->moves.add_declining_moves(family_, frame->position);
        }
        if constexpr (Family::max_moves == max_legal_moves) {
            counter_.note_slow_node(frame->moves.jumps_tried() / 4);
        }
        return !frame->moves.overflowed();
    }

    bool is_threatened(const PositionOf<Family>& position) const {
        return capturers(family_, position.passed()) != 0;
    }

    /// ProbCut: sets `score` if a shallow search of a position with no capture comes out so far
    /// above `beta` that a full one is not needed.
    bool probcut(Frame* frame, Score static_eval, Score beta, int depth, Score& score) {
        const Score raised = beta + pruning_.probcut_margin(depth);
        if (depth <= 2 || static_eval < raised) {
            return false;
        }
        score = descend(frame, Window::at(raised), pruning_.probcut_depth(depth));
        if (score < raised) {
            return false;
        }
        score = is_decided(score) ? score : score - (raised - beta);
        return true;
    }

    bool material_matters() const { return family_.rules.goal != Goal::giveaway; }

    void update_history(Frame* frame, int move_index, int move_count, int depth) {
        const auto& moves = frame->moves;
        const Side side = frame->position.turn;
        const int bonus = std::min(32 * depth * depth, 2000);
        history_.add(side, moves[move_index], bonus);
        if (moves[move_index].captured == 0) {
            frame->killer = {moves[move_index].from, moves[move_index].to};
        }
        for (int other = 0; move_count > 0 && other < moves.size(); ++other) {
            if (other != move_index && frame->picker.was_tried(other)) {
                history_.add(side, moves[other], -bonus);
            }
        }
    }

    static void update_pv(Frame* frame, int move_index, bool is_pv) {
        if (is_pv) {
            frame->pv.set(move_index, (frame + 1)->pv);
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
    std::unique_ptr<AnyEvaluation<Family>> evaluation_;
    TranspositionTable& table_;
    StoreLog store_log_;
    Pruning pruning_;
    const bool has_shots_ = evaluation_->has_policy && material_matters() &&
                            !family_.rules.optional_captures && parameters().shot_gap > 0;
    History<Family> history_;
    std::array<Frame, max_ply + 1> frames_;
};

}  // namespace crownhead
