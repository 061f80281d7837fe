#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "crownhead/match/player.hpp"

namespace crownhead::match {

struct Verdict {
    /// Nothing in a draw.
    std::optional<Side> winner;
    Ending ending = Ending::rules;
    std::string reason;
};

/// When to end a game that the rules have not. Moves are counted for each side, from the start of
/// the game, and scores are in hundredths of a man.
struct Adjudication {
    /// Both engines have seen one side ahead by at least `score`, for `moves` moves running.
    struct Win {
        int moves = 4;
        int score = 400;
        /// Otherwise the loser's scores are enough.
        bool two_sided = true;

        /// Reads `movecount=N`, `score=N` and `twosided=BOOL`. Throws an Error for anything else.
        static Win parse(const std::vector<std::string>& words);
    };

    /// From move `from_move` on, both have scored within `score` of level for `moves` moves
    /// running.
    struct Draw {
        int from_move = 40;
        int moves = 10;
        int score = 10;

        /// Reads `movenumber=N`, `movecount=N` and `score=N`.
        static Draw parse(const std::vector<std::string>& words);
    };

    std::optional<Win> win;
    std::optional<Draw> draw;
    std::optional<int> max_moves;
    /// The proven outcome for the side to move, if it is known. Called from many threads.
    std::function<std::optional<Outcome>(const Game&)> database;
    int database_pieces = 0;

    /// Sets `database` from a folder, "auto" or "built-in", and checks all its
    /// files. Throws an Error when it holds nothing for `variant`.
    void use_database(const Variant& variant, const std::string& source, int most_pieces,
                      const std::function<void(std::string_view)>& warn);

    /// Nothing while the game goes on. `replies` are the engines' answers, up to the last move.
    std::optional<Verdict> judge(const Game& game, std::span<const Reply> replies) const;
    std::string text() const;
};

}  // namespace crownhead::match
