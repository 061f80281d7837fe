#pragma once

#include <memory>
#include <span>
#include <string>

#include "budget.hpp"
#include "crownhead/endgame/corner.hpp"
#include "crownhead/eval/weights.hpp"
#include "crownhead/solve/proof.hpp"

namespace crownhead::solve {

using Corners = std::span<endgame::Corner* const>;

struct SearcherSetup {
    /// As for `AnyEvaluation::make`.
    const Weights* weights;
    const endgame::Database& database;
    int threads;
    std::uint64_t bytes;
};

/// The searches that go forwards from a position, and their table, with the board family hidden.
class Searcher {
public:
    struct Turn {
        Attempt attempt = Attempt::unfinished;
        std::uint64_t nodes = 0;
    };

    static std::unique_ptr<Searcher> make(const SearcherSetup& setup);
    virtual ~Searcher() = default;

    /// Goes on with a claim for about `nodes`. Any thread may ask `should_stop`.
    virtual Turn search(const Position& position, Claim claim, Corners corners, std::uint64_t nodes,
                        const std::function<bool()>& should_stop) = 0;
    /// No search can go on, for want of memory.
    virtual bool is_full() const = 0;
    virtual std::uint64_t bytes() const = 0;

    /// Whether the table, the databases or the corners prove a claim. It is quick.
    virtual bool knows(const Position& position, Claim claim, Corners corners) = 0;
    /// As `Knowledge::clock_limit`.
    virtual std::optional<DrawClock> clock_limit(const Position& position, Claim claim,
                                                 Corners corners) = 0;
    /// For a claim that is proven. Throws an Error when that takes more than `bytes`.
    virtual ProofList list_proof(const Position& position, Claim claim, Corners corners,
                                 std::uint64_t bytes,
                                 const std::function<void(std::uint64_t)>& on_progress) = 0;

    /// Passes on the entries that are worth keeping, a piece at a time.
    virtual void save(const std::function<void(std::string_view)>& write) const = 0;
    /// Takes the pieces back into a new table. What does not fit is lost, and false is returned.
    virtual bool restore(const std::function<std::string()>& read) = 0;
};

}  // namespace crownhead::solve
