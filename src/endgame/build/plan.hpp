#pragma once

#include <vector>

#include "builder.hpp"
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

/// Goes through slices in order, keeping in memory only the tables that are still to be read.
class Plan {
public:
    /// `steps` are in the order of `slices_up_to`, each to skip or to work on. Skipped ones that
    /// are needed get restored. Throws an Error when the tables would not fit in memory.
    Plan(const Variant& variant, std::vector<Step> steps);

    /// Calls `perform` for each step that is not skipped.
    void run(Builder& builder, const BuildListener& listener,
             const std::function<void(const Step&)>& perform) const;

private:
    double cost(const Step& step) const;
    std::size_t peak_memory() const;

    Variant variant_;
    std::vector<Step> steps_;
};

/// Throws an Error when there can be no such databases.
void require_valid(const Variant& variant, const BuildSettings& settings);
int thread_count(const BuildSettings& settings);

}  // namespace crownhead::endgame
