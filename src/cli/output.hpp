#pragma once

#include <cstdio>
#include <string_view>

namespace crownhead::cli {

/// Writes a result to standard output and flushes it. Throws an Error when it cannot, as on a full
/// disk or a closed pipe.
void print(std::string_view text);
void print_line(std::string_view line);
/// Writes "error: ..." to standard error.
void print_error(std::string_view message);
/// Writes "warning: ..." to standard error.
void print_warning(std::string_view message);

bool is_terminal(std::FILE* stream);

}  // namespace crownhead::cli
