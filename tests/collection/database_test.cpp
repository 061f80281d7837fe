#include "crownhead/collection/database.hpp"

#include <fmt/format.h>

#include <filesystem>

#include "crownhead/collection/shelf.hpp"
#include "crownhead/notation/fen.hpp"
#include "crownhead/notation/move_text.hpp"
#include "crownhead/notation/pasted_text.hpp"
#include "random_games.hpp"
#include "support/catch.hpp"
#include "support/scratch_folder.hpp"
#include "support/support.hpp"

using namespace crownhead;
using namespace crownhead::collection;
using namespace crownhead::test;

namespace {

using Games = std::vector<PdnGame>;

bool add_game(Importer& importer, const PdnGame& game) {
    PdnRecord record;
    record.game = game;
    return importer.add(record);
}

/// Returns how many were added.
int import(const std::string& path, const Games& games, bool keep_duplicates = false) {
    Importer importer(path, keep_duplicates);
    importer.begin_file("games.pdn");
    int added = 0;
    for (const PdnGame& game : games) {
        added += add_game(importer, game) ? 1 : 0;
    }
    importer.commit_file();
    return added;
}

PdnGame game_of(const std::string& text) { return read_first_game(text, {}); }

std::string listing(std::uint64_t id, const PdnMatch& match) {
    return fmt::format("{} at {}{}; ", id, match.ply, match.mirrored ? " mirrored" : "");
}

std::string counts_of(const PdnFinder& finder) {
    auto rows = finder.next_moves();
    rows.emplace_back("all", finder.totals());
    std::string text;
    for (const auto& [move, counts] : rows) {
        text += fmt::format("{} {}/{}/{}/{}; ", move, counts.of(PdnResult::white_wins),
                            counts.of(PdnResult::draw), counts.of(PdnResult::black_wins),
                            counts.others());
    }
    return text;
}

std::string answer_of(GameSource& source, const PdnQuery& query, std::uint64_t most = 1000) {
    PdnFinder finder(query);
    std::string text;
    source.find(finder, most,
                [&](const FoundGame& found) { text += listing(found.id, found.match); });
    return text + counts_of(finder);
}

/// As `pdn find` would give it.
std::string answer_of(const Games& games, const PdnQuery& query, std::uint64_t most) {
    PdnFinder finder(query);
    std::string text;
    for (std::size_t i = 0; i < games.size(); ++i) {
        if (const auto match = finder.add(games[i]); match && finder.totals().games() <= most) {
            text += listing(i + 1, *match);
        }
    }
    return text + counts_of(finder);
}

/// A query that `game` meets, of each kind in turn.
PdnQuery query_for(const PdnGame& game, int kind, Random& random) {
    const auto early = static_cast<int>(random.below(4));
    const Game played =
        game.replay(kind % 2 == 0 ? early : static_cast<int>(random.below(game.plies() + 1)));
    const Position position = played.position();
    PdnQuery query{.mirror = random.below(2) == 0};
    switch (kind % 7) {
    case 0:
        query.moves = format_moves(game.variant, played.moves());
        break;
    case 1:
        query.moves = format_moves(game.variant, played.moves());
        query.any_order = true;
        break;
    case 2:
        query.material =
            fmt::format("{}-{}", position.count(Side::white), position.count(Side::black));
        break;
    case 3:
        query.since = game.tag("Date");
        [[fallthrough]];
    default:
        query.fen = format_fen(game.variant, position);
    }
    return query;
}

std::uint64_t size_of(Database& database) {
    PdnFinder finder({});
    return database.find(finder, 0, {});
}

}  // namespace

TEST_CASE("a database and a shelf answer as reading every game does, however it was imported") {
    const ScratchFolder folder;
    const std::vector variants = {english_variant(), make_variant("english", 4),
                                  make_variant("russian"), make_variant("canadian")};
    Random random(1);
    Games all;
    Shelf shelf;
    // Some of these files join the segment before theirs, and some do not.
    for (const int size : {50, 1, 1, 9, 2, 30, 3}) {
        Games file;
        for (int i = 0; i < size; ++i) {
            file.push_back(random_game(random.pick(variants), random, 70));
            shelf.add(file.back());
        }
        import(folder.path("db"), file, true);
        all.insert(all.end(), file.begin(), file.end());
    }
    Database database(folder.path("db"));
    for (int kind = 0; kind < 84; ++kind) {
        const PdnQuery query = query_for(random.pick(all), kind, random);
        const std::uint64_t most = kind % 3 == 0 ? 3 : all.size();
        CAPTURE(query.fen, query.moves, query.material, query.mirror);
        const std::string expected = answer_of(all, query, most);
        REQUIRE(answer_of(database, query, most) == expected);
        REQUIRE(answer_of(shelf, query, most) == expected);
    }
}

TEST_CASE("a game counts once, though it repeats a position or also has its mirror image") {
    const ScratchFolder folder;
    import(folder.path("db"),
           {game_of(R"([FEN "W:WK32:BK5"] 1. 32-28 5-1 2. 28-32 1-5 3. 32-27 1/2-1/2)"),
            game_of(R"([FEN "W:WK32:BK1"] 1. 32-28 /FEN "B:WK32:BK1"/ 1-6 0-1)"),
            game_of(R"([FEN "B:WK32:BK1"] 1. 1-6 0-1)")});
    Database database(folder.path("db"));
    CHECK(answer_of(database, {.fen = "W:WK32:BK5"}) == "1 at 0; 32-28 0/1/0/0; all 0/1/0/0; ");
    CHECK(answer_of(database, {.fen = "W:WK32:BK1", .mirror = true}) ==
          "1 at 3 mirrored; 2 at 0; 3 at 0 mirrored; 32-28 1/1/0/0; 32-27 0/0/1/0; all 1/1/1/0; ");
}

