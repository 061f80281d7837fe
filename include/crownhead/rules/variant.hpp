#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "crownhead/rules/board.hpp"
#include "crownhead/rules/position.hpp"
#include "crownhead/rules/rules.hpp"

namespace crownhead {

/// A game of the draughts family: its rules, its board and how it is written down.
struct Variant {
    std::string_view name;
    /// Other accepted names, separated by spaces.
    std::string_view aliases{};
    std::string_view title;
    /// Where the rules come from.
    std::string_view source;
    Rules rules;
    Board board;
    int start_rows = board.usual_start_rows();
    Side first_mover = Side::white;
    /// Squares are written `c3`, not by number.
    bool algebraic = false;
    /// `a1` is the first mover's near right corner, not White's near left.
    bool lettered_from_right = false;
    char capture_sign = 'x';
    /// The number in PDN's GameType tag; 0 for a variant that has none.
    int game_type = 0;
    /// Results are written `2-0`, not `1-0`.
    bool two_point_results = false;

    Position start_position() const;
    /// Whether anything differs from the variant of this name: its board, its start or its rules.
    bool is_custom() const;
    /// As `is_custom`, leaving the rules aside.
    bool has_custom_board() const;
    /// Turns a place on the board into the letter and digit of its name, from 0, and back.
    Coordinates lettered(Coordinates at) const;
    /// "c3", even in a variant that is written by numbers.
    std::string lettered_name(Square square) const;
    /// "22" or "c3", as this variant writes it.
    std::string square_name(Square square) const;

    bool operator==(const Variant&) const = default;
};

/// "c3".
std::string algebraic_name(Coordinates at);

/// Every variant on its usual board, English first.
std::span<const Variant> all_variants();
std::vector<std::string> variant_names();
const Variant& english_variant();
/// The record with this name or alias, in any letter case. Throws an Error for an unknown one.
const Variant& usual_variant(std::string_view name);

/// The variant with this name or alias, in any letter case. A `size` or `start_rows` of 0 means
/// the usual one, and `house_rules` is as for `with_house_rules`. Throws an Error for an unknown
/// name or an impossible board.
Variant make_variant(std::string_view name, int size = 0, int start_rows = 0,
                     std::string_view house_rules = {});
/// The variant that a stored file names by its `stored_name`. The Error for an unknown one names
/// `file`.
Variant variant_of_file(std::string_view name, std::string_view file);
/// The name, then each house rule after a plus sign: "english+flying-kings".
std::string stored_name(const Variant& variant);

}  // namespace crownhead
