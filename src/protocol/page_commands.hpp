#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "crownhead/rules/game.hpp"

namespace crownhead {

/// The one-line answer to a command of docs/page-protocol.md, or nothing for any other command.
/// Throws an Error for bad `arguments`.
std::optional<std::string> answer_page_command(std::string_view command, std::string_view arguments,
                                               const Game& game);

}  // namespace crownhead
