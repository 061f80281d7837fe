#include "folder_job.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cassert>
#include <set>

#include "crownhead/base/error.hpp"
#include "crownhead/base/parallel.hpp"

namespace crownhead::endgame {
namespace {

/// Tables by the material to move and the material that waits.
using TableList = std::vector<std::pair<Material, Material>>;

/// The tables of other slices that a step reads.
TableList tables_read_by(const Step& step, const Rules& rules) {
    TableList tables;
    for (int turn = 0; turn < 2; ++turn) {
        const Material mover = step.slice.sides[turn];
        const Material waiter = step.slice.sides[1 - turn];
        for (Material left; left.men <= waiter.men; ++left.men) {
            for (left.kings = left.men == 0 ? 1 : 0; left.kings <= waiter.kings; ++left.kings) {
                const bool capture = left != waiter;
                if (capture) {
                    tables.emplace_back(left, mover);
                }
                if (mover.men > 0 && rules.goal != Goal::first_king &&
                    (capture || step.action == Step::Action::work)) {
                    tables.emplace_back(left, mover.crowned());
                }
            }
        }
    }
    return tables;
}

std::size_t peak_memory(const Variant& variant, const std::vector<Step>& steps) {
    const Geometry geometry(variant);
    const auto table_bytes = [&](const Slice& slice) {
        std::size_t cells = 1;
        for (const Material side : slice.sides) {
            cells *= choose(count_bits(geometry.squares & ~geometry.crown_row), side.men) *
                     choose(count_bits(geometry.squares), side.kings);
        }
        return cells / 4;
    };
    std::size_t held = 0;
    std::size_t peak = 0;
    for (const Step& step : steps) {
        held += 2 * table_bytes(step.slice);
        peak = std::max(peak, held);
        for (const auto& table : step.released) {
            assert(held >= table_bytes(table.first));
            held -= table_bytes(table.first);
        }
    }
    return peak;
}

}  // namespace

std::vector<Step> plan_steps(const Variant& variant, std::vector<Step> steps) {
    // Going backwards, the first step met that reads a table is its last reader.
    std::set<std::pair<int, int>> needed;
    // NOLINTNEXTLINE(modernize-loop-convert): Clang 14 cannot compile std::views::reverse.
    for (auto step = steps.rbegin(); step != steps.rend(); ++step) {
        const auto is_needed = [&](int turn) {
            return turn < step->slice.turns() &&
                   needed.contains(
                       {step->slice.sides[turn].id(), step->slice.sides[1 - turn].id()});
        };
        if (step->action == Step::Action::skip) {
            if (!is_needed(0) && !is_needed(1)) {
                continue;
            }
            step->action = Step::Action::restore;
        }
        for (int turn = 0; turn < 2; ++turn) {
            if (!is_needed(turn)) {
                step->released.emplace_back(step->slice, turn);
            }
        }
        for (const auto& [mover, waiter] : tables_read_by(*step, variant.rules)) {
            if (needed.emplace(mover.id(), waiter.id()).second) {
                const Slice slice = Slice::of(mover, waiter);
                step->released.emplace_back(slice, slice.turn_of(mover));
            }
        }
    }
    std::erase_if(steps, [](const Step& step) { return step.action == Step::Action::skip; });

    // Asking for the memory, without touching it, refuses at once what would fail hours later.
    const std::size_t peak = peak_memory(variant, steps);
    try {
        const LargeMemory reservation(peak + 1);
    } catch (const Error&) {
        throw Error(fmt::format("these databases take {:.1f} GB of memory, which cannot be had",
                                static_cast<double>(peak) / 1e9));
    }
    return steps;
}

FolderJob::FolderJob(const Variant& variant, const BuildSettings& settings,
                     const BuildListener& listener)
    : variant_(variant),
      settings_(settings),
      builder_(variant, settings.threads > 0 ? settings.threads : all_cores()),
      listener_(listener) {
    if (settings.pieces < 2 || settings.pieces > max_pieces) {
        throw Error(fmt::format("endgame databases have 2 to {} pieces", max_pieces));
    }
    require_supported(variant);
}

std::string FolderJob::path(const Slice& slice, FileKind kind) const {
    return FileId(variant_, slice, kind).path_in(settings_.folder);
}

void FolderJob::report(const std::string& problem) {
    ++totals_.problems;
    if (listener_.on_problem) {
        listener_.on_problem(problem);
    }
}

void FolderJob::run_steps(const std::vector<Step>& steps,
                          const std::function<void(const Step&)>& perform) {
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
        perform(step);
        builder_.on_progress = {};
        done += size;
        for (const auto& [slice, turn] : step.released) {
            builder_.workspace().remove(slice, turn);
        }
    }
}

BuildTotals FolderJob::finish() {
    totals_.seconds = seconds_since(start_);
    return totals_;
}

}  // namespace crownhead::endgame
