#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "crownhead/notation/pdn.hpp"

// What people write in words where PDN has tags: sides, results and positions. The words are those
// of the main languages of draughts, in any case and with or without accents.
namespace crownhead {

enum class Colour : std::uint8_t { white, black, red };

std::optional<Colour> colour_named(std::string_view word);
/// Red is whichever side is not named beside it, and by itself the first mover's Black.
constexpr Side side_of_red(bool black_named, bool white_named) {
    return black_named && !white_named ? Side::white : Side::black;
}
constexpr Side side_of_colour(Colour colour, Side red) {
    return colour == Colour::red ? red : (colour == Colour::white ? Side::white : Side::black);
}

/// `Drawn`, `Black wins` or `Resigns`.
struct Verdict {
    Outcome outcome;
    /// Whose outcome it is. Without one, the player who has the loss is the one to move.
    std::optional<Colour> colour;

    PdnResult result(Side red, Side to_move) const;
};

/// Nothing unless the whole of `text` is a verdict.
std::optional<Verdict> read_verdict(std::string_view text);

/// A position above a game's moves: a bare FEN, or `Black: 1, 2, K3; White: 30, 31`.
struct LooseSetup {
    std::size_t length = 0;
    /// Empty when it is a list of pieces with words that are not understood.
    std::string fen{};
    bool in_words = false;
};

/// The set-up that `text` starts with, if moves follow it.
std::optional<LooseSetup> scan_loose_setup(std::string_view text);

}  // namespace crownhead
