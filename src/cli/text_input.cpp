#include "text_input.hpp"

#include <fmt/format.h>

#include <cstdio>

namespace crownhead::cli {
namespace {

/// A process runs one command, so all share the flag.
std::string& chosen_encoding() {
    static std::string name;
    return name;
}

}  // namespace

std::string file_name(const std::string& path) { return path == "-" ? "standard input" : path; }

void add_encoding_flag(Command& command) {
    command
        .option("--encoding", chosen_encoding(),
                "Of the files read, such as windows-1251; by default it is detected")
        .value_name("NAME")
        .check([](const std::string& name) { return Decoder(name); });
}

TextOptions text_options(const std::string& path) {
    const auto tell = [](const std::string& line) { std::fputs(line.c_str(), stderr); };
    const auto on_code_page = [=](const std::string& encoding) {
        tell(fmt::format("note: {}: read as {}; if its letters look wrong, give --encoding\n",
                         file_name(path), encoding));
    };
    const auto on_damage = [=](const std::string& encoding) {
        tell(fmt::format("warning: {}: bytes that are not {} became \ufffd; try --encoding\n",
                         file_name(path), encoding));
    };
    return {chosen_encoding(), on_code_page, on_damage};
}

TextSource open_text(const std::string& path) {
    return TextSource::from_file(path, text_options(path));
}

}  // namespace crownhead::cli
