#include "crownhead/train/self_play.hpp"

#include <cmath>

#include "crownhead/base/checksum.hpp"
#include "crownhead/endgame/advice.hpp"
#include "crownhead/endgame/lookup.hpp"
#include "finishing.hpp"

namespace crownhead::train {
namespace {

// How far the expected result is from a half.
constexpr double playable = 0.4;
constexpr double all_but_won = 0.494;

constexpr double random_move_chance = 0.06;
constexpr double thinning_chance = 0.4;
// Long king endings would otherwise fill the data with much the same position.
constexpr int most_king_plies = 14;
constexpr int most_proven_plies = 10;
// Enough to see that a count is about to run out. An unproven win keeps the label of the tables.
constexpr std::uint64_t proof_effort = 20;

// Some games are played to the end, to teach how a win is finished. Half of them begin as endings.
constexpr double finishing_chance = 0.08;
constexpr int finishing_nodes_factor = 4;

double imbalance(const TrainingPly& ply) { return std::abs(ply.expected - 0.5); }

/// The start, often with the same number of men taken from each side.
Position thinned_start(const Variant& variant, Random& random) {
    Position position = variant.start_position();
    const int men = position.count(Side::white);
    const auto fewer = random.fraction() < thinning_chance ? 1 + random.below(men / 2) : 0;
    for (const Side side : {Side::white, Side::black}) {
        while (position.count(side) > men - static_cast<int>(fewer)) {
            Piece& piece = position[1 + random.below(variant.board.square_count())];
            piece = piece == man_of(side) ? Piece::none : piece;
        }
    }
    return position;
}

/// A few pieces, mostly kings, of which one side has more.
Position lopsided_ending(const Variant& variant, Random& random) {
    const Side leader = random.below(2) == 0 ? Side::white : Side::black;
    const auto defenders = static_cast<int>(1 + random.below(4));
    const auto attackers = static_cast<int>(defenders + 1 + random.below(1 + random.below(4)));
    const double king_chance = variant.rules.goal == Goal::first_king ? 0 : 0.75;
    Position position;
    position.turn = leader;
    for (const Side side : {leader, opponent(leader)}) {
        while (position.count(side) < (side == leader ? attackers : defenders)) {
            const auto square = static_cast<Square>(1 + random.below(variant.board.square_count()));
            const bool is_king = random.fraction() < king_chance;
            if (position[square] == Piece::none &&
                (is_king || !variant.board.is_crowning_square(side, square))) {
                position[square] = is_king ? king_of(side) : man_of(side);
            }
        }
    }
    return position;
}

/// How often a game should start from this ending. Most wins are so short that any search finds
/// them, so the long ones are preferred.
double share_of_ending(const endgame::Database& endgames, const Position& position) {
    const auto outcome = endgames.outcome(position);
    if (!outcome || position.count(Side::white) + position.count(Side::black) > few_pieces) {
        return 0;
    }
    if (outcome != Outcome::win) {
        return 0.03;
    }
    const endgame::Lookup lookup(endgames);
    const int plies = lookup.distance(lookup.generator().board_of(position), *outcome).value_or(0);
    return plies >= 8 ? 1 : plies >= 4 ? 0.3 : 0.1;
}

}  // namespace

PlaySettings play_settings(const Variant& variant, const EvalChoice& evaluation,
                           const endgame::Database& endgames, std::uint64_t nodes) {
    const auto weights = evaluation.weights_for(variant);
    return {static_cast<std::uint32_t>(nodes), weights ? checksum(format_weights(*weights)) : 0,
            static_cast<std::uint8_t>(endgames.pieces())};
}

SelfPlay::SelfPlay(const Variant& variant, const EvalChoice& evaluation,
                   const endgame::Database& endgames, std::uint64_t nodes)
    : variant_(variant),
      weights_(evaluation.weights_for(variant)),
      endgames_(endgames),
      nodes_(nodes),
      search_(1) {
    search_.evaluate_with(evaluation);
}

/// A search would choose the same move, and then spend longer on the line that follows it.
std::optional<SelfPlay::SearchedPly> SelfPlay::look_up(const Game& game) const {
    endgame::Prover prover(endgames_, game);
    prover.allow(proof_effort);
    const auto values = endgame::rank_moves(prover, game);
    if (values.empty() || (values[0].outcome != Outcome::draw && !values[0].distance)) {
        return std::nullopt;
    }
    const Outcome outcome = values[0].outcome_in_game().value_or(values[0].outcome);
    return SearchedPly{{game.position(), static_cast<int>(outcome) / 2.0, true}, values[0].move};
}

SelfPlay::SearchedPly SelfPlay::search(const Game& game, int nodes_factor) {
    const auto outcome = endgames_.outcome(game.position());
    if (const auto known = outcome ? look_up(game) : std::nullopt) {
        return *known;
    }
    const bool is_plain = outcome || game.legal_moves().size() == 1;
    const Limits limits{.nodes = is_plain ? nodes_ / 4 + 1 : nodes_ * nodes_factor};
    const Line line = search_.think(game, game.legal_moves(), 1, limits, &endgames_).lines.at(0);
    TrainingPly ply{game.position(), expected_result(line.score, weights_.get())};
    if (outcome) {
        // The search has allowed for the draw rules, as far as it could.
        ply.expected = static_cast<int>(line.outcome.value_or(*outcome)) / 2.0;
        ply.ends_return = true;
    }
    return {ply, line.moves.at(0)};
}

Game SelfPlay::playable_opening(Random& random) {
    for (int tries = 0;; ++tries) {
        Game game(variant_, thinned_start(variant_, random));
        const auto plies = static_cast<int>(2 + random.below(variant_.board.size() + 2));
        while (game.plies() < plies && !game.result()) {
            game.play(Move(random.pick(game.legal_moves())));
        }
        // Weights that find nothing playable must not hold the run up for ever.
        if (!game.result() && (tries > 100 || imbalance(search(game).ply) < playable)) {
            return game;
        }
    }
}

Game SelfPlay::open_ending(Random& random) const {
    for (;;) {
        if (Game game(variant_, lopsided_ending(variant_, random)); !game.result()) {
            return game;
        }
    }
}

/// Plays a random move, unless that would all but end the game.
bool SelfPlay::try_random_move(Game& game, const SearchedPly& before, Random& random) {
    const Move move = random.pick(game.legal_moves());
    if (move == before.best) {
        return false;
    }
    game.play(move);
    if (!game.result() && imbalance(search(game).ply) < playable) {
        return true;
    }
    game.undo();
    return false;
}

TrainingGame SelfPlay::play(std::uint64_t seed) {
    Random random(seed);
    search_.clear();
    const bool finishes = random.fraction() < finishing_chance;
    return play_on(
        finishes && random.below(2) == 0 ? open_ending(random) : playable_opening(random), finishes,
        random);
}

TrainingGame SelfPlay::play_ending(std::uint64_t seed) {
    if (endgames_.pieces() < 3) {
        throw Error("these endings are played by the databases, and this game has none");
    }
    Random random(seed);
    search_.clear();
    for (;;) {
        Game game = open_ending(random);
        if (random.fraction() < share_of_ending(endgames_, game.position()) &&
            !game.legal_moves().front().is_capture()) {
            return play_on(std::move(game), true, random);
        }
    }
}

/// With `finishes`, a game that is all but won goes on to its end.
TrainingGame SelfPlay::play_on(Game game, bool finishes, Random& random) {
    TrainingGame record;
    int proven_plies = 0;
    int won_plies = 0;
    for (;;) {
        if (const auto outcome = game.outcome()) {
            record.outcome = *outcome;
            return record;
        }
        const bool was_won = !record.plies.empty() && imbalance(record.plies.back()) > playable;
        const SearchedPly now = search(game, finishes && was_won ? finishing_nodes_factor : 1);
        TrainingPly& ply = record.plies.emplace_back(now.ply);
        proven_plies += ply.ends_return ? 1 : 0;
        won_plies = imbalance(ply) > all_but_won && !ply.ends_return ? won_plies + 1 : 0;
        if (finishes && imbalance(ply) > playable) {
            game.play(now.best);
            continue;
        }
        if (proven_plies >= most_proven_plies || won_plies >= 6 ||
            game.king_move_plies() >= most_king_plies) {
            ply.ends_return = true;
            return record;
        }
        if (random.fraction() < random_move_chance && try_random_move(game, now, random)) {
            ply.ends_return = true;
        } else {
            game.play(now.best);
        }
    }
}

}  // namespace crownhead::train
