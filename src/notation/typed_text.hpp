#pragma once

#include <string>
#include <string_view>

namespace crownhead {

/// Undoes what word processors and web pages do to a position or a move: curly quotes, long dashes,
/// the multiplication sign, hard spaces and byte-order marks become their plain ASCII.
std::string plain_punctuation(std::string_view text);

}  // namespace crownhead
