#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "pdn_splitter.hpp"

namespace crownhead {

/// A line of play under one variant's rules.
struct Replay {
    /// As far as the best attempt got.
    std::vector<PdnStep> steps;
    Position last_position;
    /// What the rules say after the last move.
    std::optional<GameResult> result;
    /// The item that could not be played.
    std::optional<std::size_t> failed_item;
    /// Empty when that item is simply no legal move. Most failures are never shown to anyone.
    std::string cause;
    /// Short captures that no later move settles.
    std::vector<PdnNote> guesses;
};

/// Plays the moves and set-ups of a line, leaving out its variations. Where a move's text fits
/// several moves, it takes one that makes the rest legal.
Replay replay_line(const RawGame& raw, ItemRange range, const Variant& variant,
                   const Position& start);

/// Why a replay from `start` failed.
PdnNote explain_failure(const RawGame& raw, const Replay& replay, const Variant& variant,
                        const Position& start);

}  // namespace crownhead
