#include <algorithm>

#include "crownhead/base/parallel.hpp"
#include "crownhead/endgame/lookup.hpp"
#include "crownhead/rules/generate.hpp"
#include "verify.hpp"

namespace crownhead::endgame {
namespace {

constexpr std::uint64_t positions_a_task = 1000;

void check_distance(const Lookup& lookup, const Variant& variant, const BitBoard& board,
                    const std::vector<Successor>& list) {
    int nearest = longest_stored_distance;
    for (const Successor& next : list) {
        if (lookup.outcome(next.board) == Outcome::loss) {
            nearest = std::min(nearest, lookup.distance_by(next, Outcome::win).value_or(0));
        }
    }
    if (const int stored = lookup.distance(board, Outcome::win).value_or(0); stored != nearest) {
        throw WrongValue::distance(variant, board, stored, nearest);
    }
}

void check_position(const Lookup& lookup, const Variant& variant, const BitBoard& board,
                    bool with_distances) {
    const auto outcome_of = [&](const BitBoard& at) {
        if (const auto outcome = lookup.outcome(at)) {
            return *outcome;
        }
        throw WrongValue{FileKind::outcomes, "some position has no value"};
    };
    if (lookup.generator().final_outcome(board) == Outcome::draw) {
        return;  // No file is asked about a game that is over.
    }
    const std::vector<Successor> list = lookup.generator().successors(board);
    Outcome best = list.empty() ? outcome_without_move(variant.rules) : Outcome::loss;
    for (const Successor& next : list) {
        best = std::max(best, opposite(outcome_of(next.board)));
    }
    if (const Outcome stored = outcome_of(board); stored != best) {
        throw WrongValue::outcome(variant, board, stored, best);
    }
    if (with_distances && best == Outcome::win && !list.empty()) {
        check_distance(lookup, variant, board, list);
    }
}

}  // namespace

void verify_sample(const Database& database, const Slice& slice, bool with_distances,
                   std::uint64_t positions, int threads) {
    const Variant& variant = database.variant();
    const Lookup lookup(database);
    const std::uint64_t tasks = (positions + positions_a_task - 1) / positions_a_task;
    for_each_index(tasks, threads, [&](std::size_t task, int /*thread*/) {
        Random random(scramble(task + 1));
        const std::uint64_t count = std::min(positions_a_task, positions - task * positions_a_task);
        for (std::uint64_t i = 0; i < count; ++i) {
            check_position(lookup, variant,
                           lookup.generator().board_of(random_position(variant, slice, random)),
                           with_distances);
        }
    });
}

}  // namespace crownhead::endgame
