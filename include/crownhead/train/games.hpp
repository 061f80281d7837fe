#pragma once

#include <cmath>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "crownhead/base/error.hpp"
#include "crownhead/rules/game.hpp"

// Self-play games as they are kept for fitting. docs/formats.md has the file format.
namespace crownhead::train {

struct TrainingPly {
    Position position;
    /// The mover's share of the game's point, as the search or a database expected it.
    double expected = 0.5;
    /// The lambda-return stops here, since what followed says no more of this position: it is
    /// proven, or a random move was played in it, or the game was broken off.
    bool ends_return = false;
};

struct TrainingGame {
    /// One for each ply, in order, and at least one.
    std::vector<TrainingPly> plies{};
    /// For the side to move after the last of them.
    Outcome outcome = Outcome::draw;
};

/// All that decides the games of a seed.
struct PlaySettings {
    std::uint32_t nodes = 0;
    /// The checksum of the weights that play; 0 for the hand-written evaluation.
    std::uint64_t weights = 0;
    std::uint8_t endgame_pieces = 0;
};

class OtherVariant : public Error {
public:
    using Error::Error;
};

std::string format_games(const Variant& variant, const std::vector<TrainingGame>& games,
                         const PlaySettings& settings);

struct GameFile {
    /// Nothing for a file that does not record them.
    std::optional<PlaySettings> settings{};
    /// For `replay_games`.
    std::string records;
};

/// Throws an Error that names the file when it is unsound, and OtherVariant when it is not of
/// `variant`.
GameFile read_game_file(const std::string& path, const Variant& variant);

/// The TD(lambda) target for each ply of a TrainingGame or the like: its own value, mixed with each
/// later one and at last with the result. Each step ahead counts `lambda` times the one before, so
/// 0 trusts the search alone and 1 the result alone.
template <class AnyGame>
std::vector<double> labels_of(const AnyGame& game, double lambda) {
    std::vector<double> labels(game.plies.size());
    double next = static_cast<int>(game.outcome) / 2.0;
    for (std::size_t i = labels.size(); i-- > 0;) {
        const auto& ply = game.plies[i];
        next = labels[i] = std::lerp(ply.expected, 1 - next, ply.ends_return ? 0 : lambda);
    }
    return labels;
}

}  // namespace crownhead::train
