#pragma once

#include <vector>

#include "crownhead/base/random.hpp"
#include "crownhead/engine/settings.hpp"
#include "crownhead/search/search.hpp"

// Play below full strength. In giveaway the levels below `master` count material against
// themselves.
namespace crownhead {

/// Chooses among `moves`, which are legal in `game` and at least one.
Report choose_by_level(const EngineSettings& settings, const Game& game, std::vector<Move> moves,
                       Random random, Control& control);

/// `master` below its full skill. It errs as people do: it looks less far ahead, and misjudges
/// quiet positions by a fraction of a man. `search` is cleared, so it should have a small table.
Report choose_by_skill(const EngineSettings& settings, Search& search,
                       const endgame::Database& endgames, const Game& game,
                       const std::vector<Move>& moves, Random random, Control& control);

/// The score that `medium` gives a legal move, before its noise.
double medium_move_score(const Game& game, const Move& move);
/// The score that `hard` gives the board for `side`.
double hard_board_score(const Game& game, Side side);
/// The score that `hard` gives a legal move, before its noise.
double hard_move_score(const Game& game, const Move& move);

/// What one piece on one square is worth to `club` or `expert`, in hundredths of a man.
double piece_value(Level level, const Variant& variant, Piece piece, Square square);

/// Plain alpha-beta to `depth` plies with `piece_value`. The earlier of equal moves is preferred.
Report search_fixed_depth(Level level, int depth, int lines, const Game& game,
                          const std::vector<Move>& moves, Control& control);

}  // namespace crownhead
