#include "crownhead/endgame/advice.hpp"

#include <algorithm>
#include <tuple>

#include "oracle.hpp"

namespace crownhead::endgame {
namespace {

constexpr std::size_t drawn_line_plies = 20;
constexpr std::size_t longest_line = 1000;
constexpr int unknown_distance = 1000;

int count_losing(const Oracle& oracle, const std::vector<Successor>& replies) {
    return static_cast<int>(std::count_if(replies.begin(), replies.end(), [&](const auto& reply) {
        return oracle.outcome(reply.board) == Outcome::win;
    }));
}

/// Plays best moves for both sides.
class Playout {
public:
    Playout(const Oracle& oracle, const BitBoard& start) : oracle_(oracle), start_(start) {
        std::optional<Outcome> outcome = oracle.outcome(start);
        const std::size_t most = outcome == Outcome::draw ? drawn_line_plies : longest_line;
        for (; outcome && line_.size() < most && !is_over(); outcome = opposite(*outcome)) {
            const std::optional<Successor> next = choose(*outcome);
            if (!next) {
                break;
            }
            line_.push_back(*next);
        }
    }

    bool is_over() const { return oracle_.referee().final_outcome(now()).has_value(); }
    int plies() const { return static_cast<int>(line_.size()); }

    std::vector<Move> moves() const {
        std::vector<Move> moves;
        BitBoard board = start_;
        for (const Successor& next : line_) {
            moves.push_back(oracle_.referee().spell_out(board, next));
            board = next.board;
        }
        return moves;
    }

private:
    const BitBoard& now() const { return line_.empty() ? start_ : line_.back().board; }

    std::optional<Successor> choose(Outcome outcome) const {
        std::vector<Successor> list = oracle_.referee().successors(now());
        if (outcome == Outcome::loss) {
            return farthest_loss(list);
        }
        std::erase_if(list, [&](const Successor& next) {
            return oracle_.outcome(next.board) != opposite(outcome);
        });
        return outcome == Outcome::win ? nearest_win(list) : best_draw(list);
    }

    std::optional<Successor> nearest_win(const std::vector<Successor>& wins) const {
        const auto nearest = oracle_.distance(now(), Outcome::win);
        const Successor* best = nullptr;
        for (const Successor& next : wins) {
            if (oracle_.referee().final_outcome(next.board)) {
                return next;
            }
            if (nearest && best == nullptr &&
                oracle_.distance_by(next, Outcome::win, *nearest) == nearest) {
                best = &next;
            }
        }
        return best != nullptr ? std::optional(*best) : std::nullopt;
    }

    std::optional<Successor> farthest_loss(const std::vector<Successor>& losses) const {
        std::optional<Successor> best;
        int farthest = 0;
        for (const Successor& next : losses) {
            const auto distance = oracle_.distance_by(next, Outcome::loss);
            if (!distance) {
                return std::nullopt;
            }
            // At an equal distance, keep the pieces.
            const int worth = 2 * *distance + (oracle_.referee().must_capture(next.board) ? 0 : 1);
            if (worth > farthest) {
                farthest = worth;
                best = next;
            }
        }
        return best;
    }

    /// Goes somewhere new if it can, so that the line shows more than a shuffle.
    std::optional<Successor> best_draw(const std::vector<Successor>& draws) const {
        std::optional<Successor> best;
        int most = -1;
        for (const Successor& next : draws) {
            const auto is_same = [&](const Successor& earlier) {
                return earlier.board == next.board;
            };
            if (next.board != start_ && std::none_of(line_.begin(), line_.end(), is_same)) {
                const int traps = count_losing(oracle_, oracle_.referee().successors(next.board));
                if (traps > most) {
                    most = traps;
                    best = next;
                }
            }
        }
        return best;
    }

    const Oracle& oracle_;
    BitBoard start_;
    std::vector<Successor> line_;
};

bool is_drawn(const Game& game) {
    const auto result = game.result();
    return result && !result->winner;
}

/// Whether the count of kings' moves runs out before the conversion that follows a move.
bool takes_too_long(const Oracle& oracle, const Game& game, const MoveValue& value,
                    const Successor& next) {
    const int allowed = 2 * game.variant().rules.draws.king_moves;
    if (!next.converts) {
        return value.distance > std::max(1, allowed - game.king_move_plies());
    }
    return oracle.distance(next.board, opposite(value.outcome)) > allowed;
}

/// Whether a drawing rule ends the game at a move, or at a reply that the loser would choose.
bool ends_in_a_draw(Game& game, const MoveValue& value) {
    if (game.plies() + 2 > max_game_plies) {
        return false;
    }
    game.play(value.move);
    bool drawn = is_drawn(game);
    if (value.outcome == Outcome::win && !game.result()) {
        for (const Move& reply : std::vector(game.legal_moves())) {
            game.play(reply);
            drawn = drawn || is_drawn(game);
            game.undo();
        }
    }
    game.undo();
    return drawn;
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
        return std::tuple(value.outcome_in_game(), value.outcome,
                          value.outcome == Outcome::win ? -distance : distance,
                          value.losing_replies, value.losing_replies > 0 ? -value.replies : 0);
    };
    return static_cast<int>(worth(a) < worth(b)) - static_cast<int>(worth(b) < worth(a));
}

std::vector<MoveValue> rank_moves(const Database& database, const Game& game) {
    if (!is_within_reach(database, game.position()) || game.legal_moves().empty()) {
        return {};
    }
    const Oracle oracle(database);
    const BitBoard board = oracle.referee().board_of(game.position());
    Game scratch = game;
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
            value.drawn_by_rule =
                takes_too_long(oracle, game, value, next) || ends_in_a_draw(scratch, value);
        }
    }
    std::stable_sort(values.begin(), values.end(), [](const MoveValue& a, const MoveValue& b) {
        return compare_moves(a, b) < 0;
    });
    break_ties(oracle, board, values);
    return values;
}

std::optional<Outcome> outcome_under_rules(const Database& database, const Game& game) {
    const std::vector<MoveValue> moves = rank_moves(database, game);
    return moves.empty() ? std::nullopt : std::optional(moves.front().outcome_in_game());
}

std::vector<Move> best_line(const Database& database, const Position& position) {
    if (!is_within_reach(database, position)) {
        return {};
    }
    const Oracle oracle(database);
    return Playout(oracle, oracle.referee().board_of(position)).moves();
}

}  // namespace crownhead::endgame
