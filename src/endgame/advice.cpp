#include "crownhead/endgame/advice.hpp"

#include <algorithm>
#include <tuple>

#include "playout.hpp"

namespace crownhead::endgame {
namespace {

constexpr int unknown_distance = 1000;

/// Empty when the databases lack the outcome of a move.
std::vector<MoveValue> values_in_theory(const Oracle& oracle, const BitBoard& board,
                                        const Game& game) {
    std::vector<MoveValue> values;
    for (const Move& move : game.legal_moves()) {
        const Successor next = oracle.referee().play(board, move);
        const auto reply = oracle.outcome(next.board);
        if (!reply) {
            return {};
        }
        MoveValue& value = values.emplace_back(MoveValue{move, opposite(*reply)});
        if (value.outcome == Outcome::draw) {
            const std::vector<Successor> replies = oracle.referee().successors(next.board);
            value.replies = static_cast<int>(replies.size());
            value.losing_replies = count_losing(oracle, replies);
        } else {
            value.distance = oracle.distance_by(next, value.outcome);
        }
    }
    return values;
}

void sort_best_first(std::vector<MoveValue>& values) {
    std::stable_sort(values.begin(), values.end(), [](const MoveValue& a, const MoveValue& b) {
        return compare_moves(a, b) < 0;
    });
}

void apply_draw_rules(Prover& prover, const Referee& referee, const Game& game,
                      std::vector<MoveValue>& values) {
    const Position position = game.position();
    const BitBoard board = referee.board_of(position);
    const bool is_over = game.result().has_value();
    for (MoveValue& value : values) {
        if (value.outcome != Outcome::draw) {
            const Successor next = referee.play(board, value.move);
            const DrawClock clock = referee.advance(position.counters.clock, board, next);
            const Verdict verdict =
                is_over ? Verdict::drawn
                        : prover.later_verdict(next.board, opposite(value.outcome), clock);
            value.drawn_by_rule = verdict == Verdict::drawn;
            value.unproven = verdict == Verdict::unknown;
        }
    }
}

/// The distance says nothing of what follows the conversion, and the rest of the game does.
void break_ties(const Oracle& oracle, const BitBoard& board, std::vector<MoveValue>& values) {
    const MoveValue best = values.front();
    const auto tied = std::count_if(values.begin(), values.end(), [&](const MoveValue& value) {
        return compare_moves(value, best) == 0;
    });
    if (tied == 1 || !best.distance) {
        return;
    }
    std::vector<std::pair<int, MoveValue>> lengths;
    for (std::ptrdiff_t i = 0; i < tied; ++i) {
        const Playout rest(oracle, oracle.referee().play(board, values[i].move).board);
        const int plies = rest.is_over() ? rest.plies() : unknown_distance;
        lengths.emplace_back(best.outcome == Outcome::win ? plies : -plies, values[i]);
    }
    std::stable_sort(lengths.begin(), lengths.end(),
                     [](const auto& a, const auto& b) { return a.first < b.first; });
    for (std::size_t i = 0; i < lengths.size(); ++i) {
        values[i] = lengths[i].second;
    }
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

std::vector<MoveValue> rank_moves(const Database& database, const Game& game,
                                  std::uint64_t effort) {
    if (!is_within_reach(database, game.position())) {
        return {};
    }
    Prover prover(database, game);
    prover.allow(effort);
    return rank_moves(prover, game);
}

std::vector<MoveValue> rank_moves(Prover& prover, const Game& game) {
    if (!is_within_reach(prover.database(), game.position())) {
        return {};
    }
    const Oracle oracle(prover.database());
    const BitBoard board = oracle.referee().board_of(game.position());
    std::vector<MoveValue> values = values_in_theory(oracle, board, game);
    if (!values.empty()) {
        // The best moves in theory have the first call on the prover's work.
        sort_best_first(values);
        apply_draw_rules(prover, oracle.referee(), game, values);
        sort_best_first(values);
        break_ties(oracle, board, values);
    }
    return values;
}

std::optional<Outcome> outcome_under_rules(const Database& database, const Game& game,
                                           std::uint64_t effort) {
    if (const auto result = game.result()) {
        return result->outcome_for(game.turn());
    }
    const Position position = game.position();
    const auto theory = database.outcome(position);
    if (!theory || theory == Outcome::draw) {
        return theory;
    }
    Prover prover(database, game);
    prover.allow(effort);
    const BitBoard board = Referee(database.variant()).board_of(position);
    const Verdict verdict = prover.verdict(board, *theory, position.counters.clock);
    if (verdict == Verdict::unknown) {
        return std::nullopt;
    }
    return verdict == Verdict::holds ? *theory : Outcome::draw;
}

std::vector<Move> carry_on(Prover& prover, const Game& game, std::vector<Move> line) {
    if (game.plies() + line.size() >= max_game_plies) {
        return line;
    }
    Game later = game;
    for (const Move& move : line) {
        later.play(move);
    }
    const Position position = later.position();
    if (!is_within_reach(prover.database(), position)) {
        return line;
    }
    const Oracle oracle(prover.database());
    const Playout rest(oracle, oracle.referee().board_of(position), &prover,
                       position.counters.clock);
    for (const Move& move : rest.moves()) {
        if (later.result() || later.plies() == max_game_plies) {
            break;
        }
        later.play(move);
        line.push_back(move);
    }
    return line;
}

std::vector<Move> best_line(const Database& database, const Position& position) {
    if (!is_within_reach(database, position)) {
        return {};
    }
    const Game game(database.variant(), position);
    Prover prover(database, game);
    prover.allow(usual_proof_effort);
    return carry_on(prover, game, {});
}

}  // namespace crownhead::endgame
