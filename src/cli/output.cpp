#include "output.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <string>

#include "crownhead/base/error.hpp"

namespace crownhead::cli {

void print(std::string_view text) {
    if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() ||
        std::fflush(stdout) != 0) {
        throw Error(fmt::format("cannot write the output: {}", std::strerror(errno)));
    }
}

void print_line(std::string_view line) { print(std::string(line) + '\n'); }

void print_error(std::string_view message) {
    std::fputs(fmt::format("error: {}\n", message).c_str(), stderr);
}

void print_warning(std::string_view message) {
    std::fputs(fmt::format("warning: {}\n", message).c_str(), stderr);
}

bool is_terminal(std::FILE* stream) { return isatty(fileno(stream)) != 0; }

}  // namespace crownhead::cli
