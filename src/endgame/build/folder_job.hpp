#pragma once

#include <vector>

#include "builder.hpp"
#include "crownhead/base/time.hpp"
#include "crownhead/endgame/build.hpp"

namespace crownhead::endgame {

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

/// What building and verifying a folder have in common.
class FolderJob {
public:
    /// Throws an Error when there can be no such databases. The arguments must outlive this.
    FolderJob(const Variant& variant, const BuildSettings& settings, const BuildListener& listener);

protected:
    std::string path(const Slice& slice, FileKind kind) const;
    void report(const std::string& problem);
    /// Calls `perform` for each step from `plan_steps`, with progress, and frees its tables.
    void run_steps(const std::vector<Step>& steps, const std::function<void(const Step&)>& perform);
    BuildTotals finish();

    const Variant& variant_;
    const BuildSettings& settings_;
    Builder builder_;
    BuildTotals totals_;

private:
    const BuildListener& listener_;
    Instant start_ = now();
};

}  // namespace crownhead::endgame
