// A step of the build: writes a source file that defines `built_in_files` as a constant.

#include <fmt/format.h>

#include <cstdio>
#include <exception>

#include "crownhead/base/atomic_file.hpp"
#include "crownhead/endgame/slice.hpp"

int main(int argc, char** argv) try {
    if (argc != 2) {
        std::fputs("usage: embed_endgames OUTPUT.cpp\n", stderr);
        return 2;
    }
    const std::string_view files = crownhead::endgame::built_in_files();
    std::string source =
        "#include <string_view>\n"
        "namespace crownhead::endgame {\n"
        "std::string_view built_in_files() { return {\"";
    for (std::size_t i = 0; i < files.size(); ++i) {
        source += fmt::format("{}\\{:o}", i % 256 == 0 ? "\"\n\"" : "",
                              static_cast<unsigned char>(files[i]));
    }
    source += fmt::format("\", {}}}; }}\n}}\n", files.size());
    crownhead::write_file_atomically(argv[1], source);
    return 0;
} catch (const std::exception& error) {
    std::fputs(error.what(), stderr);
    return 1;
}
