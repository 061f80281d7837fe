#include "format/file_snapshot.hpp"

#include <atomic>
#include <thread>

#include "crownhead/base/random.hpp"
#include "crownhead/endgame/build.hpp"
#include "crownhead/endgame/database.hpp"
#include "support/catch.hpp"
#include "support/scratch_folder.hpp"

using namespace crownhead;
using namespace crownhead::endgame;
using test::ScratchFolder;

TEST_CASE("a loaded file keeps its bytes while it is cut short and written over") {
    const ScratchFolder folder;
    for (const std::size_t size : {std::size_t{10'000}, FileSnapshot::least_shared_size + 1}) {
        const std::string original(size, 'a');
        folder.write("file", original);
        FileSnapshot snapshot(folder.path("file"));
        const std::string_view bytes = snapshot.load_until(size);

        std::atomic<bool> writing = true;
        bool always_the_same = true;
        std::thread reader([&] {
            while (writing) {
                always_the_same = always_the_same && bytes == original;
            }
        });
        [[maybe_unused]] const bool written =
            folder.write("file", "") && folder.write("file", std::string(size, 'b'));
        writing = false;
        reader.join();
#ifndef _WIN32
        CHECK(written);
#endif
        CHECK(always_the_same);
        CHECK((bytes == original));
    }
}

TEST_CASE("a database whose files are written over gives the right value or none") {
    const Variant variant = make_variant("russian");
    const ScratchFolder folder;
    build(variant, {.folder = folder.path(), .pieces = 3, .threads = 1}, {});
    const Database in_use(variant, folder.path());
    const Database unused(variant, folder.path());
    Random random(1);
    std::vector<std::pair<Position, Outcome>> known;
    for (const SliceSummary& summary : in_use.slices()) {
        for (int i = 0; i < 20; ++i) {
            const Position position = random_position(variant, summary.slice, random);
            known.emplace_back(position, in_use.outcome(position).value());
        }
    }
    for (const bool cut_short : {false, true}) {
        for (const auto& [name, bytes] : folder.contents()) {
            REQUIRE(folder.write(name, std::string(cut_short ? 0 : bytes.size(), '\x55')));
        }
        for (const auto& [position, outcome] : known) {
            CHECK(in_use.outcome(position) == outcome);
            CHECK(unused.outcome(position).value_or(outcome) == outcome);
        }
    }
}
