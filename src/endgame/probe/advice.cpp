#include "crownhead/endgame/advice.hpp"

#include <algorithm>
#include <cassert>
#include <map>
#include <span>
#include <tuple>

#include "crownhead/endgame/lookup.hpp"

namespace crownhead::endgame {
namespace {

constexpr int unknown_distance = 1000;
constexpr std::size_t drawn_line_plies = 20;
constexpr std::size_t longest_line = 1000;

/// How many of `replies` lose for the side that makes them.
int count_losing(const Lookup& lookup, const std::vector<Successor>& replies) {
    return static_cast<int>(std::count_if(replies.begin(), replies.end(), [&](const auto& reply) {
        return lookup.outcome(reply.board) == Outcome::win;
    }));
}

/// Best play for both sides from `start`. It does not stop for a draw by rule. With a `prover`, a
/// side departs from the best distance where the draw counts favour another move. With a
/// `planner`, both sides follow its plans where the counts allow.
class Playout {
public:
    Playout(const Lookup& lookup, const BitBoard& start, Prover* prover, const DrawClock& clock,
            WinPlanner* planner = nullptr)
        : lookup_(lookup), start_(start), prover_(prover), clock_(clock), planner_(planner) {}

    std::vector<Successor> run() {
        std::optional<Outcome> outcome = lookup_.outcome(start_);
        const std::size_t most = outcome == Outcome::draw ? drawn_line_plies : longest_line;
        while (outcome && line_.size() < most && !lookup_.generator().final_outcome(now())) {
            const Choice next = choose(*outcome);
            if (!next) {
                break;
            }
            clock_ = lookup_.generator().advance(clock_, now(), *next);
            line_.push_back(*next);
            outcome = opposite(*outcome);
        }
        return line_;
    }

private:
    using Choice = std::optional<Successor>;

    const BitBoard& now() const { return line_.empty() ? start_ : line_.back().board; }

    Choice choose(Outcome outcome) {
        std::vector<Successor> list = lookup_.generator().successors(now());
        if (outcome != Outcome::loss) {
            std::erase_if(list, [&](const Successor& next) {
                return lookup_.outcome(next.board) != opposite(outcome);
            });
        }
        if (outcome == Outcome::draw) {
            return best_draw(list);
        }
        if (prover_ != nullptr) {
            keep_best_by_counts(list, outcome);
        }
        if (const Choice planned = follow_plan(list, outcome)) {
            return planned;
        }
        return outcome == Outcome::win ? lookup_.nearest_win(now(), list) : farthest_loss(list);
    }

    /// After a plan has failed, there is no new one until a capture.
    Choice follow_plan(const std::vector<Successor>& allowed, Outcome outcome) {
        const int pieces = count_bits(now().occupied());
        if (plan_.empty() && planner_ != nullptr && pieces < unplanned_pieces_) {
            plan_ = planner_->whole_win(now(), outcome);
            plan_ = plan_.empty() ? planner_->next_stage(now(), outcome) : plan_;
        }
        const auto is_planned = [&](const Successor& next) {
            return !plan_.empty() && next.board == plan_.front().board;
        };
        const auto next = std::find_if(allowed.begin(), allowed.end(), is_planned);
        if (next == allowed.end()) {
            plan_.clear();
            unplanned_pieces_ = pieces;
            return std::nullopt;
        }
        plan_.erase(plan_.begin());
        return *next;
    }

    /// The winner keeps to moves that are proven, and the loser to moves that draw, if there are
    /// any.
    void keep_best_by_counts(std::vector<Successor>& list, Outcome outcome) const {
        const Verdict wanted = outcome == Outcome::win ? Verdict::holds : Verdict::drawn;
        std::vector<Successor> best = list;
        std::erase_if(best, [&](const Successor& next) {
            const DrawClock clock = lookup_.generator().advance(clock_, now(), next);
            return prover_->later_verdict(next.board, opposite(outcome), clock) != wanted;
        });
        list = best.empty() ? list : best;
    }

    Choice farthest_loss(const std::vector<Successor>& losses) const {
        std::optional<Successor> best;
        int farthest = 0;
        for (const Successor& next : losses) {
            const auto distance = lookup_.distance_by(next, Outcome::loss);
            if (!distance) {
                return std::nullopt;
            }
            // At an equal distance, keep the pieces.
            const int worth =
                2 * *distance + (lookup_.generator().must_capture(next.board) ? 0 : 1);
            if (worth > farthest) {
                farthest = worth;
                best = next;
            }
        }
        return best;
    }

