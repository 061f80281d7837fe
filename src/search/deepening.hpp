#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "crownhead/base/cpu.hpp"
#include "tree.hpp"
#include "worker.hpp"

namespace crownhead {

/// Iterative deepening with aspiration windows, over the moves at the root.
template <class Family, class Cpu>
class DeepeningWorker final : public Worker {
public:
    DeepeningWorker(const Family& family, const Weights* weights, HashTable& table)
        : family_(family), table_(table), tree_(family, weights, table) {}

    bool clear() override { return tree_.clear(); }

    void prepare(const Game& game, EndgameRoot& root, Team& team) override {
        const BitGame<Family> bits(family_, game);
        tree_.set_root(bits, root);
        endgames_ = &root;
        root_ = bits.position();
        team_ = &team;
        already_drawn_ = game.result().has_value();
        tree_.draws().follow_counts(!already_drawn_);
        forced_ = game.legal_moves().size() == 1;

        const auto& list = tree_.root_moves();
        candidates_.clear();
        for (const Move& move : root.moves()) {
            const auto* found = std::find(list.begin(), list.end(), to_bits(family_, root_, move));
            Candidate& candidate = candidates_.emplace_back();
            candidate.place = static_cast<int>(found - list.begin());
            candidate.ruling = root.ruling(candidates_.size() - 1);
            candidate.score = candidate.ruling.score.value_or(tree_.root_estimate());
            candidate.line.set(candidate.place, {});
        }
    }

    Report lead(int lines, Control& control) override {
        tree_.counter().begin(*team_, &control);
        lines = std::min(lines, static_cast<int>(candidates_.size()));
        const int last_depth =
            std::min(control.limits().depth.value_or(max_search_depth), max_search_depth);
        std::optional<Report> report;
        Steadiness steadiness;
        int depth_done = 0;
        for (int depth = 1; depth <= last_depth; ++depth) {
            const bool complete = search_depth(depth, lines);
            depth_done += complete ? 1 : 0;
            if (control.listener().on_progress) {
                report = make_report(depth_done, lines, control);
                control.listener().on_progress(*report);
            }
            if (needs_no_more_thought(depth, lines, control.limits())) {
                control.answer_early();
            }
            if (!complete || control.has_used_its_time(steadiness.update(candidates_.front()))) {
                break;
            }
        }
        return report ? *report : make_report(depth_done, lines, control);
    }

    void help(int number) override {
        tree_.counter().begin(*team_, nullptr);
        // Threads at different depths spread over the tree, and meet through the hash table.
        for (int depth = 1 + number % 2; depth <= max_search_depth && search_depth(depth, 1);) {
            depth += number % 4 == 3 ? 2 : 1;
        }
    }

private:
    struct Candidate {
        int place = 0;
        Score score = 0;
        Variation line{};
        EndgameRoot::Ruling ruling{};
    };

    /// Turns how the best move and its score have changed into a share of the usual time.
    struct Steadiness {
        int place = -1;
        int depths_unchanged = 0;
        Score score = 0;

        double update(const Candidate& best) {
            depths_unchanged = best.place == place ? depths_unchanged + 1 : 0;
            const double fall = place < 0 ? 0 : std::clamp(score - best.score, 0, 20) / 25.0;
            place = best.place;
            score = best.score;
            return std::max(1.6 - 0.12 * depths_unchanged, 0.7) * (1 + fall);
        }
    };

    bool needs_no_more_thought(int depth, int lines, const Limits& limits) {
        // A few plies take microseconds, and give a forced move a sensible score.
        if (forced_ && !limits.analysis && depth >= 6) {
            return true;
        }
        if (endgames_->is_settled(tree_.counter().own_nodes())) {
            return true;
        }
        // The margin leaves room to find a shorter win that reductions hid.
        return std::all_of(candidates_.begin(), candidates_.begin() + lines, [&](const auto& line) {
            return has_distance(line.score) && depth >= plies_to_end(line.score) + 10;
        });
    }

    /// False when it was cut short. The first `lines` candidates are then still the best known.
    bool search_depth(int depth, int lines) {
        for (int line = 0; line < lines; ++line) {
            if (!search_line(depth, line) || (line == 0 && !choose_among_draws(depth))) {
                return false;
            }
            const auto better = [](const auto& a, const auto& b) { return a.score > b.score; };
            std::stable_sort(candidates_.begin(), candidates_.begin() + line + 1, better);
        }
        return true;
    }

    /// Brings the best of the candidates from `first` on to that place. The window starts narrow
    /// around the last score, and widens until the score falls inside it.
    bool search_line(int depth, int first) {
        const Score expected = candidates_[first].score;
        int margin = depth < 4 || is_decided(expected) ? 2 * infinite_score : 12;
        Score alpha = std::max(expected - margin, -infinite_score);
        Score beta = std::min(expected + margin, infinite_score);
        for (;;) {
            const Score score = search_candidates(depth, first, alpha, beta);
            if (tree_.counter().stopped() || (score > alpha && score < beta)) {
                return !tree_.counter().stopped();
            }
            margin = is_decided(score) ? 2 * infinite_score : 2 * margin;
            if (score <= alpha) {
                alpha = std::max(score - margin, -infinite_score);
            } else {
                beta = std::min(score + margin, infinite_score);
            }
        }
    }

