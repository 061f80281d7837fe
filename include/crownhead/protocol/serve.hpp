#pragma once

#include <optional>
#include <string>
#include <vector>

#include "crownhead/protocol/dxp_player.hpp"
#include "crownhead/protocol/line_server.hpp"

// Runs each protocol on this process's standard streams, until the host quits or the input ends.
namespace crownhead {

/// The UCI-style protocol, or Hub if the first line is `hub`.
void serve_uci_or_hub();
/// The UCI-style protocol, with games for the host to explore.
void serve_uci_with(std::shared_ptr<collection::GameArchive> games);
/// Each of `params` is "NAME=VALUE". Throws a UsageError for a bad one.
void serve_hub(const std::vector<std::string>& params);
/// The UCI-style protocol for a CheckerBoard library. Throws an Error when it cannot be loaded.
void serve_library(const std::string& path);

/// Calls `endpoint` if `connect` is set, or else listens there, until the games are played or the
/// user interrupts. Each game is added to the file `pdn`, or printed. Returns as DxpPlayer::play.
bool serve_dxp(const DxpSettings& settings, const Endpoint& endpoint, bool connect,
               const std::optional<std::string>& pdn);

}  // namespace crownhead
