#include "crownhead/endgame/build.hpp"

#include <fmt/format.h>

#include <filesystem>
#include <set>
#include <utility>

#include "builder.hpp"
#include "crownhead/base/atomic_file.hpp"
#include "crownhead/base/parallel.hpp"
#include "crownhead/base/time.hpp"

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

/// One build or one verification of a folder.
class FolderJob {
public:
    FolderJob(const Variant& variant, const BuildSettings& settings, const BuildListener& listener)
        : variant_(variant),
          settings_(settings),
          listener_(listener),
          builder_(variant, settings.threads > 0 ? settings.threads : all_cores()) {
        if (settings.pieces < 2 || settings.pieces > max_pieces) {
            throw Error(fmt::format("endgame databases have 2 to {} pieces", max_pieces));
        }
        require_supported(variant);
    }

    BuildTotals build() {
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
        totals_.seconds = seconds_since(start_);
        return totals_;
    }

    BuildTotals verify() {
        std::vector<Step> steps;
        Indexes indexes(variant_);
        for (const Slice& slice : slices_up_to(variant_, settings_.pieces)) {
            totals_.outcome_bytes += check_file(slice, FileKind::outcomes, indexes);
            if (checks_distances(slice)) {
                totals_.distance_bytes += check_file(slice, FileKind::distances, indexes);
            }
            steps.push_back({slice, Step::Action::work});
        }
        // Values rest on those of other files, so they are checked only when all are there.
        if (totals_.problems == 0) {
            run_steps(plan_steps(variant_, steps), &FolderJob::check_values);
        }
        totals_.seconds = seconds_since(start_);
        return totals_;
    }

private:
    std::string path(const Slice& slice, FileKind kind) const {
        return FileId(variant_, slice, kind).path_in(settings_.folder);
    }

    bool exists(const Slice& slice, FileKind kind) const {
        std::error_code ignored;
        return fs::exists(path(slice, kind), ignored);
    }

    void report(const std::string& problem) {
        ++totals_.problems;
        if (listener_.on_problem) {
            listener_.on_problem(problem);
        }
    }

    /// Calls `work` or `restore` for each step of a plan, with progress, and frees its tables.
    void run_steps(const std::vector<Step>& steps, void (FolderJob::*work)(const Slice&)) {
        // Roughly in proportion to the time that a step takes.
        const auto cost = [&](const Step& step) {
            const auto positions = static_cast<double>(count_positions(variant_, step.slice));
            return step.action == Step::Action::restore ? positions / 2 : positions;
        };
        double total = 0;
        for (const Step& step : steps) {
            total += cost(step);
        }
        double done = 0;
        for (const Step& step : steps) {
            const double size = cost(step);
            builder_.on_progress = [&](double share) {
                if (listener_.on_progress) {
                    listener_.on_progress((done + share * size) / total, step.slice);
                }
            };
            (this->*(step.action == Step::Action::work ? work : &FolderJob::restore))(step.slice);
            builder_.on_progress = {};
            done += size;
            for (const auto& [slice, turn] : step.released) {
                builder_.workspace().remove(slice, turn);
            }
        }
    }

    void complete(const std::vector<Step>& steps) {
        const std::vector<Step> plan = plan_steps(variant_, steps);
        const OutputClaim claim = claim_folder(
            FileId(variant_, steps.front().slice, FileKind::outcomes).game, settings_.folder);
        remove_leftovers(settings_.folder, file_names(variant_));
        run_steps(plan, &FolderJob::solve);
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
        if (!exists(slice, kind)) {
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

    bool checks_distances(const Slice& slice) const {
        return wants_distances(slice) || exists(slice, FileKind::distances);
    }

    /// Returns its size.
    std::size_t check_file(const Slice& slice, FileKind kind, Indexes& indexes) {
        try {
            SliceFile file({variant_, slice, kind}, settings_.folder);
            indexes.add(slice);
            file.prepare(indexes);
            return file.size();
        } catch (const Error& error) {
            report(path(slice, kind) + ": " + error.what());
            return 0;
        }
    }

    void check_values(const Slice& slice) {
        SliceFile outcomes({variant_, slice, FileKind::outcomes}, settings_.folder);
        // Loading takes no time beside the check, which alone moves the progress on.
        auto on_progress = std::exchange(builder_.on_progress, {});
        builder_.restore(outcomes);
        builder_.on_progress = std::move(on_progress);
        std::optional<SliceFile> distances;
        if (checks_distances(slice)) {
            distances.emplace(FileId(variant_, slice, FileKind::distances), settings_.folder);
            distances->prepare(builder_.workspace().indexes());
        }
        try {
            verify_slice(builder_, outcomes.summary(), distances ? &*distances : nullptr);
            ++totals_.slices;
            totals_.positions += count_positions(variant_, slice);
        } catch (const WrongValue& wrong) {
            report(path(slice, wrong.kind) + ": " + wrong.what);
        }
    }

    const Variant& variant_;
    const BuildSettings& settings_;
    const BuildListener& listener_;
    Builder builder_;
    BuildTotals totals_;
    Instant start_ = now();
};

}  // namespace

BuildTotals build(const Variant& variant, const BuildSettings& settings,
                  const BuildListener& listener) {
    return FolderJob(variant, settings, listener).build();
}

BuildTotals verify(const Variant& variant, const BuildSettings& settings,
                   const BuildListener& listener) {
    return FolderJob(variant, settings, listener).verify();
}

}  // namespace crownhead::endgame
