#include <algorithm>
#include <cassert>

#include "analyst.hpp"
#include "crownhead/review/report.hpp"
#include "judgement.hpp"
#include "reason.hpp"

namespace crownhead::review {
namespace {

/// An idea is marked once, and not again in each move that follows from it.
constexpr std::size_t plies_between_only_moves = 10;

/// A position of the game, with what is known of it.
struct Node {
    /// The segment of the game that it belongs to, and its ply there.
    std::size_t segment = 0;
    int ply = 0;
    /// Nothing at the end of a segment.
    std::optional<Move> move{};
    bool ballot = false;
    /// The best of the moves that were not played; nothing when there was no choice.
    std::optional<Line> alternative{};
    bool rechecked = false;

    /// The played move with hindsight: it is worth what the next node is.
    Line played{};
    Line best{};
    bool answers_error = false;

    std::optional<Confirmation> confirmation{};
    /// The refuted alternatives to a confirmed only move.
    std::vector<Line> others{};

    bool has_move() const { return move.has_value(); }

    Verdict hindsight_verdict() const {
        return move && alternative ? verdict_on(value_of(played), value_of(*alternative))
                                   : Verdict::none;
    }

    /// Whether a deeper search of the alternatives might clear the move.
    bool needs_recheck() const {
        return is_error(hindsight_verdict()) && !rechecked && !alternative->outcome;
    }

    bool may_be_only_move() const {
        // Choosing the right one of two compulsory captures is not hard.
        if (hindsight_verdict() != Verdict::only_move || move->is_capture()) {
            return false;
        }
        // A won game is full of moves that only seem to be the one win, so unless that is proven,
        // this must be the move that takes the chance.
        return answers_error || alternative->outcome ||
               value_of(*alternative).chances() <= lost_chances;
    }

    bool needs_confirmation() const {
        return may_be_only_move() ||
               (is_error(hindsight_verdict()) && !(alternative->outcome && played.outcome));
    }
};

/// The main line, cut at each set-up, and wherever the players went on from a drawn position.
std::vector<Game> segments_of(const PdnGame& pdn) {
    std::vector<Game> segments{Game(pdn.variant, pdn.start)};
    for (const PdnStep& step : pdn.main_line.steps) {
        if (step.setup) {
            segments.emplace_back(pdn.variant, *step.setup);
            continue;
        }
        if (segments.back().outcome() == Outcome::draw) {
            segments.push_back(segments.back().with_fresh_counts());
        }
        segments.back().play(step.move);
    }
    return segments;
}

Line best_of(const Line& played, const std::optional<Line>& alternative) {
    if (!alternative) {
        return played;
    }
    const bool same_result = played.outcome && played.outcome == alternative->outcome;
    const Line& best = alternative->score > played.score && !same_result ? *alternative : played;
    // Anything less than a win is proven only when the other moves are too.
    if (best.outcome == Outcome::win || (played.outcome && alternative->outcome)) {
        return best;
    }
    return {.score = best.score, .moves = best.moves};
}

/// The review of one game.
class GameAnalysis {
public:
    GameAnalysis(const PdnGame& pdn, EnginePool& pool)
        : pdn_(pdn), segments_(segments_of(pdn)), pool_(pool) {
        for (std::size_t segment = 0; segment < segments_.size(); ++segment) {
            int ply = 0;
            for (const Move& move : segments_[segment].moves()) {
                nodes_.push_back({segment, ply++, move});
            }
            nodes_.push_back({segment, ply});
        }
        const int ballot_length = ballot_plies(without_review(pdn));
        for (int ply = 0; ply < ballot_length; ++ply) {
            nodes_[ply].ballot = true;
        }
        rechecks_left_ = 4 + nodes_.size() / 6;
    }

