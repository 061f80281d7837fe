#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "crownhead/rules/position.hpp"
#include "crownhead/rules/variant.hpp"

namespace crownhead {

inline constexpr int max_game_plies = 20'000;

/// A result as one side sees it.
enum class Outcome : std::uint8_t { loss, draw, win };

constexpr Outcome opposite(Outcome outcome) {
    return static_cast<Outcome>(2 - static_cast<int>(outcome));
}

/// The winner of a game that has `outcome` for `side`; nothing in a draw.
constexpr std::optional<Side> winner_of(Outcome outcome, Side side) {
    if (outcome == Outcome::draw) {
        return std::nullopt;
    }
    return outcome == Outcome::win ? side : opponent(side);
}

/// The outcome for `side` of a game that `winner` won, or that was drawn if there is none.
constexpr Outcome outcome_of(std::optional<Side> winner, Side side) {
    if (!winner) {
        return Outcome::draw;
    }
    return *winner == side ? Outcome::win : Outcome::loss;
}

/// "loss", "draw" or "win".
const char* outcome_name(Outcome outcome);

struct GameResult {
    enum class Reason : std::uint8_t {
        no_pieces,
        no_moves,
        first_king,
        repetition,
        king_moves,    ///< Too long with no capture and no man moved forward.
        ending_count,  ///< One of the variant's counted endings ran out.
        one_piece_each,
    };

    /// Nothing in a draw.
    std::optional<Side> winner;
    Reason reason;

    Outcome outcome_for(Side side) const { return outcome_of(winner, side); }
    bool operator==(const GameResult&) const = default;
};

/// Why the game ended, in plain words: "White has no move".
std::string describe(const GameResult& result, const Variant& variant);

/// Throws an Error that names the square when `position` cannot arise in `variant`.
void check_position(const Variant& variant, const Position& position);

/// A game in any variant: a start, the moves played since, and the rules that follow from them.
/// The lists are cached, so one Game must not be used from two threads at once.
class Game {
public:
    Game() : Game(english_variant()) {}
    explicit Game(const Variant& variant);
    /// Throws as `check_position` does.
    Game(const Variant& variant, const Position& start);
    Game(const Game& other);
    Game(Game&& other) noexcept;
    Game& operator=(const Game& other);
    Game& operator=(Game&& other) noexcept;
    ~Game();

    const Variant& variant() const { return variant_; }
    const Position& start() const { return start_; }
    const std::vector<Move>& moves() const { return moves_; }
    int plies() const { return static_cast<int>(moves_.size()); }
    Side turn() const { return plies() % 2 == 0 ? start_.turn : opponent(start_.turn); }
    /// Includes the counters, so a game started from it differs only in knowing no repetitions.
    Position position() const;
    /// Identifies the position, whatever moves led to it. Not for storing in files.
    std::uint64_t key() const;
    /// Plies since the last capture or man's advance, or since the start whatever its counters say.
    int king_move_plies() const;

    /// Every legal move once: captures with the same effect are listed only by their first path.
    /// A drawn game still has moves, since a draw often has to be claimed. The list is valid until
    /// the game changes. Throws an Error when the captures pass the limits in capture_walk.hpp.
    const std::vector<Move>& legal_moves() const;
    /// As `legal_moves`, with every path of every capture.
    const std::vector<Move>& legal_paths() const;
    bool can_capture() const;
    /// Whether a capture is open and may not be declined.
    bool must_capture() const { return !variant_.rules.optional_captures && can_capture(); }

    /// Whether the game is over, and how. Nothing while it goes on.
    std::optional<GameResult> result() const;
    /// The result as the side to move sees it.
    std::optional<Outcome> outcome() const;
    /// Whether one side has won. That is so exactly when there is no legal move.
    bool is_won() const;

    /// Throws an Error, changing nothing, unless `move` is in `legal_paths` and the game is
    /// shorter than `max_game_plies`.
    void play(const Move& move);
    /// Takes back the last move. Throws an Error when there is none.
    void undo();

    /// A new game from this position, with the counts of the draw rules reset.
    Game with_fresh_counts() const;
    /// For players who go on where our rules draw: a drawn game with fresh counts, or else a copy.
    Game continued() const;

    /// The positions of the game in one board family's bits.
    class History;

private:
    void forget_lists();

    Variant variant_;
    Position start_;
    std::vector<Move> moves_;
    std::unique_ptr<History> history_;
    mutable std::vector<Move> paths_;
    mutable std::vector<Move> merged_;
    mutable bool paths_known_ = false;
    mutable bool merged_known_ = false;
};

}  // namespace crownhead
