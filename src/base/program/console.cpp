#include "crownhead/base/program/console.hpp"

#include <fmt/format.h>
#include <unistd.h>

#ifdef _WIN32
#include <windows.h>
#else
#include <sys/ioctl.h>
#endif

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <string>

#include "crownhead/base/error.hpp"

namespace crownhead {
namespace {

/// 0 when no status line is showing.
std::atomic<std::size_t> status_width = 0;

std::size_t terminal_columns() {
#ifndef _WIN32
    winsize size{};
    if (ioctl(fileno(stderr), TIOCGWINSZ, &size) == 0 && size.ws_col > 0) {
        return size.ws_col;
    }
#endif
    return 80;
}

void write_to_standard_error(const std::string& text) {
    std::fputs(text.c_str(), stderr);
    std::fflush(stderr);
}

}  // namespace

void print(std::string_view text) {
    if (status_width != 0 && is_terminal(stdout)) {
        clear_status();
    }
    if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() ||
        std::fflush(stdout) != 0) {
        throw Error(fmt::format("cannot write the output: {}", std::strerror(errno)));
    }
}

void print_line(std::string_view line) { print(std::string(line) + '\n'); }

void print_note(std::string_view line) {
    clear_status();
    write_to_standard_error(std::string(line) + '\n');
}

void print_warning(std::string_view message) { print_note(fmt::format("warning: {}", message)); }

void print_error(std::string_view message) { print_note(fmt::format("error: {}", message)); }

void show_status(std::string_view line) {
    // Spaces cover the last line's tail. A line that wrapped could not be drawn over.
    std::string padded(line);
    padded.resize(std::min(std::max(line.size(), status_width.load()), terminal_columns() - 1),
                  ' ');
    status_width = padded.size();
    write_to_standard_error('\r' + padded);
}

void clear_status() {
    if (const std::size_t width = status_width.exchange(0); width != 0) {
        write_to_standard_error('\r' + std::string(width, ' ') + '\r');
    }
}

bool is_terminal(std::FILE* stream) { return isatty(fileno(stream)) != 0; }

bool terminal_has_colours() {
    const auto variable = [](const char* name) -> std::string_view {
        const char* value = std::getenv(name);
        return value == nullptr ? "" : value;
    };
    const bool wanted =
        is_terminal(stdout) && variable("NO_COLOR").empty() && variable("TERM") != "dumb";
#ifdef _WIN32
    const HANDLE console = GetStdHandle(STD_OUTPUT_HANDLE);
    DWORD mode = 0;
    return wanted && GetConsoleMode(console, &mode) != 0 &&
           SetConsoleMode(console, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING) != 0;
#else
    return wanted;
#endif
}

}  // namespace crownhead
