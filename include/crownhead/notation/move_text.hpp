#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "crownhead/rules/game.hpp"

namespace crownhead {

/// A square by number or as `c3`, in any variant. Throws an Error that says what is wrong.
Square parse_square(const Variant& variant, std::string_view text);

/// `11-15`, or a capture by its full path: `9x18x27`, and `h6:f8:b4` in Russian.
std::string format_move(const Variant& variant, const Move& move);
std::string format_moves(const Variant& variant, std::span<const Move> moves,
                         std::string_view separator = " ");

/// The one legal move that `text` means; short forms such as `ed4` are read too. Otherwise throws
/// an Error that says why there is none, or names each path that it may mean.
Move parse_move(const Game& game, std::string_view text);

/// Plays a list of moves separated by spaces or commas; move numbers such as `1.` are passed over.
/// On an Error, which names the move's place in the list, the earlier moves stay played.
void play_moves(Game& game, std::string_view text);

}  // namespace crownhead
