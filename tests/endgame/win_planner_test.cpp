#include <climits>
#include <unordered_map>

#include "crownhead/endgame/advice.hpp"
#include "crownhead/endgame/lookup.hpp"
#include "crownhead/notation/move_text.hpp"
#include "games.hpp"
#include "support/catch.hpp"
#include "support/support.hpp"

using namespace crownhead;
using namespace crownhead::endgame;
using namespace crownhead::test;

namespace {

/// The exact length of a win, by plain search.
class WinSearch {
public:
    explicit WinSearch(const Database& database) : lookup_(database) {}

    int length(const Position& position, Outcome outcome) {
        int plies = 0;
        while (!ends_within(lookup_.generator().board_of(position), outcome, plies)) {
            ++plies;
        }
        return plies;
    }

private:
    struct Bounds {
        int too_few = -1;
        int enough = INT_MAX;
    };

    bool ends_within(const BitBoard& board, Outcome outcome, int plies) {
        if (const Bounds known = bounds_[board]; plies <= known.too_few || plies >= known.enough) {
            return plies >= known.enough;
        }
        std::vector<Successor> moves = lookup_.generator().successors(board);
        const auto ends = [&](const Successor& next) {
            return plies > 0 && ends_within(next.board, opposite(outcome), plies - 1);
        };
        if (outcome == Outcome::win) {
            lookup_.keep_wins(moves);
        }
        const bool enough = outcome == Outcome::win ? std::ranges::any_of(moves, ends)
                                                    : std::ranges::all_of(moves, ends);
        (enough ? bounds_[board].enough : bounds_[board].too_few) = plies;
        return enough;
    }

    Lookup lookup_;
    std::unordered_map<BitBoard, Bounds, BoardHash> bounds_;
};

Game after_line(Game game, const std::vector<Move>& line) {
    for (const Move& move : line) {
        game.play(move);
    }
    return game;
}

}  // namespace

TEST_CASE("a whole win has the length that a plain search finds", "[long]") {
    const Variant variant = make_variant("english", 6);
    const Database database(variant);
    const MoveGenerator generator(variant);
    WinSearch search(database);
    Random random(7);
    int measured = 0;
    for (int tried = 0; tried < 60;) {
        const Position position = random_game(variant, 4, random).position();
        if (const Outcome outcome = database.outcome(position).value(); outcome != Outcome::draw) {
            WinPlanner planner(database, {}, 200'000);
            const auto line = planner.whole_win(generator.board_of(position), outcome);
            if (!line.empty()) {
                REQUIRE(static_cast<int>(line.size()) == search.length(position, outcome));
                ++measured;
            }
            ++tried;
        }
    }
    CHECK(measured >= 50);
}

TEST_CASE(
    "the planned defence of First Position outlasts the one that only puts off a conversion") {
    const Database database(english_variant());
    const Game game = game_from("W:WK15,20:B12,K28");
    const ProbeResult plain = probe(database, game).value();
    const ProbeResult planned = probe(database, game, usual_proof_effort, 400'000).value();
    CHECK_FALSE(plain.length);
    CHECK(planned.length == static_cast<int>(planned.line.size()));
    CHECK(planned.line.size() > plain.line.size());
    CHECK(after_line(game, planned.line).result().value().winner == Side::white);

    // With too little effort for the whole win, the line still goes by stages to the end.
    const ProbeResult staged = probe(database, game, usual_proof_effort, 20'000).value();
    CHECK_FALSE(staged.length);
    CHECK(after_line(game, {staged.line.begin(), staged.line.begin() + 58})
              .position()
              .piece_count() == 4);
    CHECK(after_line(game, staged.line).result().value().winner == Side::white);
}

TEST_CASE("a planned line wins within the draw rules whenever the position does") {
    const Variant variant = make_variant(GENERATE(as<std::string>{}, "english", "russian"));
    const Database database(variant);
    Random random(8);
    for (int i = 0; i < 40; ++i) {
        const Game game = random_game(variant, 4, random);
        CAPTURE(fen_of(game));
        const ProbeResult result = probe(database, game, usual_proof_effort, 10'000).value();
        if (result.outcome.value() != Outcome::draw) {
            REQUIRE(after_line(game, result.line).result().value().outcome_for(game.turn()) ==
                    result.outcome);
        }
    }
}
