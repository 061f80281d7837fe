#include <filesystem>

#include "crownhead/base/append_file.hpp"
#include "crownhead/base/atomic_file.hpp"
#include "support/catch.hpp"
#include "support/scratch_folder.hpp"

using namespace crownhead;
using test::ScratchFolder;
using Contents = ScratchFolder::Contents;

namespace {

OutputPolicy replacing() { return {.if_present = IfPresent::replace}; }
OutputPolicy extending() { return {.if_present = IfPresent::extend}; }

}  // namespace

TEST_CASE("an output that ends early keeps its finished pieces, unless it would replace a file") {
    const ScratchFolder folder;
    folder.write("old", "mine");
    for (const char* name : {"old", "new"}) {
        AtomicFile file(folder.path(name), replacing());
        file.set_closing(".");
        file.write("a");
        file.write("b");
    }
    AtomicFile(folder.path("unstarted"), {}).set_closing(".");
    CHECK(folder.contents() == Contents{{"old", "mine"}, {"new", "ab."}});
}

TEST_CASE("only a file with something in it is in the way") {
    const ScratchFolder folder;
    folder.write("empty", "");
    write_file_atomically(folder.path("empty"), "first", {});
    CHECK_THROWS_WITH(write_file_atomically(folder.path("empty"), "second", {.advice = "ask"}),
                      ContainsSubstring("empty already exists; ask"));
    CHECK_THROWS_WITH(AtomicFile(folder.path("no/file"), {}), ContainsSubstring("no such folder"));
    CHECK_THROWS_WITH(AtomicFile(folder.path(), replacing()), ContainsSubstring("is a folder"));
    CHECK(folder.contents() == Contents{{"empty", "first"}});
}

TEST_CASE("an input is known under any name, and replaced only by all that it holds") {
    const ScratchFolder folder;
    folder.write("input", "games");
    OutputPolicy policy = replacing();
    policy.inputs = {folder.path("missing"), folder.path("input")};
    std::vector<std::string> names = {"input", "./input"};
#ifndef _WIN32
    std::filesystem::create_symlink("input", folder.path("soft"));
    std::filesystem::create_hard_link(folder.path("input"), folder.path("hard"));
    names.insert(names.end(), {"soft", "hard"});
#endif
    for (const std::string& name : names) {
        CHECK_THROWS_AS(AtomicFile(folder.path(name), policy), OutputIsInput);
        CHECK_THROWS_AS(AppendFile(folder.path(name), policy), OutputIsInput);
    }
    policy.holds_inputs = true;
    write_file_atomically(folder.path("input"), "games and notes", policy);
    CHECK(folder.contents().at("input") == "games and notes");
}

TEST_CASE("a file has one writer, through all its versions") {
    const ScratchFolder folder;
    const std::string path = folder.path("book");
    {
        AtomicFile file(path, extending());
        for (const char* version : {"1", "2"}) {
            CHECK_THROWS_AS(AtomicFile(folder.path("./book"), replacing()), OutputInUse);
            CHECK_THROWS_AS(AppendFile(path, extending()), OutputInUse);
            file.write(version);
            file.commit();
        }
    }
    AppendFile(path, extending()).append_on_new_line("3");
    CHECK(folder.contents() == Contents{{"book", "2\n\n3"}});
}

TEST_CASE("what another program saves meanwhile is kept, and so is the output") {
    const ScratchFolder folder;
    folder.write("edited.pdn", "one");
    for (const char* name : {"edited.pdn", "made.pdn"}) {
        AtomicFile file(folder.path(name), replacing());
        file.write("ours");
        folder.write(name, "theirs");
        CHECK_THROWS_WITH(file.commit(), ContainsSubstring("-2.pdn"));
    }
    CHECK(folder.contents() == Contents{{"edited.pdn", "theirs"},
                                        {"edited-2.pdn", "ours"},
                                        {"made.pdn", "theirs"},
                                        {"made-2.pdn", "ours"}});
}

TEST_CASE("a growing file is replaced only once there is something to put in it") {
    const ScratchFolder folder;
    folder.write("games", "old");
    CHECK(AppendFile(folder.path("games"), replacing()).size() == 0);
    CHECK(folder.contents() == Contents{{"games", "old"}});
    {
        AppendFile file(folder.path("games"), replacing());
        file.append("a");
        file.append("b");
    }
    CHECK(folder.contents() == Contents{{"games", "ab"}});
}

TEST_CASE("the next writer clears away what a killed one left") {
    const ScratchFolder folder;
    folder.write("out.crownhead.partial", "half");
    folder.write(".out.crownhead.lock", "");
    write_file_atomically(folder.path("out"), "whole", {});
    CHECK(folder.contents() == Contents{{"out", "whole"}});
}

#ifndef _WIN32

TEST_CASE("an output may have the longest name, or be a link to a file yet to be made") {
    const ScratchFolder folder;
    const std::string name(255, 'n');
    std::filesystem::create_symlink(name, folder.path("link"));
    CHECK(is_same_file(folder.path("link"), folder.path(name)));
    write_file_atomically(folder.path("link"), "text", {});
    CHECK(folder.contents() == Contents{{"link", "text"}, {name, "text"}});
}

TEST_CASE("a growing file follows its name when an editor saves it anew") {
    const ScratchFolder folder;
    AppendFile file(folder.path("games"), extending());
    file.append("a");
    folder.write("edited", "A");
    std::filesystem::rename(folder.path("edited"), folder.path("games"));
    file.append("b");
    CHECK(folder.contents().at("games") == "Ab");
}

#endif
