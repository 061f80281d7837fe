#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "crownhead/rules/game.hpp"

namespace crownhead {

/// The one-line answer to a word that the browser page needs (docs/page-protocol.md), or nothing
/// for any other word. Throws an Error for bad `arguments`.
std::optional<std::string> answer_page_command(std::string_view word, std::string_view arguments,
                                               const Game& game);

}  // namespace crownhead
