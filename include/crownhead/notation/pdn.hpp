#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "crownhead/rules/game.hpp"

// A game as PDN holds it, and the writer. pdn_reader.hpp reads one.
namespace crownhead {

struct PdnTag {
    std::string name;
    std::string value;

    bool operator==(const PdnTag&) const = default;
};

struct PdnStep;

/// The main line or a variation.
struct PdnLine {
    /// Stands before the first move.
    std::string comment;
    std::vector<PdnStep> steps;
    /// Stands after a variation's closing bracket.
    std::string comment_after;

    bool operator==(const PdnLine& other) const;
};

/// A move with its annotations or, rarely, a new position set up in mid-game.
struct PdnStep {
    Move move{};
    /// When there is one, `move` is empty.
    std::optional<Position> setup{};
    /// Such as "!" or "?!".
    std::string mark{};
    /// Numeric annotation glyphs: 7 for `$7`.
    std::vector<int> nags{};
    std::string comment{};
    /// Lines that start with another move in place of this one.
    std::vector<PdnLine> variations{};

    /// Plays the move, or starts `game` afresh from the set-up.
    void apply_to(Game& game) const;
    bool operator==(const PdnStep&) const = default;
};

enum class PdnResult : std::uint8_t { unknown, white_wins, black_wins, draw, both_lose };

constexpr PdnResult win_for(Side side) {
    return side == Side::white ? PdnResult::white_wins : PdnResult::black_wins;
}

/// `1-0` or `2-0` as `variant` writes it. The first number is the first mover's: Black's in
/// English.
std::string format_result(const Variant& variant, PdnResult result);
/// Reads either style, also as `1:0` or `1/2`. Any other text is `unknown`.
PdnResult parse_result(const Variant& variant, std::string_view text);

/// To save a game:
///
///     PdnGame pdn(game);
///     pdn.set_tag("Event", "Club night");
///     pdn.main_line.steps[ply].comment = "forced";
///     const std::string text = format_pdn(pdn);
struct PdnGame {
    PdnGame() = default;
    /// Takes the moves, and the result if the rules have ended the game.
    explicit PdnGame(const Game& game);

    Variant variant = english_variant();
    Position start = variant.start_position();
    /// Every tag but those that follow from the other members: Result, GameType, Variant, StartRows
    /// and FEN.
    std::vector<PdnTag> tags;
    /// The Result tag. It is text because some tournaments have scores of their own, such as `4-6`.
    std::string result = "*";
    PdnLine main_line;
    /// A game from a set-up position may take up the numbering of the game that it comes from.
    int first_move_number = 1;
    /// The side that the game's source calls Red, or would.
    Side red = Side::black;

    /// Empty when there is no such tag. Names ignore letter case.
    std::string_view tag(std::string_view name) const;
    void set_tag(std::string_view name, std::string_view value);
    /// From the usual tags, or from those of Italian programs.
    std::string_view player(Side side) const;
    std::string_view event() const;
    /// "Tinsley - Rex, Ohio 1946", with the first mover first and without what is unknown.
    std::string title() const;
    /// For a game that ended off the board, as by resignation. Nothing means a draw.
    void set_winner(std::optional<Side> winner);
    PdnResult outcome() const { return parse_result(variant, result); }

    /// The number of moves in the main line.
    int plies() const;
    /// The main line up to and including move number `ply`, or all of it.
    Game replay(std::optional<int> ply = std::nullopt) const;

    using StepVisitor = std::function<void(const Game& before, const PdnStep&, bool in_main_line)>;
    /// Visits each move of the first `plies`, in the variations too. A line ends at a position that
    /// is set up in mid-game.
    void for_each_move(int plies, const StepVisitor& visit) const;

    bool operator==(const PdnGame&) const = default;
};

/// Strict PDN 3.0 with a blank line at the end, so that games can be joined. Any text is safe in a
/// tag or a comment. Throws an Error for an illegal move.
std::string format_pdn(const PdnGame& game);

}  // namespace crownhead
