#pragma once

#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "crownhead/play/players.hpp"

// The rules of a casual game, for the terminal and the page alike. See docs/playing.md.
namespace crownhead::play {

inline constexpr int points_per_capture = 60;
inline constexpr int points_for_win = 400;
/// Far more than any game can earn.
inline constexpr int max_points = 1'000'000;

struct Ending {
    /// Nothing in a draw.
    std::optional<Side> winner;
    /// Such as "White resigned".
    std::string reason;
};

struct Captures {
    int men = 0;
    int kings = 0;
};

/// A game in which moves may be taken back, the opponent may change, and points are earned.
struct CasualGame {
    Game game;
    Players players{};
    std::optional<Side> resigned{};
    /// The `Players::kind` of everyone who has moved against the person. Undo forgets none.
    std::set<std::string> faced{};
    /// By ply, the name of who made the move. It is empty, or missing, where that is not known.
    std::vector<std::string> movers{};
    /// The moves of a chosen opening, which cannot be taken back.
    int opening_plies = 0;
    /// It was taken up from the analysis board.
    bool practice = false;
    /// The moves that can be played again, the next one last.
    std::vector<Move> undone{};

    /// Nothing while the game goes on. A result by the rules outranks a resignation.
    std::optional<Ending> ending() const;
    /// What `side` has taken, each piece as it was when it was taken.
    Captures captures(Side side) const;
    /// They follow from the moves alone, so taking a move back takes its points back.
    int points(Side side) const;
    /// Who made the side's moves, or else who is to make them.
    std::string name(Side side) const;
    /// Whether one person has played one level, at full strength, from the starting position.
    bool counts_for_best() const;
    /// Whether the game has ended, counts, and has earned the person more points than `best`.
    bool beats(int best) const;
    PdnGame pdn(std::string_view date) const;

    Side side_to_move_at(int ply) const;
    /// Undo and redo stop where a person is to move, or at every ply if only computers play.
    bool is_undo_stop(int ply) const;

    void play(const Move& move);
    /// Against the computer the person resigns, and otherwise the side to move.
    void resign();
    /// Takes back a resignation, or else the moves since the last stop. This and `redo` throw an
    /// Error when there is nothing to do.
    void undo();
    void redo();
};

/// Why no casual game can start from this position, or nothing if one can.
std::optional<std::string> why_unplayable(const Game& game);

}  // namespace crownhead::play
