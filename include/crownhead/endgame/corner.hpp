#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>

#include "crownhead/endgame/database.hpp"

// Men never step back, so the positions that can follow from one position are a corner of their
// slices. And to show that one side, the prover, wins or draws, only some of its own moves are
// needed. So a corner is solved for a few placements of the prover's men, with its kings anywhere,
// against all that the opponent can do. A move out of the corner counts as the prover's failure.
namespace crownhead::endgame {

struct CornerGoal {
    Side prover;
    /// Or else not to lose.
    bool to_win;
    /// Whether the count of kings' moves is allowed for in full. Without that, a win may rest on
    /// wins in the databases that the count might spoil, and a draw must last for ever. The counted
    /// endings of a variant are never allowed for.
    bool by_count;

    bool operator==(const CornerGoal&) const = default;
};

class CornerPlan;

struct CornerSize {
    /// In positions, weighted by the time that they take.
    double work = 0;
    std::uint64_t table_bytes = 0;
    /// What it takes besides, while it is being solved or asked for a clock limit.
    std::uint64_t spare_bytes = 0;
    /// Whether it leaves out no move.
    bool is_whole = false;
};

CornerSize size_of(const CornerPlan& plan, int threads);

/// Chooses the parts of a corner that are most likely to matter, from sample games.
class CornerPlanner {
public:
    /// Whether the solver can number the pieces of a position.
    static bool can_plan(const Variant& variant, const Position& root);

    /// `database` must outlive this, its plans and their corners.
    CornerPlanner(const Database& database, const Position& root, CornerGoal goal);
    ~CornerPlanner();

    /// The positions of a game from the root, and whether the prover reached its goal in it.
    void add_game(std::span<const BitBoard> boards, bool succeeded);

    /// The largest plan that needs no more than `work`, or null if even the smallest does. A win is
    /// not looked for once the opponent, with no fewer pieces than the prover, has `spare_kings`
    /// more kings than in any game that it lost.
    std::shared_ptr<const CornerPlan> plan(double work, int spare_kings) const;
    /// Whether `plan` would give one. It takes less time.
    bool has_plan(double work, int spare_kings) const;
    /// Null if it needs more than `work`.
    std::shared_ptr<const CornerPlan> whole_plan(double work) const;

private:
    class Impl;
    std::unique_ptr<Impl> impl_;
};

/// The solution of a plan.
class Corner {
public:
    /// Gives memory for the tables, which may hold anything and must outlast the Corner. It is
    /// asked once, for about the plan's `table_bytes`, and may throw.
    using Allocate = std::function<std::uint8_t*(std::size_t)>;

    Corner(std::shared_ptr<const CornerPlan> plan, const Allocate& allocate);
    ~Corner();

    /// Returns false if `should_stop` ended the work. Any of the threads may ask it.
    bool solve(int threads, const std::function<bool()>& should_stop);
    /// How many positions have been solved so far, and their share of all. For any thread.
    std::uint64_t positions() const;
    double progress() const;

    const CornerPlan& plan() const;
    const CornerGoal& goal() const;
    /// Whether a draw rule might yet spoil its wins.
    bool is_in_theory() const;

    /// Whether the prover is sure to reach its goal from a position, when `king_plies` have been
    /// counted there. It is quick, and may say no where `clock_limit` would allow it.
    bool succeeds(const BitBoard& board, int king_plies) const;
    /// For a position with the opponent to move: the most plies that may have been counted for a
    /// win, or the fewest for a draw. Nothing when the prover does not succeed there. It may solve
    /// a unit again, so ask about positions with the same men together, and from one thread.
    std::optional<int> clock_limit(const BitBoard& board);

private:
    class Impl;
    std::unique_ptr<Impl> impl_;
};

}  // namespace crownhead::endgame
