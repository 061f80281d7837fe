#pragma once

#include <cstdint>
#include <string_view>

#include "crownhead/notation/pdn.hpp"
#include "sqlite.hpp"

namespace crownhead::collection {

/// The checksums by which a game is recognised when it comes again.
struct Fingerprint {
    /// Of the rules, the main line, the players and the result.
    std::int64_t play = 0;
    /// Of the event, the date and the round.
    std::int64_t occasion = 0;
    /// Of the comments, marks and variations; 0 for a game without any.
    std::int64_t notes = 0;

    static Fingerprint of(const PdnGame& game, std::int64_t variant, std::string_view packed_line);
};

class DuplicateFinder {
public:
    explicit DuplicateFinder(Connection& connection);

    /// Whether a stored game is the same, and `game` adds no notes to it.
    bool has(const PdnGame& game, const Fingerprint& print);

private:
    Statement candidates_;
    PdnGame stored_;
};

}  // namespace crownhead::collection
