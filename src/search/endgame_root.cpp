#include "endgame_root.hpp"

#include <algorithm>
#include <set>

#include "endgame_scores.hpp"

namespace crownhead {
namespace {

using endgame::MoveValue;

/// A few milliseconds: enough to find most of the quick finishes that a distance to conversion
/// hides.
constexpr std::uint64_t nodes_to_seek_end = 30'000;

/// Whether any position has stood twice since the last conversion.
bool has_repeated(Game game) {
    std::set<std::uint64_t> seen{game.key()};
    while (game.king_move_plies() > 0) {
        game.undo();
        if (!seen.insert(game.key()).second) {
            return true;
        }
    }
    return false;
}

}  // namespace

EndgameRoot::EndgameRoot(const endgame::Database* database, const Game& game,
                         std::vector<Move> moves, const Limits& limits, bool timed)
    : database_(database),
      game_(game),
      moves_(std::move(moves)),
      patience_(timed ? endgame::Patience::none : endgame::Patience::wait),
      analysis_(limits.analysis || limits.infinite) {
    if (database == nullptr) {
        return;
    }
    values_ = endgame::rank_moves(*database, game);
    std::erase_if(values_, [&](const MoveValue& value) {
        return std::find(moves_.begin(), moves_.end(), value.move) == moves_.end();
    });
    if (values_.empty()) {
        return;
    }
    moves_.clear();
    const Outcome best = values_.front().outcome_in_game();
    for (const MoveValue& value : values_) {
        moves_.push_back(value.move);
        unguided_ |= best != Outcome::draw && value.outcome_in_game() == best && !value.distance;
    }
    lines_.resize(values_.size());
    has_repeated_ = has_repeated(game);
}

EndgameRoot::Ruling EndgameRoot::ruling(std::size_t move) const {
    if (values_.empty()) {
        return {};
    }
    const MoveValue& value = values_[move];
    const MoveValue& best = values_.front();
    const Outcome outcome = value.outcome_in_game();
    if (outcome == Outcome::draw) {
        if (value.outcome == Outcome::draw && endgame::compare_moves(value, best) == 0) {
            return {};
        }
        return {value.outcome == Outcome::win ? most_in_a_draw + 1 : -most_in_a_draw - 1};
    }
    if (unguided_ && outcome == best.outcome_in_game()) {
        return {};
    }
    // Switching between a counted win and the distances could go round in circles. After one
    // repetition only the distances count, and they never come back to a position.
    const bool seeks_end = outcome == best.outcome_in_game() &&
                           (outcome == Outcome::loss || !has_repeated_ || move == 0);
    return {root_score(outcome, value.distance), seeks_end};
}

std::optional<Outcome> EndgameRoot::unguided_outcome() const {
    return unguided_ ? std::optional(values_.front().outcome) : std::nullopt;
}

bool EndgameRoot::is_settled(std::uint64_t nodes) const {
    return !values_.empty() && !unguided_ &&
           (values_.front().outcome_in_game() == Outcome::draw ||
            (!analysis_ && nodes >= nodes_to_seek_end));
}

void EndgameRoot::complete(Report& report) {
    for (Line& line : report.lines) {
        if (database_ == nullptr || has_distance(line.score)) {
            continue;
        }
        if (values_.empty()) {
            line.moves = analysis_ ? carried_on(line.moves) : line.moves;
            continue;
        }
        const auto move =
            std::find(moves_.begin(), moves_.end(), line.moves.front()) - moves_.begin();
        const MoveValue& value = values_[move];
        line.outcome = value.outcome_in_game();
        if (line.outcome == Outcome::draw) {
            line.score = draw_score;
        } else if (proven_by(line.score) != line.outcome) {
            line.score = root_score(value.outcome, value.distance);
        }
        if (lines_[move].empty()) {
            lines_[move] = carried_on({value.move});
        }
        if (!unguided_ || lines_[move].size() > line.moves.size()) {
            line.moves = lines_[move];
        }
    }
}

/// Stops where a rule would end the game.
std::vector<Move> EndgameRoot::carried_on(std::vector<Move> line) const {
    if (game_.plies() + line.size() >= max_game_plies) {
        return line;
    }
    Game game = game_;
    for (const Move& move : line) {
        game.play(move);
    }
    for (const Move& move : endgame::best_line(*database_, game.position())) {
        if (game.result() || game.plies() == max_game_plies) {
            break;
        }
        game.play(move);
        line.push_back(move);
    }
    return line;
}

}  // namespace crownhead