    /// Goes somewhere new if it can, so that the line shows more than a shuffle.
    Choice best_draw(const std::vector<Successor>& draws) const {
        std::optional<Successor> best;
        int most = -1;
        for (const Successor& next : draws) {
            const auto is_same = [&](const Successor& earlier) {
                return earlier.board == next.board;
            };
            if (next.board != start_ && std::none_of(line_.begin(), line_.end(), is_same)) {
                const int traps = count_losing(lookup_, lookup_.generator().successors(next.board));
                if (traps > most) {
                    most = traps;
                    best = next;
                }
            }
        }
        return best;
    }

    const Lookup& lookup_;
    BitBoard start_;
    Prover* prover_;
    DrawClock clock_;
    WinPlanner* planner_;
    std::vector<Successor> plan_;
    int unplanned_pieces_ = std::numeric_limits<int>::max();
    std::vector<Successor> line_;
};

/// Empty when the databases lack the outcome of a move.
std::vector<MoveValue> values_in_theory(const Lookup& lookup, const BitBoard& board,
                                        const Game& game) {
    std::vector<MoveValue> values;
    for (const Move& move : game.legal_moves()) {
        const Successor next = lookup.generator().play(board, move);
        const auto reply = lookup.outcome(next.board);
        if (!reply) {
            return {};
        }
        MoveValue& value = values.emplace_back(MoveValue{move, opposite(*reply)});
        if (value.outcome == Outcome::draw) {
            const std::vector<Successor> replies = lookup.generator().successors(next.board);
            value.replies = static_cast<int>(replies.size());
            value.losing_replies = count_losing(lookup, replies);
        } else {
            value.distance = lookup.distance_by(next, value.outcome);
        }
    }
    return values;
}

void sort_best_first(std::vector<MoveValue>& values) {
    std::stable_sort(values.begin(), values.end(), [](const MoveValue& a, const MoveValue& b) {
        return compare_moves(a, b) < 0;
    });
}

void apply_draw_rules(Prover& prover, const MoveGenerator& generator, const Game& game,
                      std::vector<MoveValue>& values) {
    const Position position = game.position();
    const BitBoard board = generator.board_of(position);
    const bool is_over = game.result().has_value();
    for (MoveValue& value : values) {
        if (value.outcome != Outcome::draw) {
            const Successor next = generator.play(board, value.move);
            const DrawClock clock = generator.advance(position.counters.clock, board, next);
            const Verdict verdict =
                is_over ? Verdict::drawn
                        : prover.later_verdict(next.board, opposite(value.outcome), clock);
            value.drawn_by_rule = verdict == Verdict::drawn;
            value.unproven = verdict == Verdict::unknown;
        }
    }
}

/// Puts the first move of `plan` first, if it is among the `candidates`.
bool prefer_planned(const Lookup& lookup, const BitBoard& board, std::span<MoveValue> candidates,
                    const std::vector<Successor>& plan) {
    const auto planned =
        std::find_if(candidates.begin(), candidates.end(), [&](const MoveValue& value) {
            return !plan.empty() &&
                   lookup.generator().play(board, value.move).board == plan.front().board;
        });
    if (planned != candidates.end()) {
        std::rotate(candidates.begin(), planned, planned + 1);
    }
    return planned != candidates.end();
}

bool prefer_whole_win(const Lookup& lookup, const BitBoard& board, std::vector<MoveValue>& values,
                      WinPlanner& planner) {
    const MoveValue& best = values.front();
    if (best.outcome == Outcome::draw || best.outcome_in_game() != best.outcome) {
        return false;
    }
    const auto proven = std::count_if(values.begin(), values.end(), [&](const MoveValue& value) {
        return value.grade() == best.grade();
    });
    const std::vector<Successor> plan = planner.whole_win(board, best.outcome);
    if (!prefer_planned(lookup, board, std::span(values).first(proven), plan)) {
        return false;
    }
    values.front().length = static_cast<int>(plan.size());
    return true;
}

/// A distance says nothing of what follows the conversion, so equal moves are played to the end.
void break_ties(const Lookup& lookup, const BitBoard& board, std::vector<MoveValue>& values,
                WinPlanner* planner) {
    const MoveValue best = values.front();
    const auto tied = std::count_if(values.begin(), values.end(), [&](const MoveValue& value) {
        return compare_moves(value, best) == 0;
    });
    if (tied == 1 || !best.distance) {
        return;
    }
    if (planner != nullptr && prefer_planned(lookup, board, std::span(values).first(tied),
                                             planner->next_stage(board, best.outcome))) {
        return;
    }
    std::multimap<int, MoveValue> by_length;
    for (std::ptrdiff_t i = 0; i < tied; ++i) {
        const BitBoard next = lookup.generator().play(board, values[i].move).board;
        const std::vector<Successor> rest = Playout(lookup, next, nullptr, {}).run();
        const bool ends =
            lookup.generator().final_outcome(rest.empty() ? next : rest.back().board).has_value();
        const int plies = ends ? static_cast<int>(rest.size()) : unknown_distance;
        by_length.emplace(best.outcome == Outcome::win ? plies : -plies, values[i]);
    }
    std::transform(by_length.begin(), by_length.end(), values.begin(),
                   [](const auto& entry) { return entry.second; });
}

}  // namespace

int compare_moves(const MoveValue& a, const MoveValue& b) {
    const auto worth = [](const MoveValue& value) {
        const int distance = value.distance.value_or(unknown_distance);
        return std::tuple(value.grade(), value.outcome == Outcome::win ? -distance : distance,
                          value.losing_replies, value.losing_replies > 0 ? -value.replies : 0);
    };
    return static_cast<int>(worth(a) < worth(b)) - static_cast<int>(worth(b) < worth(a));
}

std::vector<MoveValue> rank_moves(Prover& prover, const Game& game, WinPlanner* planner) {
    if (!is_within_reach(prover.database(), game.position())) {
        return {};
    }
    assert(prover.database().variant().rules == game.variant().rules);
    const Lookup lookup(prover.database(), prover.patience());
    const BitBoard board = lookup.generator().board_of(game.position());
    std::vector<MoveValue> values = values_in_theory(lookup, board, game);
    if (!values.empty()) {
        // The prover's work is limited, so the best moves in theory go first.
        sort_best_first(values);
        apply_draw_rules(prover, lookup.generator(), game, values);
        sort_best_first(values);
        if (planner == nullptr || !prefer_whole_win(lookup, board, values, *planner)) {
            break_ties(lookup, board, values, planner);
        }
    }
    return values;
}

std::optional<Outcome> outcome_under_rules(const Database& database, const Game& game,
                                           std::uint64_t effort) {
    if (const auto ended = game.outcome()) {
        return ended;
    }
    const Position position = game.position();
    const auto theory = database.outcome(position);
    if (!theory || theory == Outcome::draw) {
        return theory;
    }
    Prover prover(database, game);
    prover.allow(effort);
    const BitBoard board = MoveGenerator(database.variant()).board_of(position);
    const Verdict verdict = prover.verdict(board, *theory, position.counters.clock);
    if (verdict == Verdict::unknown) {
        return std::nullopt;
    }
    return verdict == Verdict::holds ? *theory : Outcome::draw;
}

std::vector<Move> extend_line(Prover& prover, const Game& game, std::vector<Move> line,
                              WinPlanner* planner) {
    if (game.plies() + line.size() >= max_game_plies) {
        return line;
    }
    const std::size_t given = line.size();
    Game later = game;
    for (const Move& move : line) {
        later.play(move);
    }
    const Position position = later.position();
    if (!is_within_reach(prover.database(), position)) {
        return line;
    }
    const Lookup lookup(prover.database(), prover.patience());
    BitBoard board = lookup.generator().board_of(position);
    for (const Successor& next :
         Playout(lookup, board, &prover, position.counters.clock, planner).run()) {
        if (later.result() || later.plies() == max_game_plies) {
            break;
        }
        line.push_back(lookup.generator().move_of(board, next));
        later.play(line.back());
        board = next.board;
    }
    // Where the prover ran out, a plan may have let a count do the same.
    if (planner != nullptr && later.result() && !later.is_won()) {
        line.resize(given);
        return extend_line(prover, game, std::move(line));
    }
    return line;
}

std::optional<ProbeResult> probe(const Database& database, const Game& game, std::uint64_t effort,
                                 std::uint64_t planning_effort) {
    if (game.is_won()) {
        return ProbeResult{game.outcome().value(), game.outcome(), 0};
    }
    if (!is_within_reach(database, game.position())) {
        return std::nullopt;
    }
    Prover prover(database, game);
    prover.allow(effort);
    WinPlanner planner(database, {}, planning_effort);
    const std::vector<MoveValue> moves = rank_moves(prover, game, &planner);
    if (moves.empty()) {
        return std::nullopt;
    }
    const MoveValue& best = moves.front();
    prover.allow(effort / 100);
    const auto by_distance =
        std::min_element(moves.begin(), moves.end(),
                         [](const auto& a, const auto& b) { return compare_moves(a, b) < 0; });
    return ProbeResult{best.outcome,
                       best.outcome_in_game(),
                       by_distance->distance,
                       moves,
                       extend_line(prover, game, {best.move}, &planner),
                       best.length};
}

}  // namespace crownhead::endgame
