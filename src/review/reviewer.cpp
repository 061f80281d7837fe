#include <algorithm>

#include "analyst.hpp"
#include "crew.hpp"
#include "judgement.hpp"
#include "reason.hpp"

namespace crownhead::review {
namespace {

/// Enough to find a reason in. Lines that follow the game would otherwise be as long as it is.
constexpr std::size_t longest_line = 24;

/// A position of the game, with what is known of it.
struct Stop {
    /// The run of moves that it belongs to, and its place there.
    std::size_t run = 0;
    int ply = 0;
    /// Nothing at the end of a run.
    std::optional<Move> move{};
    /// The best of the moves that were not played; nothing when there is none.
    std::optional<Line> rival{};
    /// The played move by a search of its own, without hindsight.
    std::optional<Line> played_alone{};
    bool rechecked = false;

    /// The played move with hindsight: it is worth what the next stop is.
    Line played{};
    Line best{};
    bool answers_error = false;

    Verdict verdict() const {
        if (!move || !rival) {
            return Verdict::none;
        }
        const Verdict found = verdict_on(value_of(played), value_of(*rival));
        if (found != Verdict::only_move) {
            return found;
        }
        // Choosing the right one of two compulsory captures is no feat.
        if (move->is_capture()) {
            return Verdict::none;
        }
        if (!may_have_other_wins()) {
            return found;
        }
        // A won game is full of moves that only seem to be the one win. So this must be the move
        // that takes the chance, and its merit must show without hindsight.
        const Line& unaided = played_alone ? *played_alone : played;
        return answers_error && verdict_on(value_of(unaided), value_of(*rival)) == found
                   ? found
                   : Verdict::none;
    }

    bool may_have_other_wins() const {
        return rival && !rival->outcome && value_of(*rival).chances() > lost_chances;
    }

    /// Whether a longer look at the rivals might change the verdict.
    bool is_doubtful() const {
        const Verdict now = verdict();
        return !rechecked && rival && !rival->outcome &&
               (is_error(now) || (now == Verdict::only_move && may_have_other_wins()));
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
            runs.emplace_back(pdn.variant, runs.back().position());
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
        rechecks_left_ = 4 + stops_.size() / 6;
    }

    std::optional<GameReview> finish(const ReviewListener& listener) {
        const auto total_work = static_cast<int>(stops_.size() + recheck_weight * rechecks_left_);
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
            stop.best = analyst.best_in_depth(played_on ? Game(game.variant(), game.position())
                                                        : std::move(game));
        } else if (const auto rivals = rivals_of(game, *stop.move); !rivals.empty()) {
            stop.rival = analyst.best(game, rivals);
        }
    }

    void recheck(Stop& stop, Analyst& analyst) const {
        const Game game = game_at(stop);
        const Move& move = stop.move.value();
        stop.rechecked = true;
        if (stop.verdict() == Verdict::only_move) {
            stop.played_alone = analyst.best(game, {move});
        }
        if (stop.verdict() != Verdict::none) {
            stop.rival = analyst.best_in_depth(game, rivals_of(game, move));
        }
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
            stops_[i + 1].answers_error = is_error(stop.verdict());
        }
    }

    std::vector<Stop*> worst_doubts() {
        std::vector<Stop*> doubts;
        for (Stop& stop : stops_) {
            if (stop.is_doubtful()) {
                doubts.push_back(&stop);
            }
        }
        std::stable_sort(doubts.begin(), doubts.end(),
                         [](const Stop* a, const Stop* b) { return a->verdict() > b->verdict(); });
        doubts.resize(std::min(doubts.size(), rechecks_left_));
        return doubts;
    }

    MoveReview conclusion(const Stop& stop, int number) const {
        const Game game = game_at(stop);
        MoveReview move{.before = game.position(),
                        .move = stop.move.value(),
                        .number = number,
                        .forced = !stop.rival,
                        .best = value_of(stop.best),
                        .played = value_of(stop.played),
                        .verdict = stop.verdict(),
                        .best_line = stop.best.moves,
                        .reply = {stop.played.moves.begin() + 1, stop.played.moves.end()}};
        if (move.verdict == Verdict::only_move && stop.is_doubtful()) {
            move.verdict = Verdict::none;
        }
        if (is_error(move.verdict)) {
            move.reason = reason_for_error(game, move);
        } else if (move.verdict == Verdict::only_move) {
            move.reason = reason_for_only_move(game, move);
        }
        return move;
    }

    GameReview conclusions() const {
        GameReview review;
        const Value start = value_of(stops_.front().best);
        review.start = pdn_.start.turn == Side::white ? start : start.for_opponent();
        int number = 1;
        for (const Stop& stop : stops_) {
            if (stop.move) {
                review.moves.push_back(conclusion(stop, number));
                number += review.moves.back().side() == pdn_.variant.first_mover ? 0 : 1;
            }
        }
        review.losing_move = find_losing_move(review.moves, pdn_.outcome());
        return review;
    }

    const PdnGame& pdn_;
    std::vector<Game> runs_;
    std::vector<Stop> stops_;
    Crew& crew_;
    std::size_t rechecks_left_ = 0;
};

}  // namespace

Reviewer::Reviewer(const EngineSettings& settings, std::uint64_t nodes)
    : crew_(std::make_unique<Crew>(settings, nodes)) {}

Reviewer::~Reviewer() = default;

std::optional<GameReview> Reviewer::review(const PdnGame& game, const ReviewListener& listener) {
    return Study(game, *crew_).finish(listener);
}

}  // namespace crownhead::review
