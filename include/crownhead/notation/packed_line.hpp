#pragma once

#include <array>
#include <cstddef>
#include <string>
#include <string_view>

#include "crownhead/notation/pdn.hpp"
#include "crownhead/rules/bits.hpp"

// A game's main line as bytes that can be replayed without the rules, and so very quickly.
// docs/database.md has the layout, which is stored in files.
namespace crownhead {

/// A position in which bit N stands for square N.
struct PieceSets {
    /// By side.
    std::array<Bits128, 2> pieces{};
    Bits128 kings = 0;
    Side turn = Side::white;

    static PieceSets of(const Board& board, const Position& position);

    Bits128 occupied() const { return pieces[0] | pieces[1]; }
    bool operator==(const PieceSets&) const = default;
};

std::string pack_line(const PdnGame& game);

/// The length of the move that `bytes` begin with. Throws an Error if they hold none.
std::size_t packed_move_size(std::string_view bytes);
Move unpack_move(std::string_view bytes);

/// Steps through a packed line. Bytes that are none throw an Error.
class LineCursor {
public:
    LineCursor(const Board& board, std::string_view line) : board_(&board), rest_(line) {
        set_up();
    }

    const PieceSets& position() const { return position_; }
    /// The moves so far, not counting positions that were set up.
    int ply() const { return ply_; }
    bool ended() const { return rest_.empty(); }
    /// The bytes of the next move; none at the end, or before a position that is set up.
    std::string_view next_move() const {
        return ended() || rest_[0] == set_up_mark ? "" : rest_.substr(0, packed_move_size(rest_));
    }
    bool captures_next() const { return !ended() && is_flagged(rest_[0]); }

    void advance();

    static constexpr char set_up_mark = 0;
    static constexpr int flag = 128;
    static constexpr bool is_flagged(char byte) { return (byte & flag) != 0; }

private:
    void set_up();

    const Board* board_;
    std::string_view rest_;
    PieceSets position_;
    int ply_ = 0;
};

}  // namespace crownhead
