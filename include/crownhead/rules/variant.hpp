#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "crownhead/rules/board.hpp"
#include "crownhead/rules/position.hpp"
#include "crownhead/rules/rules.hpp"

namespace crownhead {

/// These leave two empty rows in the middle, or three on an odd board.
constexpr int usual_start_rows(int size) { return (size - 2) / 2; }
constexpr int most_start_rows(int size) { return (size - 1) / 2; }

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
    int start_rows = usual_start_rows(board.size());
    Side first_mover = Side::white;
    /// Squares are written `c3`, not by number.
    bool algebraic = false;
    char capture_sign = 'x';
    /// The number in PDN's GameType tag; 0 for a variant that has none.
    int game_type = 0;
    /// Results are written `2-0`, not `1-0`.
    bool two_point_results = false;

    Position start_position() const;
    /// Whether the board size or the starting rows differ from the variant's own.
    bool is_custom() const;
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

/// The variant with this name or alias, in any letter case. A `size` or `start_rows` of 0 means
/// the usual one. Throws an Error for an unknown name or an impossible board.
Variant make_variant(std::string_view name, int size = 0, int start_rows = 0);
/// The variant that a stored file names. The Error for an unknown one names `file`.
const Variant& variant_of_file(std::string_view name, std::string_view file);

}  // namespace crownhead
