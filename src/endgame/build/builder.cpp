#include "builder.hpp"

#include <algorithm>
#include <map>
#include <mutex>

#include "crownhead/base/parallel.hpp"
#include "unit.hpp"

namespace crownhead::endgame {

Builder::Builder(const Variant& variant, int threads)
    : workspace_(variant), solvers_(threads, UnitSolver(workspace_)) {}

Builder::~Builder() = default;

void Builder::for_each_unit(const Slice& slice, const std::function<void(UnitBands, int)>& task) {
    const SideIndex& first = workspace_.indexes()[slice.sides[0]];
    const SideIndex& second = workspace_.indexes()[slice.sides[1]];
    // A man's move adds one to the advance, so units of equal advance do not depend on each other.
    std::map<int, std::vector<UnitBands>, std::greater<>> waves;
    for (UnitBands bands{}; bands[0] < first.bands().size(); ++bands[0]) {
        for (bands[1] = 0; bands[1] < second.bands().size(); ++bands[1]) {
            waves[first.bands()[bands[0]].advance + second.bands()[bands[1]].advance].push_back(
                bands);
        }
    }
    std::mutex mutex;
    double done = 0;
    for (const auto& wave : waves) {
        const std::vector<UnitBands>& units = wave.second;
        const int threads = static_cast<int>(solvers_.size());
        for_each_index(units.size(), threads, [&](std::size_t i, int thread) {
            task(units[i], thread);
            const std::lock_guard lock(mutex);
            done += static_cast<double>(first.bands()[units[i][0]].size) *
                    second.bands()[units[i][1]].size;
            if (on_progress) {
                on_progress(done / first.size() / second.size());
            }
        });
    }
}

SolvedSlice Builder::solve(const Slice& slice, bool with_distances) {
    workspace_.add(slice);
    const std::size_t across = workspace_.indexes()[slice.sides[1]].bands().size();
    const std::size_t units = workspace_.indexes()[slice.sides[0]].bands().size() * across;
    SliceTokens outcomes{std::vector<Tokens>(units), std::vector<Tokens>(units)};
    SliceTokens distances = outcomes;
    std::vector<SliceSummary> shares(solvers_.size(), {slice});
    for_each_unit(slice, [&](UnitBands bands, int thread) {
        UnitSolver& solver = solvers_[thread];
        solver.solve(bands, with_distances, shares[thread]);
        const std::size_t unit = bands[0] * across + bands[1];
        for (int turn = 0; turn < slice.turns(); ++turn) {
            outcomes[turn][unit] = solver.outcome_tokens(turn);
            if (with_distances) {
                distances[turn][unit] = solver.distance_tokens(turn);
            }
        }
    });

    SliceSummary summary{slice};
    for (const SliceSummary& share : shares) {
        summary.longest = std::max(summary.longest, share.longest);
        add_tallies(summary.tallies, share.tallies);
    }
    const auto encode = [&](FileKind kind, const SliceTokens& tokens) {
        return encode_file({workspace_.variant(), slice, kind}, summary, tokens,
                           static_cast<int>(solvers_.size()));
    };
    return {encode(FileKind::outcomes, outcomes),
            with_distances ? encode(FileKind::distances, distances) : std::string()};
}

void Builder::restore(SliceFile& file) {
    const Slice& slice = file.summary().slice;
    workspace_.add(slice);
    file.prepare(workspace_.indexes());
    for_each_unit(slice, [&](UnitBands bands, int thread) {
        std::array<Cells, 2> stored;
        for (int turn = 0; turn < slice.turns(); ++turn) {
            stored[turn] = file.outcomes(turn, bands);
        }
        solvers_[thread].restore(slice, bands, stored);
    });
}

}  // namespace crownhead::endgame
