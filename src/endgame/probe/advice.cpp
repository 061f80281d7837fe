#include "crownhead/endgame/advice.hpp"

#include <algorithm>
#include <cassert>
#include <tuple>

#include "playout.hpp"

namespace crownhead::endgame {
namespace {

constexpr int unknown_distance = 1000;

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

/// A distance says nothing of what follows the conversion, so equal moves are played to the end.
void break_ties(const Lookup& lookup, const BitBoard& board, std::vector<MoveValue>& values) {
    const MoveValue best = values.front();
    const auto tied = std::count_if(values.begin(), values.end(), [&](const MoveValue& value) {
        return compare_moves(value, best) == 0;
    });
    if (tied == 1 || !best.distance) {
        return;
    }
    std::vector<std::pair<int, MoveValue>> lengths;
    for (std::ptrdiff_t i = 0; i < tied; ++i) {
        const BitBoard next = lookup.generator().play(board, values[i].move).board;
        const std::vector<Successor> rest = best_play(lookup, next);
        const bool ends =
            lookup.generator().final_outcome(rest.empty() ? next : rest.back().board).has_value();
        const int plies = ends ? static_cast<int>(rest.size()) : unknown_distance;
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

std::vector<MoveValue> rank_moves(Prover& prover, const Game& game) {
    if (!is_within_reach(prover.database(), game.position())) {
        return {};
    }
    assert(prover.database().variant().rules == game.variant().rules);
    const Lookup lookup(prover.database());
    const BitBoard board = lookup.generator().board_of(game.position());
    std::vector<MoveValue> values = values_in_theory(lookup, board, game);
    if (!values.empty()) {
        // The prover's work is limited, so the best moves in theory go first.
        sort_best_first(values);
        apply_draw_rules(prover, lookup.generator(), game, values);
        sort_best_first(values);
        break_ties(lookup, board, values);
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

std::vector<Move> extend_line(Prover& prover, const Game& game, std::vector<Move> line) {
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
    const Lookup lookup(prover.database());
    BitBoard board = lookup.generator().board_of(position);
    for (const Successor& next : best_play(lookup, board, &prover, position.counters.clock)) {
        if (later.result() || later.plies() == max_game_plies) {
            break;
        }
        line.push_back(lookup.generator().move_of(board, next));
        later.play(line.back());
        board = next.board;
    }
    return line;
}

std::optional<ProbeResult> probe(const Database& database, const Game& game, std::uint64_t effort) {
    if (game.is_won()) {
        return ProbeResult{game.outcome().value(), game.outcome(), 0};
    }
    if (!is_within_reach(database, game.position())) {
        return std::nullopt;
    }
    Prover prover(database, game);
    prover.allow(effort);
    const std::vector<MoveValue> moves = rank_moves(prover, game);
    if (moves.empty()) {
        return std::nullopt;
    }
    const MoveValue& best = moves.front();
    prover.allow(effort / 100);
    return ProbeResult{best.outcome, best.outcome_in_game(), best.distance, moves,
                       extend_line(prover, game, {best.move})};
}

}  // namespace crownhead::endgame
