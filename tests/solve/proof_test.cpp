#include "solving.hpp"
#include "support/catch.hpp"

using namespace crownhead;
using namespace crownhead::solve;

namespace {

using Positions = std::vector<Position>;

/// A true proof to tamper with.
struct Subject {
    explicit Subject(std::string_view fen)
        : proof(solve_game(test::game_from(fen), settings_with(2), resources, true).proof.value()) {
        REQUIRE(holds(proof));
    }

    bool holds(const Proof& other) const {
        try {
            check_proof(parse_proof(format_proof(other), "it"), database, 1);
            return true;
        } catch (const Error&) {
            return false;
        }
    }

    Positions positions(std::size_t list = 0) const {
        Positions all;
        proof.lists.at(list).for_each(proof.variant,
                                      [&](const Position& position) { all.push_back(position); });
        return all;
    }

    Proof with(const Positions& all, std::optional<Aim> aim = {}, std::size_t list = 0) const {
        Proof changed = proof;
        const Claim claim = proof.lists.at(list).claim();
        changed.lists[list] = ProofList({claim.prover, aim.value_or(claim.aim)});
        for (const Position& position : all) {
            changed.lists[list].add(position);
        }
        return changed;
    }

    Resources resources;
    endgame::Database database{english_variant(), "", 2};
    Proof proof;
};

constexpr std::string_view two_kings_win = "W:WK14,K15:BK1";

}  // namespace

TEST_CASE("a proof fails with any of its positions gone, unless another answer is listed") {
    const Subject subject(two_kings_win);
    const Positions all = subject.positions();
    REQUIRE(all.size() > 5);
    CHECK(subject.holds(subject.with(all)));
    std::size_t needed = 0;
    for (std::size_t i = 0; i < all.size(); ++i) {
        Positions rest = all;
        rest.erase(rest.begin() + static_cast<std::ptrdiff_t>(i));
        needed += subject.holds(subject.with(rest)) ? 0 : 1;
    }
    CHECK(needed > all.size() / 2);
    CHECK_FALSE(subject.holds(subject.with({})));
}

TEST_CASE("a proof fails with a position that is not won, or one that is listed twice") {
    const Subject subject(two_kings_win);
    for (const Position& extra :
         {test::game_from("B:WK14:BK1").position(), test::game_from("W:WK14,K15:BK1").position(),
          subject.positions().front()}) {
        Positions more = subject.positions();
        more.push_back(extra);
        CHECK_FALSE(subject.holds(subject.with(more)));
    }
}

TEST_CASE("a win must make progress, and in time") {
    const Subject subject(two_kings_win);
    // With equal clocks nothing would stop the list from going round in a circle.
    for (const int plies : {0, 79}) {
        Positions flat = subject.positions();
        for (Position& position : flat) {
            position.counters.clock.king_plies = static_cast<std::uint16_t>(plies);
        }
        CHECK_FALSE(subject.holds(subject.with(flat)));
    }
    Proof late = subject.proof;
    late.root.counters.clock.king_plies = 78;
    CHECK_FALSE(subject.holds(late));
}

TEST_CASE("a proof of a draw proves no win, and nothing of another position") {
    const Subject subject("B:W12,K15:B4,K24");
    REQUIRE(subject.proof.bounds().outcome() == Outcome::draw);
    for (const std::size_t list : {0, 1}) {
        CHECK_FALSE(subject.holds(subject.with(subject.positions(list), Aim::win, list)));
        CHECK_FALSE(subject.holds(subject.with({}, {}, list)));
    }
    Proof moved = subject.proof;
    moved.root = test::game_from("W:WK15,20:B12,K28").position();
    CHECK_FALSE(subject.holds(moved));
}

TEST_CASE("a draw by the count does not hold at an earlier clock") {
    const Subject subject("W:WK14,K15:BK1:H76");
    REQUIRE(subject.proof.bounds().outcome() == Outcome::draw);
    Proof early = subject.proof;
    early.root.counters.clock.king_plies = 0;
    CHECK_FALSE(subject.holds(early));
}

TEST_CASE("a proof needs the databases that it rests on") {
    Resources resources;
    const Proof proof =
        solve_game(test::game_from("W:WK15,20:B12,K28"), settings_with(4), resources, true)
            .proof.value();
    CHECK_NOTHROW(check_proof(proof, endgame::Database(english_variant()), 1));
    CHECK_THROWS_WITH(check_proof(proof, endgame::Database(english_variant(), "", 3), 1),
                      Catch::Contains("is not shown to be good"));
}

TEST_CASE("a damaged or newer proof file is refused") {
    const std::string bytes = format_proof(Subject(two_kings_win).proof);
    CHECK(bytes.starts_with("crownhead proof 1 english "));
    CHECK_THROWS_WITH(parse_proof(bytes.substr(0, bytes.size() - 1), "it"),
                      Catch::Contains("damaged"));
    CHECK_THROWS_WITH(parse_proof("crownhead proof 2" + bytes.substr(17), "it"),
                      Catch::Contains("format version '2'"));
}
