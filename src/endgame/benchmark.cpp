#include "crownhead/endgame/benchmark.hpp"

#include <algorithm>
#include <cassert>

#include "crownhead/base/error.hpp"
#include "crownhead/base/time.hpp"
#include "crownhead/endgame/advice.hpp"
#include "crownhead/endgame/move_generator.hpp"

namespace crownhead::endgame {
namespace {

constexpr std::size_t probes_timed = 1'000'000;
/// Some variants have no draws.
constexpr int max_tries = 100'000;

/// Adds the positions up to `depth` plies on that a search would probe, in a search's order.
void add_tree(const MoveGenerator& generator, const BitBoard& board, int depth,
              std::vector<BitBoard>& boards) {
    if (board.mine != 0 && !generator.must_capture(board)) {
        boards.push_back(board);
    }
    if (depth > 0 && !generator.final_outcome(board)) {
        for (const Successor& next : generator.successors(board)) {
            add_tree(generator, next.board, depth - 1, boards);
        }
    }
}

}  // namespace

Benchmark::Benchmark(const Database& database, std::uint64_t seed)
    : database_(database), slices_(database.slices()), random_(seed) {
    std::uint64_t total = 0;
    for (const SliceSummary& summary : slices_) {
        total += count_positions(database.variant(), summary.slice);
        running_totals_.push_back(total);
    }
}

Position Benchmark::next_position() {
    assert(!slices_.empty());
    const auto found = std::upper_bound(running_totals_.begin(), running_totals_.end(),
                                        random_.below(running_totals_.back()));
    const Slice& slice = slices_[found - running_totals_.begin()].slice;
    return random_position(database_.variant(), slice, random_);
}

double Benchmark::probes_per_second(int depth) {
    const MoveGenerator generator(database_.variant());
    std::vector<BitBoard> boards;
    while (boards.size() < probes_timed) {
        add_tree(generator, generator.board_of(next_position()), depth, boards);
    }
    double rate = 0;
    // The first round only brings the files into the cache.
    for (int round = 0; round < 2; ++round) {
        const auto start = now();
        const auto answered = std::count_if(boards.begin(), boards.end(), [&](const auto& board) {
            return database_.quiet_outcome(board).has_value();
        });
        rate = static_cast<double>(answered) / seconds_since(start);
    }
    return rate;
}

Game Benchmark::play_out(Outcome outcome, const std::function<Move(const Game&)>& choose_move) {
    for (int tries = 0; tries < max_tries; ++tries) {
        Game game(database_.variant(), next_position());
        if (!game.result() && outcome_under_rules(database_, game) == outcome) {
            while (!game.result()) {
                game.play(choose_move(game));
            }
            return game;
        }
    }
    throw Error(std::string("found no position that is a ") + outcome_name(outcome));
}

}  // namespace crownhead::endgame
