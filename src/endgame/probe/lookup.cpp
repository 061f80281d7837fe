#include "crownhead/endgame/lookup.hpp"

#include <algorithm>
#include <cassert>

namespace crownhead::endgame {

std::optional<Outcome> Lookup::outcome(const BitBoard& board) const {
    if (const auto result = generator_.final_outcome(board)) {
        return result;
    }
    if (board.theirs != 0 && !generator_.must_capture(board)) {
        return database_.quiet_outcome(board, patience_);
    }
    const std::vector<Successor> list = generator_.successors(board);
    Outcome best = Outcome::loss;
    bool complete = !list.empty();
    for (const Successor& next : list) {
        const auto reply = outcome(next.board);
        if (reply == Outcome::loss) {
            return Outcome::win;
        }
        complete = complete && reply;
        best = reply == Outcome::draw ? Outcome::draw : best;
    }
    return complete ? std::optional(best) : std::nullopt;
}

std::optional<int> Lookup::distance_by(const Successor& next, Outcome outcome, int cap) const {
    if (next.converts || generator_.final_outcome(next.board)) {
        return 1;
    }
    const auto rest =
        outcome == Outcome::win ? loss_distance(next.board, cap - 1) : win_distance(next.board);
    return rest ? std::optional(*rest + 1) : std::nullopt;
}

std::optional<int> Lookup::distance(const BitBoard& board, Outcome outcome) const {
    assert(outcome != Outcome::draw);
    if (generator_.final_outcome(board)) {
        return 0;
    }
    return outcome == Outcome::win ? win_distance(board)
                                   : loss_distance(board, std::numeric_limits<int>::max());
}

std::optional<int> Lookup::win_distance(const BitBoard& board) const {
    bool complete = true;
    for (const Successor& next : generator_.successors(board)) {
        if (next.converts) {
            const auto reply = outcome(next.board);
            if (reply == Outcome::loss) {
                return 1;
            }
            complete = complete && reply;
        }
    }
    return complete ? database_.stored_distance(board, patience_) : std::nullopt;
}

std::optional<int> Lookup::loss_distance(const BitBoard& board, int cap) const {
    int longest = 0;
    for (const Successor& next : generator_.successors(board)) {
        const auto distance = distance_by(next, Outcome::loss);
        if (!distance || *distance > cap) {
            return distance;
        }
        longest = std::max(longest, *distance);
    }
    return longest;
}

std::optional<int> Lookup::longest_if_safe_after(const BitBoard& board) const {
    const DrawRules& draws = database_.variant().rules.draws;
    if (draws.has_endings()) {
        return std::nullopt;
    }
    const auto material_of = [&](Bits64 pieces) {
        return Material{count_bits(pieces & ~board.kings), count_bits(pieces & board.kings)};
    };
    const auto longest = database_.longest_wins(material_of(board.mine), material_of(board.theirs));
    return longest && longest->after_conversion <= 2 * draws.king_moves
               ? std::optional(longest->here)
               : std::nullopt;
}

void Lookup::keep_wins(std::vector<Successor>& moves) const {
    std::erase_if(moves,
                  [&](const Successor& next) { return outcome(next.board) != Outcome::loss; });
}

std::optional<Successor> Lookup::nearest_win(const BitBoard& board,
                                             const std::vector<Successor>& wins) const {
    const auto ending = std::find_if(wins.begin(), wins.end(), [&](const Successor& next) {
        return generator_.final_outcome(next.board).has_value();
    });
    if (ending != wins.end()) {
        return *ending;
    }
    const auto nearest = distance(board, Outcome::win);
    // The first cap is the cheap one, and is met unless that move is not among the wins.
    for (int cap = nearest.value_or(0); nearest && cap <= longest_stored_distance; cap += 2) {
        for (const Successor& next : wins) {
            if (const auto plies = distance_by(next, Outcome::win, cap); plies && *plies <= cap) {
                return next;
            }
        }
    }
    return std::nullopt;
}

bool is_within_reach(const Database& database, const Position& position) {
    // Following captures from a crowded board could take long, and would seldom get there.
    constexpr int most_captures = 4;
    return database.pieces() > 0 && position.piece_count() <= database.pieces() + most_captures;
}

}  // namespace crownhead::endgame
