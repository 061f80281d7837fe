#pragma once

#include <unordered_map>

#include "crownhead/endgame/lookup.hpp"

namespace crownhead::endgame {

/// The ways from won positions to a goal, or to the end of the game if that comes first.
///
/// The graph has every defence, and at first only one move for the winner: one that joins the
/// graph, or else that has the nearest conversion. That bounds the length of the win. The winner's
/// other moves are then tried along the longest line, until none shortens it.
class WinGraph {
public:
    /// `may_grow` is asked before each position is added.
    WinGraph(const Lookup& lookup, std::function<bool(const BitBoard&)> is_goal,
             std::function<bool()> may_grow)
        : lookup_(lookup), is_goal_(std::move(is_goal)), may_grow_(std::move(may_grow)) {}

    /// The moves to the goal from a position that has `outcome` for the mover, a win or a loss. No
    /// defence lasts longer. Nothing when there are too many positions, or distances are missing.
    std::optional<std::vector<Successor>> longest_line(const BitBoard& board, Outcome outcome);
    /// Tries all the winner's moves against the best defence, and not only along the longest line,
    /// which makes that line's length exact. False when there are too many positions.
    bool make_exact(const BitBoard& board, Outcome outcome);

private:
    struct Node {
        BitBoard board;
        /// The winner can reach the goal in this many plies.
        int plies;
        bool is_won;
        bool has_all_moves;
        std::vector<std::uint32_t> next{};
    };

    std::optional<std::uint32_t> add(const BitBoard& board, bool is_won, int depth);
    std::optional<Successor> first_try(const BitBoard& board,
                                       const std::vector<Successor>& wins) const;
    bool add_moves(Node& node, const std::vector<Successor>& moves, int depth);
    bool add_other_wins(std::uint32_t at);
    std::uint32_t best_next(const Node& node) const;
    /// Follows the best moves to the end, and corrects the lengths on the way back. Returns
    /// whether any changed, or nothing if the moves along it could not all be tried.
    std::optional<bool> shorten_line(std::uint32_t root);
    /// The same for all the winner's moves.
    std::optional<bool> shorten_all(std::uint32_t root);
    bool correct_lengths(std::vector<std::uint32_t> visited);

    const Lookup& lookup_;
    std::function<bool(const BitBoard&)> is_goal_;
    std::function<bool()> may_grow_;
    std::vector<Node> nodes_;
    std::unordered_map<BitBoard, std::uint32_t, BoardHash> numbers_;
};

}  // namespace crownhead::endgame
