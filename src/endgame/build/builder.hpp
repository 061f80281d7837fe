#pragma once

#include <functional>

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

struct Step {
    enum class Action : std::uint8_t {
        skip,
        /// Load the slice from its file, for the sake of a later one.
        restore,
        /// Solve or verify it, which takes the tables of all its moves.
        work,
    };

    Slice slice;
    Action action;
    /// The tables, by slice and turn, that no later step reads.
    std::vector<std::pair<Slice, int>> released{};
};

/// Takes steps in the order of `slices_up_to`, each to skip or to work on. Drops the skipped ones,
/// or restores them where they are needed, and works out when each table can leave memory. Throws
/// an Error when the tables would not fit there.
std::vector<Step> plan_steps(const Variant& variant, std::vector<Step> steps);

/// A value that does not follow from its successors.
struct WrongValue {
    FileKind kind;
    std::string what;
};

/// Checks the values and the tallies of a slice that `builder` has restored. `distances` may be
/// null. Throws a WrongValue.
void verify_slice(Builder& builder, const SliceSummary& summary, const SliceFile* distances);

}  // namespace crownhead::endgame