    std::optional<GameReview> run(const ReviewListener& listener) {
        const auto recheck_budget = static_cast<int>(rechecks_left_);
        const int total_work =
            static_cast<int>(nodes_.size()) + 2 * recheck_weight * recheck_budget;
        pool_.begin(listener, total_work);
        // The last position takes the longest, so it goes first.
        in_parallel(nodes_.size(), 1, [&](std::size_t i, Analyst& analyst) {
            analyse(nodes_[nodes_.size() - 1 - i], analyst);
        });
        // When an alternative fails its recheck the error lies in an earlier move, so this repeats.
        for (;;) {
            if (pool_.is_stopped()) {
                return std::nullopt;
            }
            back_up_values();
            const std::vector<Node*> rechecks = next_rechecks();
            if (rechecks.empty()) {
                break;
            }
            rechecks_left_ -= rechecks.size();
            in_parallel(rechecks.size(), recheck_weight,
                        [&](std::size_t i, Analyst& analyst) { recheck(*rechecks[i], analyst); });
        }
        confirm_verdicts(recheck_weight * recheck_budget);
        if (pool_.is_stopped()) {
            return std::nullopt;
        }
        pool_.set_work_done(total_work);
        return make_review();
    }

private:
    /// A recheck's share of the progress. It costs more, but few games need them all.
    static constexpr int recheck_weight = 6;

    void in_parallel(std::size_t count, int weight,
                     const std::function<void(std::size_t, Analyst&)>& task) {
        pool_.for_each(count, weight, [&](std::size_t i, Engine& engine, const Listener& listener) {
            Analyst analyst(engine, pool_.nodes(), listener);
            task(i, analyst);
        });
    }

    std::vector<Node*> nodes_where(bool (Node::*is_wanted)() const) {
        std::vector<Node*> found;
        for (Node& node : nodes_) {
            if ((node.*is_wanted)()) {
                found.push_back(&node);
            }
        }
        return found;
    }

    Game game_at(const Node& node) const {
        Game game(pdn_.variant, segments_[node.segment].start());
        while (game.plies() < node.ply) {
            game.play(segments_[node.segment].moves()[game.plies()]);
        }
        return game;
    }

    void analyse(Node& node, Analyst& analyst) const {
        Game game = game_at(node);
        if (!node.move) {
            const bool played_on = node.segment + 1 < segments_.size() && game.result();
            node.best =
                analyst.best_in_depth(played_on ? game.with_fresh_counts() : std::move(game));
        } else if (const auto alternatives = alternatives_to(game, *node.move);
                   !alternatives.empty() && !node.ballot) {
            node.alternative = analyst.best(game, alternatives);
        }
    }

    void recheck(Node& node, Analyst& analyst) const {
        const Game game = game_at(node);
        node.rechecked = true;
        node.alternative = analyst.best_in_depth(game, alternatives_to(game, node.move.value()));
    }

    /// No move is marked on hindsight alone. The confirmations share `work` of the progress.
    void confirm_verdicts(int work) {
        const std::vector<Node*> candidates = nodes_where(&Node::needs_confirmation);
        const int weight = work / std::max(static_cast<int>(candidates.size()), 1);
        in_parallel(candidates.size(), weight, [&](std::size_t i, Analyst& analyst) {
            Node& node = *candidates[i];
            const Game game = game_at(node);
            const Move& move = node.move.value();
            if (is_error(node.hindsight_verdict())) {
                // A game full of errors may have used up its rechecks.
                const Line alternative =
                    node.needs_recheck()
                        ? analyst.best_in_depth(game, {node.alternative->moves.front()})
                        : node.alternative.value();
                node.confirmation =
                    confirm_error(analyst, game, move, alternative, node.hindsight_verdict());
            } else {
                node.others = confirm_only_move(analyst, game, move, value_of(node.played));
            }
        });
    }

    /// Minimax over the game itself, with the alternatives as its leaves.
    void back_up_values() {
        for (std::size_t i = nodes_.size(); i-- > 0;) {
            Node& node = nodes_[i];
            if (!node.move) {
                continue;
            }
            assert(nodes_.at(i + 1).segment == node.segment);
            const Line& next = nodes_[i + 1].best;
            const auto [score, outcome] = value_of(next).for_opponent();
            const int longer = has_distance(score) ? (score > 0 ? -1 : 1) : 0;
            node.played = {score + longer, outcome, next.moves};
            node.played.moves.insert(node.played.moves.begin(), *node.move);
            node.played.moves.resize(std::min(node.played.moves.size(), longest_line));
            node.best = best_of(node.played, node.alternative);
            nodes_[i + 1].answers_error = is_error(node.hindsight_verdict());
        }
    }

