#include <algorithm>

#include "analyst.hpp"
#include "crew.hpp"
#include "crownhead/review/report.hpp"
#include "judgement.hpp"
#include "opening.hpp"
#include "reason.hpp"
#include "trial.hpp"

namespace crownhead::review {
namespace {

/// One find is praised once, and not again in each move that follows from it.
constexpr std::size_t plies_between_only_moves = 10;

/// A position of the game, with what is known of it.
struct Stop {
    /// The run of moves that it belongs to, and its place there.
    std::size_t run = 0;
    int ply = 0;
    /// Nothing at the end of a run.
    std::optional<Move> move{};
    bool ballot = false;
    /// The best of the moves that were not played; nothing when there was no choice.
    std::optional<Line> rival{};
    bool rechecked = false;

    /// The played move with hindsight: it is worth what the next stop is.
    Line played{};
    Line best{};
    bool answers_error = false;

    std::optional<ErrorTrial> trial{};
    /// Of an only move that passed its trial.
    std::vector<Line> others{};

    /// By hindsight alone.
    Verdict suspicion() const {
        return move && rival ? verdict_on(value_of(played), value_of(*rival)) : Verdict::none;
    }

    /// Whether a longer look at the rivals might clear the move.
    bool is_doubtful() const { return is_error(suspicion()) && !rechecked && !rival->outcome; }

    bool may_be_only_move() const {
        // Choosing the right one of two compulsory captures is no feat.
        if (suspicion() != Verdict::only_move || move->is_capture()) {
            return false;
        }
        // A won game is full of moves that only seem to be the one win, so unless that is proven,
        // this must be the move that takes the chance.
        return answers_error || rival->outcome || value_of(*rival).chances() <= lost_chances;
    }

    bool needs_trial() const {
        return may_be_only_move() || (is_error(suspicion()) && !(rival->outcome && played.outcome));
    }
};

/// The main line, cut at each set-up, and wherever the players went on from a drawn position.
std::vector<Game> runs_of(const PdnGame& pdn) {
    std::vector<Game> runs{Game(pdn.variant, pdn.start)};
    for (const PdnStep& step : pdn.main_line.steps) {
        if (step.setup) {
            runs.emplace_back(pdn.variant, *step.setup);
            continue;
        }
        if (const auto result = runs.back().result(); result && !result->winner) {
            runs.push_back(runs.back().with_fresh_counts());
        }
        runs.back().play(step.move);
    }
    return runs;
}

Line best_of(const Line& played, const std::optional<Line>& rival) {
    if (!rival) {
        return played;
    }
    const bool same_result = played.outcome && played.outcome == rival->outcome;
    const Line& best = rival->score > played.score && !same_result ? *rival : played;
    // Anything less than a win is proven only when the other moves are too.
    if (best.outcome == Outcome::win || (played.outcome && rival->outcome)) {
        return best;
    }
    return {.score = best.score, .moves = best.moves};
}

/// The review of one game.
class Study {
public:
    Study(const PdnGame& pdn, Crew& crew) : pdn_(pdn), runs_(runs_of(pdn)), crew_(crew) {
        for (std::size_t run = 0; run < runs_.size(); ++run) {
            int ply = 0;
            for (const Move& move : runs_[run].moves()) {
                stops_.push_back({run, ply++, move});
            }
            stops_.push_back({run, ply});
        }
        const int unchosen = ballot_plies(without_review(pdn));
        for (int ply = 0; ply < unchosen; ++ply) {
            stops_[ply].ballot = true;
        }
        rechecks_left_ = 4 + stops_.size() / 6;
    }

