#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "crownhead/rules/position.hpp"

// A position as files hold it: a byte for the side to move, then half a byte for each square.
namespace crownhead {

std::size_t packed_size(const Board& board);
std::string pack_position(const Board& board, const Position& position);
/// `bytes` must hold `packed_size` or more. Any bytes give some position, if not a legal one.
Position unpack_position(const Board& board, std::string_view bytes);

}  // namespace crownhead
