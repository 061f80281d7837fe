#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "crownhead/engine/engine.hpp"
#include "crownhead/wire/dxp.hpp"

namespace crownhead {

/// The games that an initiator asks for.
struct DxpProposal {
    /// Ours in the first game; the sides swap after each.
    Side side = Side::white;
    double minutes = 1;
    /// The game ends after this many moves each; 0 for no limit.
    int moves = 0;
    /// Nothing for the normal start.
    std::optional<Position> start{};
};

struct DxpSettings {
    /// DXP cannot name the variant, so both ends have to be told.
    Variant variant = make_variant("international");
    Numbering numbering = Numbering::standard;
    /// Nothing to follow the other side's proposals.
    std::optional<DxpProposal> proposal{};
    /// Stop after this many games; 0 for no limit.
    int games = 0;
    /// Otherwise a game that the rules call drawn goes on until the other side ends it.
    bool claims_draws = true;
    /// Depth, nodes and move time, on top of the game's clock.
    Limits limits{};
    EngineSettings engine{};
};

struct DxpGame {
    Game game;
    Side our_side = Side::white;
    std::string opponent{};
    /// For each player; 0 for no clock.
    double minutes = 0;
    int move_limit = 0;
    /// Ours. Nothing when the game was cut short, as by a claim that the board does not bear out.
    std::optional<Outcome> outcome{};
    /// Why it ended, in plain words.
    std::string ending{};
};

struct DxpListener {
    /// Chat, refusals and the like, for a person to read.
    std::function<void(std::string_view)> on_note;
    /// Called once for every game that was started, however it ended.
    std::function<void(const DxpGame&)> on_game;
    /// Asked several times a second; true ends the game and the connection.
    std::function<bool()> should_stop;
};

/// Plays DamExchange games in either role, one connection at a time.
class DxpPlayer {
public:
    DxpPlayer(DxpSettings settings, DxpListener listener);

    /// Plays until either side has had enough. False, after a note that says why, when the
    /// connection ended through a fault of the other side.
    bool play(Connection connection);
    /// Plays one caller after another, until finished or told to stop. A caller that keeps this
    /// side waiting gives way to the next. Returns as `play` did for the last.
    bool serve(PortListener listener);
    /// Whether the games asked for have all been played.
    bool is_finished() const { return settings_.games != 0 && games_played_ >= settings_.games; }

private:
    class Session;

    DxpSettings settings_;
    DxpListener listener_;
    Engine engine_;
    int games_played_ = 0;
};

}  // namespace crownhead
