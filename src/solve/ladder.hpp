#pragma once

#include "adviser.hpp"
#include "corner_shelf.hpp"

namespace crownhead::solve {

/// What the ladders of one Solver share.
struct Workshop {
    const endgame::Database& database;
    int threads;
    Adviser& adviser;
    CornerShelf& shelf;
    /// How long a unit of a corner's work takes on all the threads. It is measured as they go.
    double seconds_per_work = 0.95e-9 / threads;
};

/// Solves ever larger corners for one goal.
class Ladder {
public:
    /// It starts above `failed_before`.
    Ladder(Workshop& workshop, const Position& root, endgame::CornerGoal goal, double failed_before)
        : failed(failed_before),
          workshop_(workshop),
          goal_(goal),
          planner_(workshop.database, root, goal),
          tried_(failed_before) {}

    /// The work of the next rung. Nothing when no larger corner fits the time and the memory.
    std::optional<double> next_work(const Effort& effort) const;
    /// Tries that rung, for the positions at the ends of `starts`. Returns the corner that it has
    /// added to the shelf, if any.
    const endgame::Corner* climb(std::span<const Game> starts, Effort& effort);

    /// Whether the last corner was whole, so that what failed there is almost surely false.
    bool is_at_top() const { return is_at_top_; }
    bool lacks_memory() const { return !is_at_top_ && most_by_memory() < least_growth * tried_; }

    /// The work that the last rung was allowed.
    double tried() const { return tried_; }

    /// The same, of the last corner that left a question open.
    double failed;

private:
    static constexpr double least_growth = 1.6;

    double most_by_memory() const;
    double most_work(const Effort& effort) const;
    std::shared_ptr<const endgame::CornerPlan> plan(double work, std::span<const Game> starts,
                                                    Effort& effort);
    bool fits(const endgame::CornerPlan& plan) const;
    bool solve(endgame::Corner& corner, double work, Effort& effort);

    Workshop& workshop_;
    endgame::CornerGoal goal_;
    endgame::CornerPlanner planner_;
    double tried_;
    /// The work of the last corner, and how many there have been.
    double solved_ = 0;
    int rungs_ = 0;
    bool is_at_top_ = false;
};

}  // namespace crownhead::solve
