#include "plan.hpp"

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

}  // namespace

Plan::Plan(const Variant& variant, std::vector<Step> steps)
    : variant_(variant), steps_(std::move(steps)) {
    // Going backwards, the first step met that reads a table is its last reader.
    std::set<std::pair<int, int>> needed;
    // NOLINTNEXTLINE(modernize-loop-convert): Clang 14 cannot compile std::views::reverse.
    for (auto step = steps_.rbegin(); step != steps_.rend(); ++step) {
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
    std::erase_if(steps_, [](const Step& step) { return step.action == Step::Action::skip; });

    // Asking for the memory, without touching it, refuses at once what would fail hours later.
    const std::size_t peak = peak_memory();
    try {
        const LargeMemory reservation(peak + 1);
    } catch (const Error&) {
        throw Error(fmt::format("these databases take {:.1f} GB of memory, which cannot be had",
                                static_cast<double>(peak) / 1e9));
    }
}

std::size_t Plan::peak_memory() const {
    const Geometry geometry(variant_);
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
    for (const Step& step : steps_) {
        held += 2 * table_bytes(step.slice);
        peak = std::max(peak, held);
        for (const auto& table : step.released) {
            assert(held >= table_bytes(table.first));
            held -= table_bytes(table.first);
        }
    }
    return peak;
}

/// In proportion to the time that a step takes, roughly.
double Plan::cost(const Step& step) const {
    const auto positions = static_cast<double>(count_positions(variant_, step.slice));
    return step.action == Step::Action::restore ? positions / 2 : positions;
}

void Plan::run(Builder& builder, const BuildListener& listener,
               const std::function<void(const Step&)>& perform) const {
    double total = 0;
    for (const Step& step : steps_) {
        total += cost(step);
    }
    double done = 0;
    for (const Step& step : steps_) {
        const double size = cost(step);
        builder.on_progress = [&](double share) {
            if (listener.on_progress) {
                listener.on_progress((done + share * size) / total, step.slice);
            }
        };
        perform(step);
        builder.on_progress = {};
        done += size;
        for (const auto& [slice, turn] : step.released) {
            builder.workspace().remove(slice, turn);
        }
    }
}

void require_valid(const Variant& variant, const BuildSettings& settings) {
    if (settings.pieces < 2 || settings.pieces > max_pieces) {
        throw Error(fmt::format("endgame databases have 2 to {} pieces", max_pieces));
    }
    require_supported(variant);
}

int thread_count(const BuildSettings& settings) {
    return settings.threads > 0 ? settings.threads : all_cores();
}

}  // namespace crownhead::endgame
