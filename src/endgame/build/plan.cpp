// Which slices a job loads, and when their tables can leave memory.

#include <fmt/format.h>

#include <algorithm>
#include <cassert>
#include <set>

#include "builder.hpp"
#include "crownhead/base/error.hpp"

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

}  // namespace crownhead::endgame
