#pragma once

#include <string>

#include "command.hpp"
#include "crownhead/base/text_source.hpp"

// Opening a user's text file, the same way in every command.
namespace crownhead::cli {

/// A path as messages give it.
std::string file_name(const std::string& path);

/// Adds `--encoding`, which the two functions below obey.
void add_encoding_flag(Command& command);
/// They tell standard error which code page `path` is read in, and when its bytes do not fit.
TextOptions text_options(const std::string& path);
/// "-" is standard input. Throws an Error when the file cannot be read.
TextSource open_text(const std::string& path);

}  // namespace crownhead::cli
