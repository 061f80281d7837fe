#include "crownhead/base/text.hpp"
#include "crownhead/base/text_source.hpp"
#include "support/catch.hpp"

using namespace crownhead;
using namespace std::string_literals;

namespace {

struct Decoded {
    std::string text;
    std::string code_page;
    bool damaged = false;
};

/// `piece` is how much a pipe gives at a time.
Decoded decoded(const std::string& bytes, const std::string& encoding = "",
                std::size_t piece = 1 << 20) {
    Decoded result;
    std::size_t at = 0;
    const auto read = [&](char* buffer, std::size_t size) {
        const std::size_t count = bytes.copy(buffer, std::min(size, piece), at);
        at += count;
        return count;
    };
    TextSource source(read, {encoding, [&](const std::string& name) { result.code_page = name; },
                             [&](const std::string&) { result.damaged = true; }});
    result.text = source.read_all(1 << 20).value();
    return result;
}

std::string game_of(const std::string& name) { return "[White \"" + name + "\"]\n1. c3-d4 *\n"; }

}  // namespace

TEST_CASE("every usual encoding and line end reads as the same text") {
    for (const std::string& bytes : {"a\xC3\xA9\nz\n"s, "\xEF\xBB\xBF\x61\xC3\xA9\r\nz\r\n"s,
                                     "a\xE9\rz\r"s, "\xFF\xFE\x61\0\xE9\0\r\0\n\0z\0\n\0"s,
                                     "\xFE\xFF\0a\0\xE9\0\n\0z\0\n"s, "a\0\xE9\0\n\0z\0\n\0"s}) {
        CAPTURE(bytes);
        CHECK(decoded(bytes).text == "a\xC3\xA9\nz\n");
        CHECK(decoded(bytes, "", 1).text == "a\xC3\xA9\nz\n");
    }
}

TEST_CASE("a code page is found from one name, wherever it stands, and is named") {
    struct Case {
        std::string bytes, name, code_page;
    };
    std::string plain;
    while (plain.size() < 200'000) {
        plain += game_of("Smith");
    }
    for (const auto& [bytes, name, code_page] : std::vector<Case>{
             {"Jos\xe9", "José", "windows-1252"},
             {"Sj\xf6\x62\x65rg \x96 O\x92Neil", "Sjöberg – O’Neil", "windows-1252"},
             {"\xd1\xee\xea\xee\xeb\xee\xe2", "Соколов", "windows-1251"},
             {"\xf3\xcf\xcb\xcf\xcc\xcf\xd7", "Соколов", "KOI8-R"},
             {"\x91\xae\xaa\xae\xab\xae\xa2", "Соколов", "IBM866"},
             {"Ji\xf8\xed \x8a\x9d\x61stn\xfd", "Jiří Šťastný", "windows-1250"},
             {"José", "José", ""},
         }) {
        CAPTURE(name, code_page);
        for (const std::string& before : {""s, plain}) {
            const Decoded result = decoded(before + game_of(bytes), "", 1000);
            CHECK(result.text.substr(before.size()) == game_of(name));
            CHECK(result.code_page == code_page);
            CHECK_FALSE(result.damaged);
        }
    }
    CHECK(decoded(game_of("José") + std::string(50, '\0')).text.starts_with(game_of("José")));
}

TEST_CASE("files in UTF-8 and in a code page may be joined") {
    const std::string old = game_of("Andr\xe9 B\xf6hm");
    const std::string modern = game_of("José Соколов");
    CHECK(decoded(old + modern).text == game_of("André Böhm") + modern);
    CHECK(decoded(modern + old).text == modern + game_of("André Böhm"));
    CHECK(decoded(modern + old).code_page == "windows-1252");
}

TEST_CASE("a character may lie across two chunks") {
    std::string text = "x";
    while (text.size() < 300'000) {
        text += "Шашки ";
    }
    CHECK((decoded(text).text == text));
}

TEST_CASE("an encoding that is given is obeyed, and bytes that do not fit it are reported") {
    CHECK(decoded("Jos\xe9", "windows-1251").text == "Josй");
    const Decoded wrong = decoded("Jos\xe9 A\xd0", "utf-8");
    CHECK(wrong.text == "Jos\ufffd A\ufffd");
    CHECK(wrong.damaged);
    CHECK_THROWS_WITH(decoded("a", "klingon"), ContainsSubstring("'klingon' is not a known"));
}

TEST_CASE("a line reader answers each line before it asks for the next") {
    const std::vector<std::string> sent = {"uci\n", "name Jos\xe9\n", "isready\n"};
    std::size_t asked = 0;
    LineReader reader(TextSource(
        [&](char* buffer, std::size_t size) { return sent.at(asked++).copy(buffer, size); }));
    std::size_t answered = 0;
    for (const char* line : {"uci", "name José", "isready"}) {
        CHECK(reader.next() == line);
        CHECK(asked == ++answered);
    }
}

TEST_CASE("the beginning can be looked at, and is still read") {
    TextSource source = TextSource::from_text("W:W21:B1\r\n");
    CHECK(source.first_bytes(2) == "W:");
    CHECK(source.bytes_read() == 2);
    CHECK(source.peek() == "W:W21:B1\n");
    CHECK(source.read_all(100) == "W:W21:B1\n");
    CHECK_FALSE(TextSource::from_text("long").read_all(3));
}

TEST_CASE("folding drops case and accents in any alphabet") {
    CHECK(fold("MÜLLER Weiß Dvořák O’Neil") == "muller weiss dvorak o'neil");
    CHECK(fold("ЧЁРНЫЕ Ωμέγα") == fold("черные ωμεγα"));
    CHECK(fold("Mu\u0308ller") == "muller");
}
