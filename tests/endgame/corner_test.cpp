#include "crownhead/endgame/corner.hpp"

#include "crownhead/endgame/lookup.hpp"
#include "games.hpp"
#include "support/catch.hpp"
#include "support/support.hpp"

using namespace crownhead;
using namespace crownhead::endgame;

namespace {

struct SolvedCorner {
    explicit SolvedCorner(std::shared_ptr<const CornerPlan> plan, int threads = 1)
        : corner(std::move(plan), [&](std::size_t bytes) {
              // It must not count on clear memory.
              memory.assign(bytes, 0xa5);
              return memory.data();
          }) {
        REQUIRE(corner.solve(threads, [] { return false; }));
    }

    std::vector<std::uint8_t> memory;
    Corner corner;
};

/// Calls `visit` with the positions of random games, and whether the prover reaches its goal there.
template <class Visit>
void for_positions_after(const Database& truth, const Position& root, CornerGoal goal,
                         Visit visit) {
    const Lookup lookup(truth);
    Random random(1);
    for (int game = 0; game < 20; ++game) {
        BitBoard board = lookup.generator().board_of(root);
        for (int ply = 0; ply < 40 && !lookup.generator().final_outcome(board); ++ply) {
            const Outcome outcome = lookup.outcome(board).value();
            const Outcome own = board.turn == goal.prover ? outcome : opposite(outcome);
            visit(board, own >= (goal.to_win ? Outcome::win : Outcome::draw));
            board = random.pick(lookup.generator().successors(board)).board;
        }
    }
}

/// The counts are made too long to matter, so that a whole corner must agree with the databases.
void check_whole_corners(Variant variant, int pieces, int known_pieces, int threads = 1) {
    variant.rules.draws = {.king_moves = 60};
    const Database truth(variant, "", pieces);
    const Database known(variant, "", known_pieces);
    Random random(pieces);
    auto slices = slices_up_to(variant, pieces);
    std::erase_if(slices, [&](const Slice& slice) {
        return slice.pieces() < pieces || slice.sides[1].men == 0 ||
               slice.sides[1].pieces() < pieces / 2;
    });
    for (const bool to_win : {false, true}) {
        const Position root = random_position(variant, random.pick(slices), random);
        const CornerGoal goal{to_win ? Side::white : Side::black, to_win, false};
        CAPTURE(variant.name, to_win, test::fen_of(Game(variant, root)));
        const SolvedCorner solved(CornerPlanner(known, root, goal).whole_plan(1e12), threads);
        int wrong = 0;
        for_positions_after(truth, root, goal, [&](const BitBoard& board, bool succeeds) {
            const bool is_solved = count_bits(board.occupied()) > known_pieces;
            wrong += is_solved && solved.corner.succeeds(board, 0) != succeeds ? 1 : 0;
        });
        CHECK(wrong == 0);
    }
}

}  // namespace

TEST_CASE("a whole corner has the results of the databases") {
    check_whole_corners(english_variant(), 4, 0);
    check_whole_corners(english_variant(), 4, 3);
    check_whole_corners(make_variant("russian"), 4, 2);
}

TEST_CASE("a whole corner follows the rules of every diagonal game", "[long]") {
    for (const Variant& variant : all_variants()) {
        if (is_supported(variant) && !variant.board.is_orthogonal()) {
            check_whole_corners(variant, variant.board.size() == 8 ? 4 : 3, 2);
        }
    }
}

TEST_CASE("threads share a corner's units", "[threads]") {
    check_whole_corners(english_variant(), 4, 2, 3);
}

TEST_CASE("a part of a corner claims only what is true") {
    const Database truth(english_variant());
    const Database none(english_variant(), "", 0);
    const Position root = test::game_from("W:W29,30:B3,4").position();
    const CornerGoal goal{Side::white, false, false};
    const CornerPlanner planner(none, root, goal);
    const double whole = size_of(*planner.whole_plan(1e12), 1).work;
    const auto plan = planner.plan(whole / 2, 0);
    REQUIRE((plan && !size_of(*plan, 1).is_whole));
    const SolvedCorner solved(plan);
    std::array<int, 2> found{};
    for_positions_after(truth, root, goal, [&](const BitBoard& board, bool succeeds) {
        const bool claimed = solved.corner.succeeds(board, 0);
        CHECK((succeeds || !claimed));
        found.at(claimed ? 1 : 0) += succeeds ? 1 : 0;
    });
    CHECK((found[0] > 0 && found[1] > 0));
}

TEST_CASE("a corner's clock limits are safe, and within two plies of the true distances") {
    const Database truth(english_variant());
    const Lookup lookup(truth);
    const Position root = test::game_from("W:WK15,20:B12,K28").position();
    const CornerGoal goal{Side::white, true, true};
    SolvedCorner solved(CornerPlanner(truth, root, goal).whole_plan(1e12));
    int checked = 0;
    for_positions_after(truth, root, goal, [&](const BitBoard& board, bool succeeds) {
        if (succeeds && board.turn == Side::black && count_bits(board.occupied()) == 4) {
            const int latest = 80 - lookup.distance(board, Outcome::loss).value();
            const int limit = solved.corner.clock_limit(board).value();
            CHECK((limit <= latest && limit >= latest - 2));
            CHECK_FALSE(solved.corner.succeeds(board, latest + 1));
            ++checked;
        }
    });
    CHECK(checked > 10);
}
