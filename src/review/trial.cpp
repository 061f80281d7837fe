#include "trial.hpp"

#include <algorithm>
#include <cmath>

#include "judgement.hpp"

namespace crownhead::review {
namespace {

/// What a move has given up at most, when it makes the game harder and no more.
constexpr double cost_of_trouble = 0.1;
/// What a search of this depth sees is no find.
constexpr int plies_at_a_glance = 6;
constexpr std::size_t most_others = 3;

/// The benefit of the doubt: about what a far longer search may take off the chances lost.
double doubt(std::uint64_t nodes) {
    return 0.06 * std::min(1.0, std::sqrt(double{default_nodes} / static_cast<double>(nodes)));
}

/// Kings can go to and fro for ever, and the score drifts with them though nothing changes.
bool is_ending(const Game& game) {
    const Position now = game.position();
    const int pieces = now.count(Side::white) + now.count(Side::black);
    return now.count(Piece::white_king) + now.count(Piece::black_king) > 0 &&
           pieces <= game.variant().start_position().count(Side::white);
}

bool is_sacrifice(Game game, const Move& move) {
    game.play(move);
    return !game.legal_moves().empty() && game.legal_moves().front().is_capture();
}

bool is_plain_to_see(Analyst& analyst, const Game& game, const Move& move) {
    const Value played = analyst.glance(game, {move}, plies_at_a_glance);
    const Value rival = analyst.glance(game, rivals_of(game, move), plies_at_a_glance);
    return is_error(verdict_on(rival, played));
}

}  // namespace

ErrorTrial try_error(Analyst& analyst, const Game& game, const Move& move, const Line& rival,
                     Verdict suspicion) {
    const bool ending = is_ending(game);
    if (ending && suspicion < Verdict::mistake) {
        return {};
    }
    const Line played = analyst.best_in_depth(game, {move});
    const double left = value_of(played).chances();
    const double offered = value_of(rival).chances();
    const double lost = offered - left - doubt(analyst.nodes());
    const bool plainly_loses = left <= losing_chances && offered >= worse_chances;
    if (std::min(suspicion, verdict_for(lost)) >= Verdict::mistake &&
        (plainly_loses ||
         verdict_on(analyst.play_out(game, move), analyst.play_out(game, rival.moves.front())) >=
             Verdict::mistake)) {
        return {lost, played};
    }
    return {std::min(lost, ending ? 0 : cost_of_trouble), played};
}

std::vector<Line> try_only_move(Analyst& analyst, const Game& game, const Move& move,
                                const Value& hindsight) {
    // An engine sees any shot at a glance, and people do not.
    const bool shot = hindsight.chances() >= 1 - losing_chances && is_sacrifice(game, move);
    if (!shot && (is_ending(game) || is_plain_to_see(analyst, game, move))) {
        return {};
    }
    const Value played = value_of(analyst.best(game, {move}));
    std::vector<Move> rivals = rivals_of(game, move);
    std::vector<Line> others;
    while (!rivals.empty() && others.size() < most_others) {
        const Line other =
            others.empty() ? analyst.best_in_depth(game, rivals) : analyst.best(game, rivals);
        if (verdict_on(played, value_of(other)) != Verdict::only_move ||
            verdict_on(hindsight, value_of(other)) != Verdict::only_move) {
            return {};
        }
        std::erase_if(rivals, [&](const Move& each) { return each.same_effect(other.moves[0]); });
        others.push_back(other);
    }
    return others;
}

}  // namespace crownhead::review
