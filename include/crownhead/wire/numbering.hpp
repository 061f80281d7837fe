#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

#include "crownhead/rules/game.hpp"

// What Hub and DXP have in common: a letter a square, and a capture named by its ends and victims.
namespace crownhead {

/// Both protocols define only 10x10. On 8x8, pydraughts numbers the squares in its own ways, and
/// its versions send the same lines while expecting different answers.
enum class Numbering : std::uint8_t { standard, pydraughts_06, pydraughts_05 };

/// In the order of the enumeration.
inline constexpr std::array<std::string_view, 3> numbering_names = {"standard", "pydraughts-0.6",
                                                                    "pydraughts-0.5"};

/// Throws an Error for an unknown name.
Numbering parse_numbering(std::string_view name);

/// The board turned half a circle with the colours swapped, and the same side to move.
Position turned_position(const Position& position, int square_count);

/// A move without its landing squares, in the numbers that are sent.
struct SentMove {
    Square from = no_square;
    Square to = no_square;
    SquareList captured{};

    /// Hub's spelling: `32-28`, or from, to and each victim, `28x19x23`.
    std::string text() const;
    bool operator==(const SentMove&) const = default;
};

/// Translates one variant's squares to and from a host's numbering.
class SquareMap {
public:
    explicit SquareMap(const Variant& variant, Numbering numbering = Numbering::standard);

    /// Whether positions are sent turned half a circle, with the colours swapped.
    bool turns_board() const { return turns_board_; }

    /// A letter a square. `alphabet` holds one for each Piece, in the order of that enumeration.
    std::string write_squares(const Position& position, std::string_view alphabet) const;
    /// Throws an Error for a wrong length or an unknown letter.
    Position read_squares(std::string_view letters, std::string_view alphabet, Side turn) const;

    SentMove write_move(const Move& move) const;
    /// The legal move with this effect. With `victims_optional`, a capture may be named by its
    /// ends alone if no other has them. Otherwise throws an Error that says why.
    Move read_move(const Game& game, const SentMove& effect, bool victims_optional = false) const;

private:
    enum class Moves : std::uint8_t { unchanged, turned, rows_reversed };

    Square sent_number(Square square) const;

    int square_count_;
    bool turns_board_ = false;
    Moves moves_ = Moves::unchanged;
};

}  // namespace crownhead
