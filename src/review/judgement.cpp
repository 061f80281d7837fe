#include "judgement.hpp"

#include <algorithm>
#include <cmath>

#include "crownhead/eval/chances.hpp"
#include "crownhead/notation/ballots.hpp"

namespace crownhead::review {
namespace {

// The chances that each kind of error gives up. Turning a sure draw into a sure loss gives up 0.5.
constexpr double inaccuracy_cost = 0.08;
constexpr double mistake_cost = 0.15;
constexpr double blunder_cost = 0.3;

/// Below this there is nothing left to lose, so any move would count as perfect.
constexpr double hopeless_chances = 0.05;
/// One losing move among 25 good ones makes 82%.
constexpr double accuracy_decay = 10;

double chances_after(const MoveReview& move, Side side) {
    return move.side() == side ? move.played.chances() : 1 - move.played.chances();
}

/// In English this makes exactly the federation's 174. Other games ballot their openings too.
bool is_three_move_ballot(const Game& game) {
    constexpr int plies_to_win_a_piece = 4;
    const Variant& variant = game.variant();
    return game.plies() == 3 && game.start() == variant.start_position() && !variant.is_custom() &&
           variant.rules.goal != Goal::giveaway && keeps_material_level(game, plies_to_win_a_piece);
}

bool is_eleven_man_ballot(const Game& game) {
    if (game.variant() != english_variant() || game.start().count(Side::black) != 11) {
        return false;
    }
    const std::vector<Game> ballots = eleven_man_lines();
    return std::any_of(ballots.begin(), ballots.end(), [&](const Game& ballot) {
        return ballot.start() == game.start() && ballot.moves() == game.moves();
    });
}

/// A match labels the moves of the opening that it set.
int book_plies(const PdnGame& pdn) {
    const auto& steps = pdn.main_line.steps;
    const auto is_set = [](const PdnStep& step) { return !step.setup && step.comment == "book"; };
    return static_cast<int>(std::find_if_not(steps.begin(), steps.end(), is_set) - steps.begin());
}

}  // namespace

double Value::chances() const {
    return outcome ? static_cast<int>(*outcome) / 2.0 : chances_of(score).points();
}

Value Value::for_opponent() const {
    return {-score, outcome ? std::optional(opposite(*outcome)) : std::nullopt};
}

double MoveReview::chances_lost() const {
    return std::max(std::min(best.chances() - played.chances(), lost_without_hindsight.value_or(1)),
                    0.0);
}

bool MoveReview::is_proven() const {
    return best.outcome && played.outcome && best.outcome != played.outcome;
}

int GameReview::count(Side side, Verdict verdict) const {
    return static_cast<int>(std::count_if(moves.begin(), moves.end(), [&](const MoveReview& move) {
        return move.side() == side && move.verdict == verdict;
    }));
}

std::optional<double> GameReview::accuracy(Side side) const {
    int choices = 0;
    double lost = 0;
    for (const MoveReview& move : moves) {
        if (move.side() == side && !move.forced && !move.ballot &&
            move.best.chances() > hopeless_chances) {
            ++choices;
            lost += move.chances_lost();
        }
    }
    if (choices == 0) {
        return std::nullopt;
    }
    return 100 * std::exp(-accuracy_decay * lost / choices);
}

Verdict verdict_for(double lost) {
    if (lost >= blunder_cost) {
        return Verdict::blunder;
    }
    if (lost >= inaccuracy_cost) {
        return lost >= mistake_cost ? Verdict::mistake : Verdict::inaccuracy;
    }
    return -lost >= blunder_cost ? Verdict::only_move : Verdict::none;
}

Verdict verdict_on(const Value& played, const Value& alternative) {
    return verdict_for(alternative.chances() - played.chances());
}

std::optional<std::size_t> find_losing_move(const std::vector<MoveReview>& moves,
                                            PdnResult result) {
    if (moves.empty()) {
        return std::nullopt;
    }
    const Side loser = chances_after(moves.back(), Side::white) < 0.5 ? Side::white : Side::black;
    const bool did_lose =
        result == (loser == Side::white ? PdnResult::black_wins : PdnResult::white_wins);
    // Masters resign long before a short search is sure.
    if ((!did_lose && result != PdnResult::unknown) ||
        chances_after(moves.back(), loser) > (did_lose ? worse_chances : lost_chances)) {
        return std::nullopt;
    }
    // A game may be lost in several steps. The greatest since the loser was last safe is named.
    std::optional<std::size_t> worst;
    for (std::size_t i = moves.size(); i-- > 0;) {
        const MoveReview& move = moves[i];
        const double left = chances_after(move, loser);
        if (move.side() != loser) {
            if (left > worse_chances || (is_error(move.verdict) && left > lost_chances)) {
                break;
            }
        } else if (move.is_proven()) {
            return i;
        } else if (is_error(move.verdict) &&
                   (!worst || move.chances_lost() > moves[*worst].chances_lost())) {
            worst = i;
        }
    }
    return worst;
}

int ballot_plies(const PdnGame& pdn) {
    const int by_lot = is_three_move_ballot(pdn.replay(std::min(pdn.plies(), 3)))   ? 3
                       : is_eleven_man_ballot(pdn.replay(std::min(pdn.plies(), 2))) ? 2
                                                                                    : 0;
    return std::max(by_lot, book_plies(pdn));
}

}  // namespace crownhead::review