    std::optional<GameReview> finish(const ReviewListener& listener) {
        const auto recheck_budget = static_cast<int>(rechecks_left_);
        const int total_work =
            static_cast<int>(stops_.size()) + 2 * recheck_weight * recheck_budget;
        crew_.begin(listener, total_work);
        // From the end, which takes the longest.
        in_parallel(stops_.size(), 1, [&](std::size_t i, Analyst& analyst) {
            look_at(stops_[stops_.size() - 1 - i], analyst);
        });
        // A rival that fails its recheck passes the blame to an earlier move, so this goes round.
        for (;;) {
            if (crew_.is_stopped()) {
                return std::nullopt;
            }
            back_up();
            const std::vector<Stop*> doubts = worst_doubts();
            if (doubts.empty()) {
                break;
            }
            rechecks_left_ -= doubts.size();
            in_parallel(doubts.size(), recheck_weight,
                        [&](std::size_t i, Analyst& analyst) { recheck(*doubts[i], analyst); });
        }
        hold_trials(recheck_weight * recheck_budget);
        if (crew_.is_stopped()) {
            return std::nullopt;
        }
        crew_.set_work_done(total_work);
        return conclusions();
    }

private:
    /// A recheck's share of the progress. It costs more, but few games need them all.
    static constexpr int recheck_weight = 6;

    void in_parallel(std::size_t count, int weight,
                     const std::function<void(std::size_t, Analyst&)>& task) {
        crew_.share_out(count, weight, [&](std::size_t i, Engine& engine, const Listener& hooks) {
            Analyst analyst(engine, crew_.nodes(), hooks);
            task(i, analyst);
        });
    }

    Game game_at(const Stop& stop) const {
        const Game& run = runs_[stop.run];
        Game game(run.variant(), run.start());
        while (game.plies() < stop.ply) {
            game.play(run.moves()[game.plies()]);
        }
        return game;
    }

    void look_at(Stop& stop, Analyst& analyst) const {
        Game game = game_at(stop);
        if (!stop.move) {
            const bool played_on = stop.run + 1 < runs_.size() && game.result();
            stop.best =
                analyst.best_in_depth(played_on ? game.with_fresh_counts() : std::move(game));
        } else if (const auto rivals = rivals_of(game, *stop.move);
                   !rivals.empty() && !stop.ballot) {
            stop.rival = analyst.best(game, rivals);
        }
    }

    void recheck(Stop& stop, Analyst& analyst) const {
        const Game game = game_at(stop);
        stop.rechecked = true;
        stop.rival = analyst.best_in_depth(game, rivals_of(game, stop.move.value()));
    }

    /// No move is marked on hindsight alone. The trials share `work` of the progress.
    void hold_trials(int work) {
        std::vector<Stop*> accused;
        for (Stop& stop : stops_) {
            if (stop.needs_trial()) {
                accused.push_back(&stop);
            }
        }
        const int weight = work / std::max(static_cast<int>(accused.size()), 1);
        in_parallel(accused.size(), weight, [&](std::size_t i, Analyst& analyst) {
            Stop& stop = *accused[i];
            const Game game = game_at(stop);
            const Move& move = stop.move.value();
            if (is_error(stop.suspicion())) {
                // A game full of errors may have used up its rechecks.
                const Line rival = stop.is_doubtful()
                                       ? analyst.best_in_depth(game, {stop.rival->moves.front()})
                                       : stop.rival.value();
                stop.trial = try_error(analyst, game, move, rival, stop.suspicion());
            } else {
                stop.others = try_only_move(analyst, game, move, value_of(stop.played));
            }
        });
    }

    /// Minimax over the game itself, with the rivals as its leaves.
    void back_up() {
        for (std::size_t i = stops_.size(); i-- > 0;) {
            Stop& stop = stops_[i];
            if (!stop.move) {
                continue;
            }
            const Line& next = stops_[i + 1].best;
            const auto [score, outcome] = value_of(next).for_opponent();
            const int longer = has_distance(score) ? (score > 0 ? -1 : 1) : 0;
            stop.played = {score + longer, outcome, next.moves};
            stop.played.moves.insert(stop.played.moves.begin(), *stop.move);
            stop.played.moves.resize(std::min(stop.played.moves.size(), longest_line));
            stop.best = best_of(stop.played, stop.rival);
            stops_[i + 1].answers_error = is_error(stop.suspicion());
        }
    }

