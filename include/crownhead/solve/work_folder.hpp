#pragma once

#include <string>
#include <vector>

#include "crownhead/solve/solver.hpp"

namespace crownhead::solve {

/// Where a run keeps the work on each of its positions, so that it can go on after a kill.
class WorkFolder {
public:
    /// A folder, in which the work stays. Or "auto" for a cache, from which `clear` removes it, or
    /// "none". Throws an Error for a folder that cannot be made.
    explicit WorkFolder(const std::string& setting);

    /// For a Solver that has just taken up its root.
    void resume(Solver& solver);
    /// The Solver is about to go on to something else.
    void leave(Solver& solver, bool finished) const;
    /// The run has ended by itself.
    void clear() const;

private:
    std::string folder_;
    bool is_cache_;
    std::vector<std::string> paths_;
};

}  // namespace crownhead::solve
