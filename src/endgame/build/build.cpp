#include "crownhead/endgame/build.hpp"

#include <fmt/format.h>

#include <filesystem>
#include <set>
#include <utility>

#include "crownhead/base/atomic_file.hpp"
#include "crownhead/base/error.hpp"
#include "folder_job.hpp"

namespace crownhead::endgame {
namespace {

namespace fs = std::filesystem;

/// The sole right to write one variant's files. Other variants may be built in the folder
/// meanwhile.
OutputClaim claim_folder(const std::string& game, const std::string& folder) {
    make_folder(folder);
    try {
        return {(fs::path(folder) / (game + "-databases")).string(), {}};
    } catch (const OutputInUse&) {
        throw OutputInUse(fmt::format("{} is in use by another build of {}", folder, game));
    }
}

std::set<std::string> file_names(const Variant& variant) {
    std::set<std::string> names;
    for (const Slice& slice : slices_up_to(variant, max_pieces)) {
        names.insert(FileId(variant, slice, FileKind::outcomes).name());
        names.insert(FileId(variant, slice, FileKind::distances).name());
    }
    return names;
}

class FolderBuild : public FolderJob {
public:
    using FolderJob::FolderJob;

    BuildTotals run() {
        std::vector<Step> steps;
        for (const Slice& slice : slices_up_to(variant_, settings_.pieces)) {
            const bool done = is_sound(slice, FileKind::outcomes) &&
                              (!wants_distances(slice) || is_sound(slice, FileKind::distances));
            steps.push_back({slice, done ? Step::Action::skip : Step::Action::work});
            totals_.kept += done ? 1 : 0;
        }
        // A folder that is complete may be read-only.
        if (std::cmp_less(totals_.kept, steps.size())) {
            complete(steps);
        }
        for (const Step& step : steps) {
            ++totals_.slices;
            totals_.outcome_bytes += size_of(step.slice, FileKind::outcomes);
            totals_.distance_bytes += size_of(step.slice, FileKind::distances);
        }
        return finish();
    }

private:
    void complete(const std::vector<Step>& steps) {
        const std::vector<Step> plan = plan_steps(variant_, steps);
        const OutputClaim claim = claim_folder(
            FileId(variant_, steps.front().slice, FileKind::outcomes).game, settings_.folder);
        remove_leftovers(settings_.folder, file_names(variant_));
        run_steps(plan, [&](const Step& step) {
            if (step.action == Step::Action::work) {
                solve(step.slice);
            } else {
                restore(step.slice);
            }
        });
    }

    void restore(const Slice& slice) {
        try {
            SliceFile file({variant_, slice, FileKind::outcomes}, settings_.folder);
            builder_.restore(file);
        } catch (const Error& error) {
            throw Error(
                fmt::format("cannot read {}: {}", path(slice, FileKind::outcomes), error.what()));
        }
    }

    bool wants_distances(const Slice& slice) const {
        return slice.pieces() <= settings_.distance_pieces;
    }

    std::uint64_t size_of(const Slice& slice, FileKind kind) const {
        std::error_code error;
        const std::uint64_t size = fs::file_size(path(slice, kind), error);
        return error ? 0 : size;
    }

    bool is_sound(const Slice& slice, FileKind kind) {
        if (std::error_code ignored; !fs::exists(path(slice, kind), ignored)) {
            return false;
        }
        try {
            SliceFile({variant_, slice, kind}, settings_.folder).check();
            return true;
        } catch (const Error& error) {
            report(fmt::format("{} is built again: {}", path(slice, kind), error.what()));
            return false;
        }
    }

    void solve(const Slice& slice) {
        const SolvedSlice solved = builder_.solve(slice, wants_distances(slice));
        write_file_atomically(path(slice, FileKind::outcomes), solved.outcomes);
        if (wants_distances(slice)) {
            write_file_atomically(path(slice, FileKind::distances), solved.distances);
        }
        totals_.positions += count_positions(variant_, slice);
    }
};

}  // namespace

BuildTotals build(const Variant& variant, const BuildSettings& settings,
                  const BuildListener& listener) {
    return FolderBuild(variant, settings, listener).run();
}

}  // namespace crownhead::endgame
