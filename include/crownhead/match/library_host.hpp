#pragma once

#include <string>

namespace crownhead::match {

/// Loads a CheckerBoard engine library, and speaks the UCI-style protocol for it on standard input
/// and output until `quit` or the end of input. Throws an Error when it cannot be loaded.
void serve_library(const std::string& path);

}  // namespace crownhead::match
