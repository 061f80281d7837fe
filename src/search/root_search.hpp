#pragma once

#include <algorithm>
#include <cassert>
#include <optional>
#include <vector>

#include "alpha_beta.hpp"
#include "crownhead/base/cpu.hpp"
#include "time_share.hpp"
#include "worker.hpp"

namespace crownhead {

/// Iterative deepening with aspiration windows, over the moves at the root.
template <class Family, class Cpu>
class RootSearch final : public Worker {
public:
    RootSearch(const Family& family, const WorkerSetup& setup)
        : family_(family), table_(setup.table), search_(family, setup) {}

    bool clear() override { return search_.clear(); }

    void prepare(const Game& game, EndgameRoot& root, SharedState& shared) override {
        const BitGame<Family> bits(family_, game);
        search_.set_root(bits, root);
        endgames_ = &root;
        root_ = bits.position();
        shared_ = &shared;
        already_drawn_ = game.result().has_value();
        search_.draws().follow_counts(!already_drawn_);
        forced_ = game.legal_moves().size() == 1;

        const auto& list = search_.root_moves();
        root_moves_.clear();
        for (const Move& move : root.moves()) {
            const auto* found = std::find(list.begin(), list.end(), to_bits(family_, root_, move));
            assert(found != list.end());
            RootMove& root_move = root_moves_.emplace_back();
            root_move.move_index = static_cast<int>(found - list.begin());
            root_move.ruling = root.ruling(root_moves_.size() - 1);
            root_move.score = root_move.ruling.score.value_or(search_.root_static_eval());
            root_move.line.set(root_move.move_index, {});
        }
    }

    Report run_main(int lines, Control& control) override {
        search_.counter().begin(*shared_, &control);
        lines = std::min(lines, static_cast<int>(root_moves_.size()));
        const int last_depth =
            std::min(control.limits().depth.value_or(max_search_depth), max_search_depth);
        std::optional<Report> report;
        TimeShare time_share(search_.parameters());
        int depth_done = 0;
        for (int depth = 1; depth <= last_depth; ++depth) {
            const bool complete = search_depth(depth, lines);
            depth_done += complete ? 1 : 0;
            if (control.listener().on_progress) {
                report = make_report(depth_done, lines, control);
                control.listener().on_progress(*report);
            }
            if (can_stop_early(depth, lines, control.limits())) {
                control.answer_early();
            }
            const RootMove& best = root_moves_.front();
            const double share = time_share.after_depth(best.move_index, best.score, best.nodes,
                                                        search_.counter().own_nodes());
            if (!complete || control.has_used_its_time(share)) {
                break;
            }
        }
        return report ? *report : make_report(depth_done, lines, control);
    }

    void run_helper(int number) override {
        search_.counter().begin(*shared_, nullptr);
        // Lazy SMP: threads at different depths spread over the tree, and share what they find
        // through the transposition table.
        for (int depth = 1 + number % 2; depth <= max_search_depth && search_depth(depth, 1);) {
            depth += number % 4 == 3 ? 2 : 1;
        }
    }

private:
    struct RootMove {
        int move_index = 0;
        Score score = 0;
        /// Spent on it by this thread, over all depths.
        std::uint64_t nodes = 0;
        Variation line{};
        EndgameRoot::Ruling ruling{};
    };

    bool can_stop_early(int depth, int lines, const Limits& limits) {
        // A few plies take microseconds, and give a forced move a sensible score.
        if (forced_ && !limits.analysis && depth >= 6) {
            return true;
        }
        if (endgames_->is_settled(search_.counter().own_nodes())) {
            return true;
        }
        // The margin leaves room to find a shorter win that reductions hid.
        return std::all_of(root_moves_.begin(), root_moves_.begin() + lines, [&](const auto& line) {
            return has_distance(line.score) && depth >= plies_to_end(line.score) + 10;
        });
    }

    /// False when it was cut short. The first `lines` root moves are then still the best known.
    bool search_depth(int depth, int lines) {
        for (int line = 0; line < lines; ++line) {
            if (!aspiration_search(depth, line) || (line == 0 && !choose_among_draws(depth))) {
                return false;
            }
            const auto better = [](const auto& a, const auto& b) { return a.score > b.score; };
            std::stable_sort(root_moves_.begin(), root_moves_.begin() + line + 1, better);
        }
        return true;
    }

    /// Brings the best of the root moves from `first` to that position in the list. The window
    /// starts narrow around the last score, and widens until the score falls inside it.
    bool aspiration_search(int depth, int first) {
        const Score expected = root_moves_[first].score;
        int margin = depth < 4 || is_decided(expected) ? 2 * infinite_score
                                                       : search_.parameters().aspiration_margin;
        Score alpha = std::max(expected - margin, -infinite_score);
        Score beta = std::min(expected + margin, infinite_score);
        for (;;) {
            const Score score = search_root(depth, first, alpha, beta);
            if (search_.counter().stopped() || (score > alpha && score < beta)) {
                return !search_.counter().stopped();
            }
            margin = is_decided(score) ? 2 * infinite_score : 2 * margin;
            if (score <= alpha) {
                alpha = std::max(score - margin, -infinite_score);
            } else {
                beta = std::min(score + margin, infinite_score);
            }
        }
    }

