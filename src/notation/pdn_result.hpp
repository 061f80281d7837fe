#pragma once

#include <optional>

#include "pdn_splitter.hpp"
#include "pdn_words.hpp"

namespace crownhead {

/// The words that close a game's moves, if they give its result. Unless they are a comment they
/// are taken out of the game.
std::optional<Verdict> take_verdict(RawGame& raw);

/// Sets the result of `record`: by a board on which the game is won, else by the verdict, else by
/// the Result tag, else by the score after the moves. Each contradiction gets a warning.
void read_result(const RawGame& raw, const std::optional<Verdict>& verdict,
                 const std::optional<GameResult>& on_board, PdnRecord& record);

}  // namespace crownhead
