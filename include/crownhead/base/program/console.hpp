#pragma once

#include <cstdio>
#include <string>
#include <string_view>
#include <utility>

// Results go to standard output and messages to standard error. Each function first wipes the
// status line if it would be in the way.
namespace crownhead {

/// Writes a result to standard output and flushes it. Throws an Error when it cannot, as on a full
/// disk or a closed pipe.
void print(std::string_view text);
void print_line(std::string_view line);

/// Writes a line to standard error. A failure is ignored, since a terminal that has gone must not
/// end a long job.
void print_note(std::string_view line);
/// The same, after "warning: ".
void print_warning(std::string_view message);
/// The same, after "error: ".
void print_error(std::string_view message);

/// Draws `line` over the last one on standard error, which must be a terminal.
void show_status(std::string_view line);
void clear_status();

bool is_terminal(std::FILE* stream);
/// Whether standard output is a terminal that shows colours, and NO_COLOR does not forbid them.
bool terminal_has_colours();

/// Gathers whole pieces for standard output, since a system call for each game would be slow.
class PrintBuffer {
public:
    void add(std::string_view piece) {
        text_ += piece;
        if (to_terminal_ || text_.size() >= 1 << 16) {
            flush();
        }
    }
    void flush() { print(std::exchange(text_, {})); }

private:
    std::string text_;
    bool to_terminal_ = is_terminal(stdout);
};

}  // namespace crownhead
