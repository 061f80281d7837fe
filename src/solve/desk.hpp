#pragma once

#include "facts.hpp"
#include "ladder.hpp"
#include "searcher.hpp"

namespace crownhead::solve {

/// The methods of a Solver and all that they have found, for any number of roots.
class Desk {
public:
    Desk(const Variant& variant, const EngineSettings& settings, Resources& resources,
         bool for_proofs);

    /// Adds what the searches and the corners now know of a position to the facts. The bounds are
    /// for the side to move.
    Bounds bounds(const Position& position);
    /// Drops all that is known, and keeps the memory.
    void forget();
    /// What a search may build on. A proof must not rest on a corner that may be dropped.
    Corners corners_to_search() const { return keeps_proofs ? Corners() : shelf.corners(); }

    const bool keeps_proofs;
    const std::uint64_t bytes;
    const std::shared_ptr<const endgame::Database> database;
    const std::shared_ptr<const EvalChoice> evaluation;
    const std::shared_ptr<const Weights> weights;
    const SearcherSetup setup;
    std::unique_ptr<Searcher> searcher;
    Adviser adviser;
    CornerShelf shelf;
    Workshop workshop;
    Facts facts;
};

}  // namespace crownhead::solve
