#include "crownhead/train/game_folder.hpp"

#include "crownhead/base/stored_file.hpp"
#include "crownhead/rules/packed_position.hpp"
#include "support/catch.hpp"
#include "support/scratch_folder.hpp"

using namespace crownhead;
using namespace crownhead::train;

namespace {

SelfPlayRun two_files(const test::ScratchFolder& folder) {
    return {folder.path(), english_variant(), 1, {.nodes = 100}, {0, 1}};
}

std::vector<TrainingGame> one_short_game() { return {{{{english_variant().start_position()}}}}; }

}  // namespace

TEST_CASE("games that record no settings are read, and their folder is carried on") {
    const Variant& variant = english_variant();
    const test::ScratchFolder folder;
    const std::string ply = "\x06\xff\xff" + pack_position(variant.board, variant.start_position());
    folder.write("1-00000.games", seal({"games", 1, 0}, {"english", ply}));
    std::string warnings;
    const GameFolder games(two_files(folder), [&](const std::string& text) { warnings += text; });
    CHECK(games.files_to_play() == std::vector{1});
    CHECK_THAT(warnings, ContainsSubstring("do not record their settings"));
    games.fill(1, one_short_game);
    for (const std::string& path : game_files({folder.path()})) {
        CHECK(read_game_file(path, variant).records.starts_with(ply.substr(3)));
    }
    CHECK(read_game_file(folder.path("1-00001.games"), variant).settings.value().nodes == 100);
}

TEST_CASE("a file of games that is cut short anywhere is played again") {
    const test::ScratchFolder folder;
    const std::string whole = format_games(english_variant(), one_short_game(), {.nodes = 100});
    folder.write("1-00001.games", whole);
    for (std::size_t size = 0; size < whole.size(); ++size) {
        folder.write("1-00000.games", whole.substr(0, size));
        CHECK(GameFolder(two_files(folder), [](const auto&) {}).files_to_play() == std::vector{0});
    }
}

TEST_CASE("shards share a folder, but two runs of one shard do not") {
    const test::ScratchFolder folder;
    SelfPlayRun run = two_files(folder);
    run.files = {0};
    const GameFolder first(run, {});
    CHECK_THROWS_WITH(GameFolder(run, {}), ContainsSubstring("in use by another run"));
    run.files = {1};
    CHECK(GameFolder(run, {}).files_to_play() == std::vector{1});
}