    std::vector<Stop*> worst_doubts() {
        std::vector<Stop*> doubts;
        for (Stop& stop : stops_) {
            if (stop.is_doubtful()) {
                doubts.push_back(&stop);
            }
        }
        std::stable_sort(doubts.begin(), doubts.end(), [](const Stop* a, const Stop* b) {
            return a->suspicion() > b->suspicion();
        });
        doubts.resize(std::min(doubts.size(), rechecks_left_));
        return doubts;
    }

    /// With the verdict of hindsight, which is what the losing move is found by.
    MoveReview draft(const Stop& stop, int number) const {
        const Game game = game_at(stop);
        // Where hindsight has a proof, or is all that speaks against the move, its line shows most.
        const bool by_trial = stop.trial && is_error(verdict_for(stop.trial->lost)) &&
                              (!stop.played.outcome || stop.trial->played.outcome);
        const auto line = settled(game, (by_trial ? stop.trial->played : stop.played).moves);
        return {.before = game.position(),
                .move = stop.move.value(),
                .number = number,
                .forced = game.legal_moves().size() == 1,
                .ballot = stop.ballot,
                .best = value_of(stop.best),
                .played = value_of(stop.played),
                .lost_on_trial = stop.trial ? std::optional(stop.trial->lost) : std::nullopt,
                .verdict = is_error(stop.suspicion()) ? stop.suspicion() : Verdict::none,
                .best_line = settled(game, stop.best.moves),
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

    void pass_verdict(const Stop& stop, GameReview& review, std::size_t index) const {
        MoveReview& move = review.moves[index];
        const Game game = game_at(stop);
        if (is_error(move.verdict)) {
            move.verdict = verdict_for(move.chances_lost());
            // The trial may not see what the game went on to show, but only a result can show it.
            if (review.losing_move == index && move.verdict == Verdict::none) {
                if (pdn_.outcome() == PdnResult::unknown) {
                    review.losing_move.reset();
                } else {
                    move.verdict = Verdict::inaccuracy;
                }
            }
        } else if (!stop.others.empty() && !follows_only_move(review, index)) {
            move.verdict = Verdict::only_move;
            for (const Line& other : stop.others) {
                move.others.push_back(settled(game, other.moves));
            }
        }
        if (move.verdict != Verdict::none) {
            explain(game, move, stop.others.empty() ? Value{} : value_of(stop.others.front()));
        }
    }

    GameReview conclusions() const {
        GameReview review;
        const Value start = value_of(stops_.front().best);
        review.start = pdn_.start.turn == Side::white ? start : start.for_opponent();
        int number = pdn_.first_move_number;
        for (const Stop& stop : stops_) {
            if (stop.move) {
                review.moves.push_back(draft(stop, number));
                number += review.moves.back().side() == pdn_.variant.first_mover ? 0 : 1;
            }
        }
        review.losing_move = find_losing_move(review.moves, pdn_.outcome());
        std::size_t index = 0;
        for (const Stop& stop : stops_) {
            if (stop.move) {
                pass_verdict(stop, review, index++);
            }
        }
        return review;
    }

    const PdnGame& pdn_;
    std::vector<Game> runs_;
    std::vector<Stop> stops_;
    Crew& crew_;
    std::size_t rechecks_left_ = 0;
};

}  // namespace

Reviewer::Reviewer(const EngineSettings& settings, std::uint64_t nodes,
                   std::shared_ptr<Resources> resources)
    : crew_(std::make_unique<Crew>(settings, nodes, std::move(resources))) {}

Reviewer::~Reviewer() = default;

std::optional<GameReview> Reviewer::review(const PdnGame& game, const ReviewListener& listener) {
    return Study(game, *crew_).finish(listener);
}

}  // namespace crownhead::review
