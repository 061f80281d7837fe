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
    book.add(game, 0, {{parse_move(game, "2x11x18"), 300}, {parse_move(game, "2x9x18"), -7}});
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
    refuses(seal({"book", 3, 0}, {"english", ""}), "version");
    refuses(seal({"book", 1, 0}, {"chess", ""}), "unknown variant");
    refuses(seal({"book", 1, 0}, {"english", "abc"}), "does not hold all");
}

TEST_CASE("a book of version 1 opens whole, and keeps its scores when it is saved again") {
    const Book released = Book::open(project_path("tests/book/released/english.book"));
    const Book saved = Book::parse(released.format(), "f");
    REQUIRE(saved.size() == 4000);
    CHECK(listed(Game(), saved.moves(Game())) ==
          "9-14=0 11-15=0 10-15=-6 10-14=-7 11-16=-8 12-16=-8 9-13=-13 ");
    for (const Position& position : released.positions()) {
        const Game game(english_variant(), position);
        REQUIRE(saved.moves(game).size() == game.legal_moves().size());
    }
}

TEST_CASE("the margin holds for the first plies, also when a host sends only the position") {
    Game game;
    play_moves(game, "11-15 23-19");
    std::vector<BookMove> moves;
    for (const Move& move : game.legal_moves()) {
        moves.push_back({move, -3 * static_cast<int>(moves.size())});
    }
    Book book(english_variant());
    book.add(game, 2, moves);
    for (const Game& asked : {game, Game(english_variant(), game.position())}) {
        CHECK(book.best_moves(asked, {.plies = 3, .margin = 6}).size() == 3);
        CHECK(book.best_moves(asked, {.plies = 3, .margin = 2}).size() == 1);
        CHECK(book.best_moves(asked, {.plies = 2, .margin = 6}).size() == 1);
    }
}

TEST_CASE("each built-in book is its own game's, and one engine goes from one to another") {
    Engine engine({.hash_mb = 1, .own_book = true});
    for (const char* name : {"international", "english", "russian"}) {
        const Game game(make_variant(name));
        CHECK(engine.book(game.variant())->size() >=
              (game.variant() == english_variant() ? 50'000 : 5000));
        CHECK(engine.think(game, {.depth = 2}).nodes == 0);
    }
    CHECK(engine.think(Game(make_variant("brazilian")), {.depth = 2}).nodes > 0);
    CHECK(engine.think(Game(make_variant("russian", 8, 2)), {.depth = 2}).nodes > 0);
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
