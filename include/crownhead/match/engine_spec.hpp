#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "crownhead/match/clock.hpp"
#include "crownhead/wire/numbering.hpp"
#include "crownhead/wire/socket.hpp"

namespace crownhead::match {

enum class Protocol : std::uint8_t { uci, hub, dxp, checkerboard };

/// How to run one engine, and what it may spend.
struct EngineSpec {
    std::string name;
    /// A program, or a library for `Protocol::checkerboard`. Empty for this program.
    std::string command;
    /// Nothing for the protocol's usual ones.
    std::optional<std::vector<std::string>> arguments;
    std::string directory;
    Protocol protocol = Protocol::uci;
    /// What an engine with no variant option plays, when that is not usual for its protocol.
    std::string variant;
    std::vector<std::pair<std::string, std::string>> options;

    std::optional<TimeControl> clock;
    std::optional<Seconds> move_time;
    std::optional<int> depth;
    std::optional<std::uint64_t> nodes;
    /// How far the engine may overrun its clock or its move time.
    Seconds margin{};
    /// How long a move may take when only depth or nodes limit it.
    Seconds move_timeout{60};
    /// How long the engine may take to start, and to get ready for a game.
    Seconds start_timeout{10};
    /// A new process for every game.
    bool restart = false;

    /// For Hub and DXP on 8x8.
    Numbering numbering = Numbering::standard;
    /// For DXP: where the engine listens, or else where we do.
    std::optional<Endpoint> connect;
    std::optional<Endpoint> listen;

    /// The limits, as they are typed: "tc=10+0.1 depth=9".
    std::string limits_text() const;
    /// Every setting but the name that can change a game.
    std::string text() const;
};

/// The word that an engine gets if it has no limit.
struct UsualLimits {
    std::string limit = "tc=10+0.1";
    /// For all, if any speaks DXP. This is the fastest that it can carry.
    std::string with_dxp = "tc=60";
};

/// One spec for each group of words such as `cmd=./engine`, with `shared` applied first and later
/// words overriding earlier ones. An engine with no name is named after its program. Throws an
/// Error for a bad word, a name given twice, or a limit that the protocol cannot express.
std::vector<EngineSpec> parse_engines(const std::vector<std::vector<std::string>>& groups,
                                      const std::vector<std::string>& shared,
                                      const UsualLimits& usual = {});

/// Splits at spaces outside single or double quotes. Throws an Error for a quote left open.
std::vector<std::string> split_arguments(std::string_view text);

}  // namespace crownhead::match
