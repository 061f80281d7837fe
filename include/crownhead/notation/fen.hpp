#pragma once

#include <string>
#include <string_view>

#include "crownhead/rules/variant.hpp"

namespace crownhead {

/// Reads PDN's FEN, `B:W21-32:B1-12`, as people type it; docs/analysis.md lists the forms. Throws
/// an Error that names the cause and the square.
Position parse_fen(const Variant& variant, std::string_view text);

/// What a FEN shows of the game that it comes from.
struct FenClues {
    bool has_letters = false;
    /// Of those given by number.
    Square highest_square = no_square;
    bool has_king_runs = false;
};

FenClues clues_in_fen(std::string_view text);

/// White's list first, every square spelled out, in order of square number. The counters follow,
/// as lidraughts writes them, only when one of them bears on the play.
std::string format_fen(const Variant& variant, const Position& position);

/// Whether a position has counters that bear on the play. Hub, DXP and CheckerBoard send only the
/// board and the turn, so the other end would know nothing of them.
bool needs_counters(const Variant& variant, const Position& position);

}  // namespace crownhead
