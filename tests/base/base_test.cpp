#include <filesystem>
#include <random>

#include "crownhead/base/atomic_file.hpp"
#include "crownhead/base/checksum.hpp"
#include "crownhead/base/text.hpp"
#include "crownhead/base/text_source.hpp"
#include "support/catch.hpp"

using namespace crownhead;
using namespace std::string_literals;

namespace {

std::string drain(TextSource source) { return source.read_all(1 << 20).value(); }

}  // namespace

TEST_CASE("a line reader refuses an overlong line and goes on") {
    const std::string longest(max_line_length, 'x');
    LineReader reader(TextSource::from_text(longest + "\n" + longest + "x\nlast"));
    CHECK((reader.next() == longest));
    CHECK_THROWS_AS(reader.next(), LineTooLong);
    CHECK(reader.next() == "last");
    CHECK(reader.line_number() == 3);
    CHECK_FALSE(reader.next());
}

TEST_CASE("a number is the whole of its text") {
    CHECK(to_integer("-12") == -12);
    CHECK_FALSE(to_integer("12x"));
    CHECK_FALSE(to_integer("99999999999999999999"));
    CHECK(to_real("0,5") == 0.5);
    CHECK_FALSE(to_real("nan"));
    CHECK_THROWS_WITH(parse_integer("9", "Threads", 1, 8), ContainsSubstring("Threads"));
    CHECK(with_thousands(1'234'567) == "1,234,567");
}

TEST_CASE("an excerpt is short and on one line") {
    const std::string shown = excerpt("a\nb" + std::string(1000, 'c'));
    CHECK(shown.size() < 100);
    CHECK(shown.find('\n') == std::string::npos);
}

TEST_CASE("a checksum notices any one changed byte") {
    const std::string whole(100, 'a');
    for (std::size_t i = 0; i < whole.size(); ++i) {
        std::string changed = whole;
        changed[i] = 'b';
        REQUIRE(checksum(changed) != checksum(whole));
    }
    CHECK(checksum("a\0"s) != checksum("a"));
}

TEST_CASE("a file appears whole or not at all") {
    namespace fs = std::filesystem;
    const fs::path folder =
        fs::temp_directory_path() / ("crownhead-" + std::to_string(std::random_device()()));
    fs::create_directory(folder);
    const std::string path = (folder / "file").string();
    write_file_atomically(path, "old");
    AtomicFile(path, {.if_present = IfPresent::replace}).write("abandoned");
    CHECK(drain(TextSource::from_file(path)) == "old");
    CHECK(std::distance(fs::directory_iterator(folder), {}) == 1);
    fs::remove_all(folder);
    CHECK_THROWS_WITH(write_file_atomically(path, "new"), ContainsSubstring(path));
    CHECK_THROWS_WITH(TextSource::from_file(path), ContainsSubstring(path));
}
