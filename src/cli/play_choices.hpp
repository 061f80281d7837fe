#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "crownhead/base/text_source.hpp"
#include "play_game.hpp"
#include "play_scores.hpp"

namespace crownhead::cli {

/// What is settled before a game. The defaults are the page's.
struct Choices {
    Game start;
    /// Nothing for a colour drawn afresh for each game.
    std::optional<Side> colour = Side::black;
    bool computer = true;
    Level level = Level::medium;
    /// For `club`, `expert` and `master`; 0 for the level's usual.
    int depth = 0;
    /// For `master`.
    std::optional<double> seconds;
    int skill = max_skill;

    /// The level by its name, with its depth or the master's seconds after it if wanted. Throws an
    /// Error, changing nothing, for any other text.
    void set_level(std::string_view text);
    Limits limits() const;
};

inline constexpr double max_thinking_seconds = 3600;

/// Nothing for "random". Throws an Error for what is no colour.
std::optional<Side> parse_colour(std::string_view text);
/// Throws an Error that explains a set-up from which no game can be played.
Game playable_game(const Variant& variant, std::string_view fen);

/// The person at the keyboard.
class Keyboard {
public:
    /// The trimmed answer, or nothing at the end of input.
    std::optional<std::string> ask(std::string_view prompt);

private:
    LineReader lines_{TextSource::from_file("-")};
};

/// Asks for each choice, with those of `choices` as the defaults. Nothing if the person leaves.
std::optional<Choices> ask_choices(Keyboard& keyboard, Choices choices, const BestScores& scores);

}  // namespace crownhead::cli
