#include "crownhead/book/book.hpp"

#include <set>

#include "crownhead/base/stored_file.hpp"
#include "crownhead/engine/engine.hpp"
#include "crownhead/match/openings.hpp"
#include "crownhead/notation/move_text.hpp"
#include "support/catch.hpp"
#include "support/support.hpp"

using namespace crownhead;
using namespace crownhead::test;

namespace {

std::string listed(const Game& game, const std::vector<BookMove>& moves) {
    std::string text;
    for (const auto& [move, score] : moves) {
        text += format_move(game.variant(), move) + "=" + std::to_string(score) + " ";
    }
    return text;
}

}  // namespace

TEST_CASE("a book reads back as written, and tells apart captures with the same ends") {
    const Game game = game_from("B:W6,7,14,15:B2");
    Book book(english_variant());
    book.set(game, {{parse_move(game, "2x11x18"), 300}, {parse_move(game, "2x9x18"), -7}});
    const Book read = Book::parse(book.format(), "f");
    CHECK(listed(game, read.moves(game)) == "2x11x18=300 2x9x18=-7 ");
    CHECK(listed(game, read.best_moves(game)) == "2x11x18=300 ");
    CHECK(read.moves(Game()).empty());
}

TEST_CASE("a bad book is named with its fault") {
    const auto refuses = [](const std::string& bad, const char* cause) {
        CHECK_THROWS_WITH(Book::parse(bad, "my.book"),
                          ContainsSubstring("my.book") && ContainsSubstring(cause));
    };
    refuses("11-15", "not a Crownhead book");
    refuses(seal({"book", 2, 0}, {"english", ""}), "version");
    refuses(seal({"book", 1, 0}, {"chess", ""}), "unknown variant");
    refuses(seal({"book", 1, 0}, {"english", "abc"}), "does not hold all");
}

TEST_CASE("the built-in book covers every ballot, and its scores agree along its lines") {
    const Book book = Book::open("auto");
    for (const match::Opening& ballot : match::three_move_ballots(true)) {
        CAPTURE(ballot.name);
        Game game = ballot.game(english_variant());
        const auto moves = book.moves(game);
        REQUIRE(moves.size() == game.legal_moves().size());
        game.play(moves[0].move);
        if (const auto replies = book.moves(game); !replies.empty()) {
            REQUIRE(replies[0].score == -moves[0].score);
        }
    }
    CHECK(book.moves(Game(make_variant("giveaway"))).empty());
}

TEST_CASE("only master plays from the book, with variety, and never in analysis") {
    const auto think = [](const Game& game, Level level, std::uint64_t seed, bool analysis) {
        return Engine({.level = level, .seed = seed, .hash_mb = 1, .own_book = true})
            .think(game, {.depth = 2, .analysis = analysis});
    };
    const Book book = Book::open("auto");
    const auto ballots = match::three_move_ballots(false);
    const auto open = std::find_if(ballots.begin(), ballots.end(), [&](const auto& ballot) {
        return book.best_moves(ballot.game(english_variant())).size() == 2;
    });
    REQUIRE(open != ballots.end());
    const Game game = open->game(english_variant());

    std::set<std::string> played;
    for (std::uint64_t seed = 1; seed <= 10; ++seed) {
        const Report report = think(game, Level::master, seed, false);
        REQUIRE(report.nodes == 0);
        played.insert(format_move(game.variant(), report.best_move().value()));
    }
    CHECK(played.size() == 2);
    CHECK(think(game, Level::master, 1, true).nodes > 0);
    CHECK(think(game, Level::club, 1, false).nodes > 0);
}