    Score search_candidates(int depth, int first, Score alpha, Score beta) {
        Score best = -infinite_score;
        const auto front = candidates_.begin() + first;
        for (auto candidate = front; candidate != candidates_.end() && best < beta; ++candidate) {
            Variation line;
            const auto turn = static_cast<int>(candidate - front);
            const Score score =
                candidate->ruling.score
                    ? score_ruled_move(*candidate, depth, line)
                    : tree_.search_root_move(candidate->place, turn, alpha, beta, depth, line);
            if (tree_.counter().stopped()) {
                break;
            }
            best = std::max(best, score);
            if (score > alpha) {
                alpha = score;
                candidate->score = score;
                // A line that overshot the window is cut short; the old one is better if it agrees.
                if (score < beta || turn > 0) {
                    candidate->line = line;
                }
                std::rotate(front, candidate, candidate + 1);
            }
        }
        return best;
    }

    /// A draw by rule has to be claimed, and hosts count in their own ways. So of the moves that
    /// reach one, this brings to the front the one that is best if the game goes on.
    bool choose_among_draws(int depth) {
        if (candidates_.front().score != draw_score || already_drawn_ || forced_ ||
            endgames_->moves_known() != 0 || !tree_.draws().is_draw_by_rule_near(depth)) {
            return true;
        }
        Score best = -infinite_score;
        for (auto candidate = candidates_.begin(); candidate != candidates_.end(); ++candidate) {
            const auto turn = static_cast<int>(candidate - candidates_.begin());
            Variation line;
            tree_.draws().follow_counts(false);
            const Score score =
                tree_.search_root_move(candidate->place, turn, best, infinite_score, depth, line);
            tree_.draws().follow_counts(true);
            const bool is_better = score > best && (turn == 0 || keeps_draw(*candidate, depth));
            if (tree_.counter().stopped()) {
                return false;
            }
            if (is_better) {
                best = score;
                std::rotate(candidates_.begin(), candidate, candidate + 1);
            }
        }
        return true;
    }

    /// Sets the candidate's score and line if it does.
    bool keeps_draw(Candidate& candidate, int depth) {
        Variation line;
        const Score score =
            tree_.search_root_move(candidate.place, 0, draw_score - 1, draw_score + 1, depth, line);
        if (score < draw_score || tree_.counter().stopped()) {
            return false;
        }
        candidate.score = draw_score;
        candidate.line = line;
        return true;
    }

    /// The databases' score for a move, unless the search sees the end of the game.
    Score score_ruled_move(const Candidate& candidate, int depth, Variation& line) {
        const Score ruled = candidate.ruling.score.value_or(draw_score);
        if (candidate.ruling.seeks_end) {
            const Score alpha = ruled > 0 ? least_counted_win - 1 : -infinite_score;
            const Score beta = ruled > 0 ? infinite_score : 1 - least_counted_win;
            const Score score =
                tree_.search_root_move(candidate.place, 0, alpha, beta, depth, line);
            if (score > alpha && score < beta) {
                return score;
            }
        }
        line.set(candidate.place, {});
        return ruled;
    }

    Report make_report(int depth, int lines, const Control& control) {
        Report report{.depth = depth,
                      .selective_depth = tree_.selective_depth(),
                      .nodes = tree_.counter().team_nodes(),
                      .database_hits = tree_.counter().team_hits() + endgames_->moves_known(),
                      .elapsed = control.elapsed(),
                      .hash_fill = table_.fill()};
        for (int i = 0; i < lines; ++i) {
            const Candidate& candidate = candidates_[i];
            report.lines.push_back(
                {candidate.score, proven_by(candidate.score), spell_out(candidate.line)});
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

    std::vector<Move> spell_out(const Variation& line) const {
        std::vector<Move> moves;
        PositionOf<Family> position = root_;
        MoveList<Family> list;
        for (int i = 0; i < line.length; ++i) {
            list.fill(family_, position);
            const auto& move = list[line.places[i]];
            moves.push_back(from_bits(family_, position, move));
            position = make_move(family_, position, move);
        }
        return moves;
    }

    Family family_;
    HashTable& table_;
    Team* team_ = nullptr;
    EndgameRoot* endgames_ = nullptr;
    PositionOf<Family> root_;
    bool already_drawn_ = false;
    bool forced_ = false;
    std::vector<Candidate> candidates_;
    Tree<Family, Cpu> tree_;
};

template <class Family>
std::unique_ptr<Worker> make_deepening_worker(const Family& family, const Weights* weights,
                                              HashTable& table) {
    return with_best_cpu([&]<class Cpu>(Cpu) -> std::unique_ptr<Worker> {
        return std::make_unique<DeepeningWorker<Family, Cpu>>(family, weights, table);
    });
}

}  // namespace crownhead
