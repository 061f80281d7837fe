#pragma once

#include <cstdint>
#include <functional>
#include <string>

#include "crownhead/notation/pdn_query.hpp"
#include "crownhead/notation/pdn_reader.hpp"

namespace crownhead::collection {

/// Valid only during the call that is given it.
struct FoundGame {
    /// Its number in the source, from 1.
    std::uint64_t id = 0;
    /// Where it was read from.
    const std::string& file;
    /// Its tags, result and place in that file, but not its moves.
    const PdnRecord& record;
    const PdnMatch& match;
};

/// Games that are kept for searching many times.
class GameSource {
public:
    using OnFound = std::function<void(const FoundGame&)>;

    virtual ~GameSource() = default;

    /// Has `finder` count every game that matches, and lists the first `most` of them. Returns
    /// how many games there are in all.
    virtual std::uint64_t find(PdnFinder& finder, std::uint64_t most, const OnFound& list) = 0;
};

/// One that also has each game whole.
class GameArchive : public GameSource {
public:
    /// Throws an Error when there is no such game.
    virtual std::string pdn_of(std::uint64_t id) = 0;
};

}  // namespace crownhead::collection
