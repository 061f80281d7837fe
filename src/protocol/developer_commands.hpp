#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "crownhead/engine/engine.hpp"

namespace crownhead {

/// The lines that answer `perft`, `eval`, `bench` or `help`, in Stockfish's layout, since people's
/// scripts read that. Nothing for another command. Throws an Error for bad arguments.
std::optional<std::string> answer_developer_command(std::string_view command,
                                                    std::string_view arguments,
                                                    const std::function<const Game&()>& game,
                                                    const Engine& engine);

}  // namespace crownhead
