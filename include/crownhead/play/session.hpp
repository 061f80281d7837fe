#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>

#include "crownhead/base/random.hpp"
#include "crownhead/engine/engine.hpp"
#include "crownhead/notation/input.hpp"
#include "crownhead/play/casual_game.hpp"

namespace crownhead::play {

/// What a person chooses before a game.
struct Setup {
    /// The start, with any moves that were loaded.
    Game game{};
    /// By side, who played those moves, if they are those of a casual game.
    std::array<std::string, 2> earlier_names{};
    /// Nothing draws the colour afresh for each game.
    std::optional<Side> colour = Side::black;
    /// False for a second person.
    bool against_computer = true;
    Computer computer{};

    /// Reads red, black or random, or a unique beginning of one. Throws an Error for other text.
    void set_colour(std::string_view text);
    /// Throws an Error that explains a position from which no game can be played.
    void set_position(const Variant& variant, std::string_view fen);
    /// Takes a saved game's main line, and its players if it was a casual game. In any other game
    /// the person takes the side to move. On an Error nothing changes.
    void load(const PdnGame& saved);
    /// The same for game `number` of a PDN file.
    void load_file(const std::string& path, std::uint64_t number, const InputSettings& input);
    /// These choices, without any loaded moves.
    Setup rematch() const;
};

/// One person's games, one after another, with the engine that plays the computer's moves.
class Session {
public:
    /// A `seed` makes the colours drawn and the computer's moves repeatable; 0 draws a fresh one.
    explicit Session(std::uint64_t seed);

    const Setup& setup() const { return setup_; }
    CasualGame& game() { return casual_; }

    void start(Setup setup);

    // These change the opponent for the rest of the game, and in `setup`.
    void use_computer(bool on);
    /// As `Computer::set_level`.
    void set_level(std::string_view text);
    /// The level becomes the master.
    void set_skill(int skill);

    bool is_computers_turn() const;
    /// The move that the computer chooses on its turn. It is not played.
    Move computer_move();
    /// The full engine's choice for the side to move, while the game goes on.
    Move hint();

private:
    void seat_opponent();
    Move think(const Computer& computer);

    Random random_;
    Setup setup_;
    CasualGame casual_;
    Engine engine_;
    /// One for the whole game, so that a move taken back and played again gets the same reply.
    std::uint64_t engine_seed_ = 1;
};

/// The one of `choices` that begins with `answer`. Throws an Error unless there is exactly one.
std::string complete_choice(std::string_view answer, const std::vector<std::string>& choices);

}  // namespace crownhead::play