TEST_CASE("a duplicate is left out, but never a game that says something new") {
    const std::string moves = " 1. 11-15 23-19 2. 8-11 1-0";
    const auto [other, is_new] = GENERATE_COPY(table<std::string, bool>({
        {R"([Black "MULLER, Ada"] [White "Grace"] [Event "Ohio"] [Date "1946.07.??"])" + moves,
         false},
        {R"([Black "Ada Müller"] [White "Grace"] [Event "?"] [Date "1946.07.12"])" + moves, false},
        {R"([Black "Ada Müller"] [White "Grace"] [Date "1947"])" + moves, true},
        {R"([Black "Ada Müller"] [White "Grace"] [Event "Iowa"])" + moves, true},
        {R"([Black "Ada Müller"] [White "Grace"] [Round "2"])" + moves, true},
        {R"([Black "Grace"] [White "Ada Müller"])" + moves, true},
        {R"([Black "Ada Müller"] [White "Grace"] 1. 11-15 23-19 2. 8-11 0-1)", true},
        {R"([Black "Ada Müller"] [White "Grace"] 1. 11-15 23-19 2. 8-11 22-17 1-0)", true},
        {"[Black \"Ada Müller\"] [White \"Grace\"] 1. 11-15 {Best by\ntest.} 23-19 2. 8-11 1-0",
         false},
        {R"([Black "Ada Müller"] [White "Grace"] 1. 11-15 {Dull.} 23-19 2. 8-11 1-0)", true},
    }));
    const ScratchFolder folder;
    import(folder.path("db"),
           {game_of(R"([Black "Ada Müller"] [White "Grace"] [Event "Ohio"] [Round "1"]
        [Date "1946.07.??"] 1. 11-15 {Best by test.} 23-19 2. 8-11 1-0)")});
    CAPTURE(other);
    CHECK(import(folder.path("db"), {game_of(other), game_of(other)}) == (is_new ? 1 : 0));
}

TEST_CASE("a game comes out as it went in, whatever its text says") {
    const ScratchFolder folder;
    const PdnGame game =
        game_of(R"([Event "x'); DROP TABLE games; --"] [White "%_\\ Ørsted"] [GameType "25"]
        {Before.} 1. c3-d4! $14 {'?1'} (1. g3-h4 {Or this.} (1. a3-b4)) f6-g5 *)");
    import(folder.path(":memory:"), {game});
    Database database(folder.path(":memory:"));
    CHECK(game_of(database.pdn_of(1)) == game);
    CHECK(answer_of(database, {.event = "'); drop"}).starts_with("1 at 0; "));
    CHECK(answer_of(database, {.white = "%x"}) == "all 0/0/0/0; ");
    CHECK_THROWS_WITH(database.pdn_of(2), ContainsSubstring("has no game 2"));
}

TEST_CASE("a file's games appear all at once or not at all, and readers go on meanwhile") {
    const ScratchFolder folder;
    import(folder.path("db"), {game_of("1. 11-15 *")});
    Database reader(folder.path("db"));
    Importer importer(folder.path("db"), false);
    importer.begin_file("given up.pdn");
    add_game(importer, game_of(R"([GameType "20"] 1. 32-28 *)"));
    CHECK(size_of(reader) == 1);

    importer.begin_file("kept.pdn");
    add_game(importer, game_of(R"([GameType "25"] 1. c3-d4 *)"));
    CHECK(size_of(reader) == 1);
    importer.commit_file();
    CHECK(size_of(reader) == 2);
    CHECK(answer_of(reader, {.moves = "c3-d4", .variant = make_variant("russian")})
              .starts_with("2 at 1; "));
}

TEST_CASE("a file that is no database, or a damaged one, is named and left as it is") {
    const ScratchFolder folder;
    import(folder.path("db"), {game_of("1. 11-15 *")});
    const std::string sound = folder.contents().at("db");
    const auto with_byte = [&](std::size_t place, char value) {
        return std::string(sound).replace(place, 1, 1, value);
    };
    // SQLite's header ends the version at byte 63, and begins the application's id at byte 68.
    const auto [bytes, cause] = GENERATE_REF(table<std::string, std::string>({
        {std::string(200, 'x'), "is not a Crownhead game database"},
        {with_byte(68, 'X'), "is not a Crownhead game database"},
        {with_byte(63, 2), "has format version 2"},
        {sound.substr(0, sound.size() / 2), "is damaged"},
    }));
    folder.write("db", bytes);
    CHECK_THROWS_WITH(Database(folder.path("db")), ContainsSubstring(cause));
    CHECK_THROWS_WITH(Importer(folder.path("db"), false), ContainsSubstring(cause));
    CHECK(folder.contents() == ScratchFolder::Contents{{"db", bytes}});

    CHECK_THROWS_WITH(Database(folder.path("missing")), ContainsSubstring("cannot open"));
    CHECK_FALSE(std::filesystem::exists(folder.path("missing")));
}
