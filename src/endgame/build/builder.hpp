#pragma once

#include <functional>
#include <mutex>

#include "../format/slice_file.hpp"
#include "workspace.hpp"

namespace crownhead::endgame {

class UnitSolver;

inline void add_tallies(std::array<Tally, 2>& total, const std::array<Tally, 2>& more) {
    for (std::size_t turn = 0; turn < total.size(); ++turn) {
        for (std::size_t outcome = 0; outcome < total[turn].size(); ++outcome) {
            total[turn][outcome] += more[turn][outcome];
        }
    }
}

struct SolvedSlice {
    /// The contents of the files; `distances` is empty unless asked for.
    std::string outcomes;
    std::string distances;
};

/// Fills a workspace slice by slice, on several threads. The tables that a slice's moves lead to
/// must be there already.
class Builder {
public:
    Builder(const Variant& variant, int threads);
    Builder(const Builder&) = delete;
    Builder& operator=(const Builder&) = delete;
    ~Builder();

    Workspace& workspace() { return workspace_; }

    SolvedSlice solve(const Slice& slice, bool with_distances);
    /// Loads a slice from its checked file of outcomes, which needs only the tables of captures.
    void restore(SliceFile& file);
    /// Calls `task(bands, thread)` for each unit, after those that its men's moves lead to.
    void for_each_unit(const Slice& slice, const std::function<void(UnitBands, int)>& task);

    /// Called by one thread at a time with the share of the slice that `for_each_unit` has done.
    std::function<void(double)> on_progress;

private:
    Workspace workspace_;
    std::vector<UnitSolver> solvers_;
};

}  // namespace crownhead::endgame