    std::vector<Node*> next_rechecks() {
        std::vector<Node*> rechecks = nodes_where(&Node::needs_recheck);
        std::stable_sort(rechecks.begin(), rechecks.end(), [](const Node* a, const Node* b) {
            return a->hindsight_verdict() > b->hindsight_verdict();
        });
        rechecks.resize(std::min(rechecks.size(), rechecks_left_));
        return rechecks;
    }

    /// The move has the verdict of hindsight here, since the losing move is found by that.
    MoveReview draft(const Node& node, int number) const {
        const Game game = game_at(node);
        // Hindsight's line is shown when it has a proof, or is the only evidence against the move.
        const bool by_confirmation = node.confirmation &&
                                     is_error(verdict_for(node.confirmation->lost)) &&
                                     (!node.played.outcome || node.confirmation->played.outcome);
        const auto line =
            trim_line(game, (by_confirmation ? node.confirmation->played : node.played).moves);
        return {.before = game.position(),
                .move = node.move.value(),
                .number = number,
                .forced = game.legal_moves().size() == 1,
                .ballot = node.ballot,
                .best = value_of(node.best),
                .played = value_of(node.played),
                .lost_without_hindsight =
                    node.confirmation ? std::optional(node.confirmation->lost) : std::nullopt,
                .verdict =
                    is_error(node.hindsight_verdict()) ? node.hindsight_verdict() : Verdict::none,
                .best_line = trim_line(game, node.best.moves),
                .reply = {line.begin() + 1, line.end()}};
    }

    static bool follows_only_move(const GameReview& review, std::size_t index) {
        for (std::size_t back = 2; back <= std::min(index, plies_between_only_moves); back += 2) {
            if (review.moves[index - back].verdict == Verdict::only_move) {
                return true;
            }
        }
        return false;
    }

    void settle_verdict(const Node& node, GameReview& review, std::size_t index) const {
        MoveReview& move = review.moves[index];
        const Game game = game_at(node);
        if (is_error(move.verdict)) {
            move.verdict = verdict_for(move.chances_lost());
            // The confirmation may miss what the game went on to show, if the game has a result.
            if (review.losing_move == index && move.verdict == Verdict::none) {
                if (pdn_.outcome() == PdnResult::unknown) {
                    review.losing_move.reset();
                } else {
                    move.verdict = Verdict::inaccuracy;
                }
            }
        } else if (!node.others.empty() && !follows_only_move(review, index)) {
            move.verdict = Verdict::only_move;
            for (const Line& other : node.others) {
                move.others.push_back(trim_line(game, other.moves));
            }
        }
        if (move.verdict != Verdict::none) {
            explain(game, move, node.others.empty() ? Value{} : value_of(node.others.front()));
        }
    }

    GameReview make_review() {
        GameReview review;
        const Value start = value_of(nodes_.front().best);
        review.start = pdn_.start.turn == Side::white ? start : start.for_opponent();
        int number = pdn_.first_move_number;
        const std::vector<Node*> played = nodes_where(&Node::has_move);
        for (const Node* node : played) {
            review.moves.push_back(draft(*node, number));
            number += review.moves.back().side() == pdn_.variant.first_mover ? 0 : 1;
        }
        review.losing_move = find_losing_move(review.moves, pdn_.outcome());
        for (std::size_t i = 0; i < played.size(); ++i) {
            settle_verdict(*played[i], review, i);
        }
        return review;
    }

    const PdnGame& pdn_;
    std::vector<Game> segments_;
    std::vector<Node> nodes_;
    EnginePool& pool_;
    std::size_t rechecks_left_ = 0;
};

}  // namespace

std::optional<GameReview> review_game(EnginePool& pool, const PdnGame& game,
                                      const ReviewListener& listener) {
    return GameAnalysis(game, pool).run(listener);
}

}  // namespace crownhead::review
