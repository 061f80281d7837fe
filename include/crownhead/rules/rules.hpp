#pragma once

#include <array>
#include <cstdint>

// How a game is played, as plain data. Code asks about a rule, never about a variant's name.
namespace crownhead {

/// Which captures may be chosen when there are several.
enum class CaptureChoice : std::uint8_t {
    free,
    king_first,              ///< A capture by a king comes before one by a man.
    most_pieces,             ///< The most pieces.
    most_pieces_then_kings,  ///< The most pieces, then the most kings.
    italian,         ///< The most pieces, then by a king, the most kings, the earliest king.
    greatest_value,  ///< A king is worth just under two men; at equal value a king captures.
};

/// When the victims of a capture leave the board.
enum class Removal : std::uint8_t {
    after_the_move,  ///< Until then they block, and cannot be jumped twice.
    at_once,
    at_once_without_turning_back,  ///< No jump may reverse the one before it.
};

enum class Goal : std::uint8_t {
    last_move,   ///< A player with no move loses.
    giveaway,    ///< A player with no move wins.
    first_king,  ///< The first king wins; a player with no move still loses.
};

/// An ending that is drawn after a count. Both sides have a king in every one of them.
struct EndingRule {
    enum class Kind : std::uint8_t {
        none,
        /// `fewest` to `most` pieces against a lone king. This count alone runs on through a
        /// capture.
        against_lone_king,
        /// `fewest` to `most` pieces against a lone king, while it stands on the long diagonal.
        against_king_on_long_diagonal,
        /// `fewest` to `most` kings against a lone king; men are not counted.
        kings_against_lone_king,
        /// `fewest` to `most` kings and no men against a lone king.
        only_kings_against_lone_king,
        /// The same, counted from when one of those kings reaches the long diagonal.
        kings_holding_long_diagonal,
        /// `fewest` to `most` pieces on the whole board; crowning restarts the count too.
        few_pieces,
    };

    Kind kind = Kind::none;
    std::uint8_t fewest = 0;
    std::uint8_t most = 0;
    /// Moves by each side.
    std::uint8_t moves = 0;
    /// Only the lone king's moves count, so its last one ends the game.
    bool counts_lone_king_moves = false;

    constexpr bool outlasts_captures() const { return kind == Kind::against_lone_king; }
    /// Whether it starts and stops only with a capture or a crowning, wherever the kings go.
    constexpr bool goes_by_material() const {
        return kind != Kind::against_king_on_long_diagonal &&
               kind != Kind::kings_holding_long_diagonal;
    }
    bool operator==(const EndingRule&) const = default;
};

inline constexpr int max_ending_rules = 6;

struct DrawRules {
    /// The same position for the third time is a draw.
    bool repetition = true;
    /// One piece each is a draw, unless the mover can take the other at once.
    bool one_piece_each = false;
    /// Moves by each side with no capture and no man moved forward.
    int king_moves = 40;
    /// The ones in use come first.
    std::array<EndingRule, max_ending_rules> endings{};

    constexpr bool has_endings() const { return endings[0].kind != EndingRule::Kind::none; }
    bool operator==(const DrawRules&) const = default;
};

/// The defaults are English checkers. The Board says whether pieces move diagonally.
struct Rules {
    bool men_capture_backward = false;
    bool men_capture_kings = true;
    bool flying_kings = false;
    /// Captures also run along ranks and files.
    bool straight_captures = false;
    /// A man that reaches the last row in mid-capture goes on as a king. Otherwise it goes on as a
    /// man if it can, and is crowned only where it stops.
    bool crowns_in_mid_capture = false;
    /// A king whose last victim is a king stops right behind it.
    bool king_stops_behind_king = false;
    /// A flying king lands right behind every victim.
    bool king_lands_behind_victim = false;
    /// A king that jumps straight on has a path for each square between its victims, and not just
    /// for the first. The moves are the same, but perft counts paths.
    bool every_landing_is_a_path = false;
    /// A plain move may be played instead of a capture. A capture that is begun still goes on.
    bool optional_captures = false;
    Removal removal = Removal::after_the_move;
    /// Plain moves that one king may make in a row while its side has a man; 0 for any number.
    int king_run_limit = 0;
    CaptureChoice capture_choice = CaptureChoice::free;
    Goal goal = Goal::last_move;
    DrawRules draws{};

    bool operator==(const Rules&) const = default;
};

}  // namespace crownhead
