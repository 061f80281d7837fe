#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "crownhead/rules/game.hpp"

namespace crownhead::test {

using Texts = std::vector<std::string>;

/// `variant` may have house rules, as in "english+flying-kings".
Game game_from(std::string_view fen, std::string_view variant = "english", int size = 0);
/// Each house rule alone and all together, on games that they change in different ways.
std::vector<Variant> house_variants(int size = 0);
std::string fen_of(const Game& game);
/// The legal moves as text, sorted as text.
Texts moves_of(const Game& game);
/// The same position for the other player: turned round, on a board of even size.
Position with_colours_swapped(const Variant& variant, const Position& position);

/// A file of the project, by its path from the root.
std::string project_path(const std::string& relative);

// Published figures and games, kept outside the project. Tag each test that reads them [shared].
bool has_shared_data();
std::string shared_path(const std::string& relative);
using Row = std::map<std::string, std::string>;
std::vector<Row> read_shared_table(const std::string& relative);

}  // namespace crownhead::test