    Score search_root(int depth, int first, Score alpha, Score beta) {
        Score best = -infinite_score;
        const auto front = root_moves_.begin() + first;
        for (auto root_move = front; root_move != root_moves_.end() && best < beta; ++root_move) {
            Variation line;
            const auto move_count = static_cast<int>(root_move - front);
            const std::uint64_t nodes_before = search_.counter().own_nodes();
            const Score score = root_move->ruling.score
                                    ? score_ruled_move(*root_move, depth, line)
                                    : search_.search_root_move(root_move->move_index, move_count,
                                                               alpha, beta, depth, line);
            root_move->nodes += search_.counter().own_nodes() - nodes_before;
            if (search_.counter().stopped()) {
                break;
            }
            best = std::max(best, score);
            if (score > alpha) {
                alpha = score;
                root_move->score = score;
                // A line that overshot the window is cut short; the old one is better if it agrees.
                if (score < beta || move_count > 0) {
                    root_move->line = line;
                }
                std::rotate(front, root_move, root_move + 1);
            }
        }
        return best;
    }

    /// A draw by rule has to be claimed, and hosts count in their own ways. So of the moves that
    /// reach one, this brings to the front the one that is best if the game goes on.
    bool choose_among_draws(int depth) {
        if (root_moves_.front().score != draw_score || already_drawn_ || forced_ ||
            endgames_->moves_known() != 0 || !search_.draws().is_draw_by_rule_near(depth)) {
            return true;
        }
        Score best = -infinite_score;
        for (auto root_move = root_moves_.begin(); root_move != root_moves_.end(); ++root_move) {
            const auto move_count = static_cast<int>(root_move - root_moves_.begin());
            Variation line;
            search_.draws().follow_counts(false);
            const Score score = search_.search_root_move(root_move->move_index, move_count, best,
                                                         infinite_score, depth, line);
            search_.draws().follow_counts(true);
            const bool is_better =
                score > best && (move_count == 0 || keeps_draw(*root_move, depth));
            if (search_.counter().stopped()) {
                return false;
            }
            if (is_better) {
                best = score;
                std::rotate(root_moves_.begin(), root_move, root_move + 1);
            }
        }
        return true;
    }

    /// Sets the move's score and line if it does.
    bool keeps_draw(RootMove& root_move, int depth) {
        Variation line;
        const Score score = search_.search_root_move(root_move.move_index, 0, draw_score - 1,
                                                     draw_score + 1, depth, line);
        if (score < draw_score || search_.counter().stopped()) {
            return false;
        }
        root_move.score = draw_score;
        root_move.line = line;
        return true;
    }

    /// The databases' score for a move, unless the search sees the end of the game.
    Score score_ruled_move(const RootMove& root_move, int depth, Variation& line) {
        const Score ruled = root_move.ruling.score.value_or(draw_score);
        if (root_move.ruling.seeks_end) {
            const Score alpha = ruled > 0 ? least_counted_win - 1 : -infinite_score;
            const Score beta = ruled > 0 ? infinite_score : 1 - least_counted_win;
            const Score score =
                search_.search_root_move(root_move.move_index, 0, alpha, beta, depth, line);
            if (score > alpha && score < beta) {
                return score;
            }
        }
        line.set(root_move.move_index, {});
        return ruled;
    }

    Report make_report(int depth, int lines, const Control& control) {
        Report report{.depth = depth,
                      .selective_depth = search_.selective_depth(),
                      .nodes = search_.counter().total_nodes(),
                      .database_hits = search_.counter().total_hits() + endgames_->moves_known(),
                      .elapsed = control.elapsed(),
                      .hash_fill = table_.fill()};
        for (int i = 0; i < lines; ++i) {
            const RootMove& root_move = root_moves_[i];
            report.lines.push_back(
                {root_move.score, proven_by(root_move.score), moves_of(root_move.line)});
        }
        endgames_->complete(report);
        for (Line& line : report.lines) {
            line.score = already_drawn_ ? draw_score : line.score;
            line.outcome = already_drawn_ ? Outcome::draw : line.outcome;
        }
        const auto better = [](const Line& a, const Line& b) { return a.score > b.score; };
        std::stable_sort(report.lines.begin() + 1, report.lines.end(), better);
        return report;
    }

    std::vector<Move> moves_of(const Variation& line) const {
        std::vector<Move> moves;
        PositionOf<Family> position = root_;
        MoveList<Family> list;
        for (int i = 0; i < line.length; ++i) {
            list.fill(family_, position);
            const auto& move = list[line.move_indices[i]];
            moves.push_back(from_bits(family_, position, move));
            position = make_move(family_, position, move);
        }
        return moves;
    }

    Family family_;
    TranspositionTable& table_;
    SharedState* shared_ = nullptr;
    EndgameRoot* endgames_ = nullptr;
    PositionOf<Family> root_;
    bool already_drawn_ = false;
    bool forced_ = false;
    std::vector<RootMove> root_moves_;
    AlphaBeta<Family, Cpu> search_;
};

template <class Family>
std::unique_ptr<Worker> make_root_search(const Family& family, const WorkerSetup& setup) {
    return with_best_cpu([&]<class Cpu>(Cpu) -> std::unique_ptr<Worker> {
        return std::make_unique<RootSearch<Family, Cpu>>(family, setup);
    });
}

}  // namespace crownhead
