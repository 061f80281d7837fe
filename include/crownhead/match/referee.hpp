#pragma once

#include <array>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "crownhead/match/player.hpp"

namespace crownhead::match {

/// When to end a game that the rules have not. Moves are counted for each side, from the start of
/// the game, and scores are in hundredths of a man.
struct Adjudication {
    /// Both engines have seen one side ahead by at least `score`, for `moves` moves running.
    struct Win {
        int moves = 4;
        int score = 400;
        /// Otherwise the loser's word is enough.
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

    std::string text() const;
};

struct Seat {
    const EngineSpec* spec = nullptr;
    /// Null until the engine is running.
    std::unique_ptr<Player> player{};
};

struct Verdict {
    /// Nothing in a draw.
    std::optional<Side> winner;
    Ending ending = Ending::rules;
    std::string reason;

    Outcome outcome_for(Side side) const {
        return !winner ? Outcome::draw : *winner == side ? Outcome::win : Outcome::loss;
    }
};

/// The verdict on the engine that has `side` and committed `fault`.
Verdict forfeit(const Seat& seat, Side side, const Fault& fault);

struct PlayedGame {
    /// The opening's moves come first.
    Game game;
    /// One for each move after the opening.
    std::vector<Reply> replies{};
    /// By side.
    std::array<TimeUsed, 2> time{};
    Verdict verdict{};
};

/// Referees `opening` to its end. `seats` is by side, and both players are ready. A player that
/// may no longer be trusted is removed from its seat.
PlayedGame play_game(Game opening, std::array<Seat, 2>& seats, const Adjudication& adjudication);

}  // namespace crownhead::match
