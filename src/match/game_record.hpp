#pragma once

#include "crownhead/match/referee.hpp"

namespace crownhead::match {

/// What is kept of a game, its PDN included. `seats` is by side.
GameRecord record_of(const Fixture& fixture, const std::string& opening,
                     const std::array<Seat, 2>& seats, const PlayedGame& played);

}  // namespace crownhead::match
