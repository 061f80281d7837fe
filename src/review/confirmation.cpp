#include "confirmation.hpp"

#include <algorithm>
#include <cmath>

#include "judgement.hpp"

namespace crownhead::review {
namespace {

/// The most that a move is said to give up, if playing on shows only that it made the game harder.
constexpr double max_unconfirmed_cost = 0.1;
/// A move that a search of this depth can tell from the others is not hard to find.
constexpr int shallow_depth = 6;
constexpr std::size_t most_others = 3;

/// About how much a far longer search may take off the chances lost.
double search_error(std::uint64_t nodes) {
    return 0.06 * std::min(1.0, std::sqrt(double{default_nodes} / static_cast<double>(nodes)));
}

/// Kings can go to and fro for ever, and the score drifts with them though nothing changes.
bool is_ending(const Game& game) {
    const Position now = game.position();
    return now.count(Piece::white_king) + now.count(Piece::black_king) > 0 &&
           now.piece_count() <= game.variant().start_position().count(Side::white);
}

bool is_sacrifice(Game game, const Move& move) {
    game.play(move);
    return game.must_capture();
}

bool is_obvious(Analyst& analyst, const Game& game, const Move& move) {
    const Value played = analyst.shallow_value(game, {move}, shallow_depth);
    const Value alternative =
        analyst.shallow_value(game, alternatives_to(game, move), shallow_depth);
    return is_error(verdict_on(alternative, played));
}

}  // namespace

Confirmation confirm_error(Analyst& analyst, const Game& game, const Move& move,
                           const Line& alternative, Verdict by_hindsight) {
    const bool ending = is_ending(game);
    if (ending && by_hindsight < Verdict::mistake) {
        return {};
    }
    const Line played = analyst.best_in_depth(game, {move});
    const double left = value_of(played).chances();
    const double offered = value_of(alternative).chances();
    const double lost = offered - left - search_error(analyst.nodes());
    const bool plainly_loses = left <= losing_chances && offered >= worse_chances;
    if (std::min(by_hindsight, verdict_for(lost)) >= Verdict::mistake &&
        (plainly_loses ||
         verdict_on(analyst.play_out(game, move),
                    analyst.play_out(game, alternative.moves.front())) >= Verdict::mistake)) {
        return {lost, played};
    }
    return {std::min(lost, ending ? 0 : max_unconfirmed_cost), played};
}

std::vector<Line> confirm_only_move(Analyst& analyst, const Game& game, const Move& move,
                                    const Value& hindsight) {
    // A shot is obvious to a shallow search, but not to people.
    const bool shot = hindsight.chances() >= 1 - losing_chances && is_sacrifice(game, move);
    if (!shot && (is_ending(game) || is_obvious(analyst, game, move))) {
        return {};
    }
    const Value played = value_of(analyst.best(game, {move}));
    std::vector<Move> alternatives = alternatives_to(game, move);
    std::vector<Line> others;
    while (!alternatives.empty() && others.size() < most_others) {
        const Line other = others.empty() ? analyst.best_in_depth(game, alternatives)
                                          : analyst.best(game, alternatives);
        if (verdict_on(played, value_of(other)) != Verdict::only_move ||
            verdict_on(hindsight, value_of(other)) != Verdict::only_move) {
            return {};
        }
        std::erase_if(alternatives,
                      [&](const Move& each) { return each.same_effect(other.moves[0]); });
        others.push_back(other);
    }
    return others;
}

}  // namespace crownhead::review
