#include "crownhead/rules/perft.hpp"

#include <fmt/format.h>

#include <atomic>
#include <optional>

#include "crownhead/base/cpu.hpp"
#include "crownhead/base/error.hpp"
#include "crownhead/base/large_memory.hpp"
#include "crownhead/base/parallel.hpp"
#include "crownhead/rules/bit_game.hpp"

namespace crownhead {
namespace {

/// Remembers subtree counts. A slot holds the count and key ^ count, so that one torn by two
/// threads fails the check.
class CountTable {
public:
    explicit CountTable(int megabytes) : memory_(static_cast<std::size_t>(megabytes) << 20) {}

    std::optional<std::uint64_t> find(std::uint64_t key) const {
        const Slot& slot = slot_of(key);
        const std::uint64_t count = slot.count.load(std::memory_order_relaxed);
        const bool found = (slot.check.load(std::memory_order_relaxed) ^ count) == key;
        return found ? std::optional(count) : std::nullopt;
    }

    void store(std::uint64_t key, std::uint64_t count) {
        Slot& slot = slot_of(key);
        slot.count.store(count, std::memory_order_relaxed);
        slot.check.store(key ^ count, std::memory_order_relaxed);
    }

private:
    struct Slot {
        std::atomic<std::uint64_t> count;
        std::atomic<std::uint64_t> check;
    };

    Slot& slot_of(std::uint64_t key) const {
        const std::size_t slots = memory_.size() / sizeof(Slot);
        return static_cast<Slot*>(
            memory_.data())[static_cast<std::size_t>(full_product(key, slots) >> 64)];
    }

    LargeMemory memory_;
};

template <class Family, class Cpu>
class Counter {
public:
    Counter(const Family& family, bool merge, CountTable* table)
        : family_(family), merge_(merge), table_(table) {}

    std::uint64_t count(const PositionOf<Family>& position, int depth) const {
        if (depth < 3) {
            return depth == 2 ? count_two_plies(position) : depth == 1 ? count_moves(position) : 1;
        }
        return Cpu::template call<&Counter::count_deep>(this, &position, depth);
    }

    void fill(MoveList<Family>& moves, const PositionOf<Family>& position) const {
        if (const auto pieces = capturers(family_, position); pieces != 0) {
            fill_with_captures(moves, position, pieces);
        } else {
            moves.fill_plain_moves(family_, position);
        }
    }

private:
    void fill_with_captures(MoveList<Family>& moves, const PositionOf<Family>& position,
                            typename Family::Bits pieces) const {
        if (merge_) {
            moves.template fill_captures<Captures::merged>(family_, position, pieces);
        } else {
            moves.template fill_captures<Captures::every_path>(family_, position, pieces);
        }
        moves.add_declining_moves(family_, position);
        if (moves.overflowed()) {
            refuse_too_many_captures();
        }
    }

    int count_moves(const PositionOf<Family>& position) const {
        if (first_king_made(family_, position)) {
            return 0;
        }
        if (const auto count = count_moves_quickly(family_, position)) [[likely]] {
            return *count;
        }
        return Cpu::template call<&Counter::count_with_captures>(this, position);
    }

    [[gnu::flatten]] int count_with_captures(PositionOf<Family> position) const {
        MoveList<Family> moves;
        fill_with_captures(moves, position, capturers(family_, position));
        return moves.size();
    }

    std::uint64_t count_two_plies(PositionOf<Family> position) const {
        if constexpr (std::is_same_v<Family, EnglishFamily>) {
            if (position.kings == 0) {
                return position.turn == Side::white ? count_among_men<Side::white>(position)
                                                    : count_among_men<Side::black>(position);
            }
        }
        if (first_king_made(family_, position)) {
            return 0;
        }
        MoveList<Family> moves;
        fill(moves, position);
        std::uint64_t leaves = 0;
        for (const auto& move : moves) {
            leaves += count_moves(make_move(family_, position, move));
        }
        return leaves;
    }

    /// Two plies from an English position with no king. Told the side and that there are no kings,
    /// the compiler drops half of the generator's directions.
    template <Side turn>
    std::uint64_t count_among_men(const PositionOf<Family>& men) const {
        const PositionOf<Family> position{men.mine, men.theirs, 0, turn};
        std::uint64_t leaves = 0;
        const auto add = [&](const MoveOf<Family>& move) {
            auto next = make_move(family_, position, move);
            next.kings = 0;  // A man just crowned is jumped like any other.
            leaves += count_moves(next);
        };
        if (const auto pieces = capturers(family_, position); pieces != 0) {
            MoveList<Family> moves;
            fill_with_captures(moves, position, pieces);
            std::for_each(moves.begin(), moves.end(), add);
        } else {
            for_each_plain_move(family_, position, add);
        }
        return leaves;
    }

    [[gnu::flatten]] std::uint64_t count_deep(const PositionOf<Family>* start, int depth) const {
        const PositionOf<Family> position = *start;
        if (first_king_made(family_, position)) {
            return 0;
        }
        const bool hashed = table_ != nullptr;
        const std::uint64_t key =
            hashed ? hash_key(family_, position) + depth * 0x9e3779b97f4a7c15 : 0;
        if (const auto known = hashed ? table_->find(key) : std::nullopt) {
            return *known;
        }
        MoveList<Family> moves;
        fill(moves, position);
        std::uint64_t leaves = 0;
        for (const auto& move : moves) {
            const auto next = make_move(family_, position, move);
            leaves += depth == 3 ? count_two_plies(next)
                                 : Cpu::template call<&Counter::count_deep>(this, &next, depth - 1);
        }
        if (hashed) {
            table_->store(key, leaves);
        }
        return leaves;
    }

    const Family& family_;
    bool merge_;
    CountTable* table_;
};

/// A subtree for one thread to count.
template <class Family>
struct Task {
    PositionOf<Family> position;
    std::size_t branch;
    std::uint64_t leaves = 0;
};

template <class Family, class Cpu>
std::vector<Task<Family>> one_ply_deeper(const Family& family, const Counter<Family, Cpu>& counter,
                                         const std::vector<Task<Family>>& tasks) {
    std::vector<Task<Family>> deeper;
    MoveList<Family> moves;
    for (const auto& task : tasks) {
        if (!first_king_made(family, task.position)) {
            counter.fill(moves, task.position);
            for (const auto& move : moves) {
                deeper.push_back({make_move(family, task.position, move), task.branch});
            }
        }
    }
    return deeper;
}

template <class Family, class Cpu>
void count_branches(const BitGame<Family>& game, const Counter<Family, Cpu>& counter, int depth,
                    int threads, std::vector<PerftResult::Branch>& branches) {
    const Family& family = game.family();
    std::vector<Task<Family>> tasks;
    for (std::size_t i = 0; i < branches.size(); ++i) {
        const auto move = to_bits(family, game.position(), branches[i].move);
        tasks.push_back({make_move(family, game.position(), move), i});
    }
    // Many small tasks keep every thread busy to the end.
    const auto enough = static_cast<std::size_t>(threads - 1) * 200;
    for (; depth > 2 && tasks.size() < enough; --depth) {
        tasks = one_ply_deeper(family, counter, tasks);
    }
    for_each_index(tasks.size(), threads, [&](std::size_t i, int /*thread*/) {
        tasks[i].leaves = counter.count(tasks[i].position, depth);
    });
    for (const auto& task : tasks) {
        branches[task.branch].leaves += task.leaves;
    }
}

}  // namespace

PerftResult perft(const Game& game, int depth, const PerftSettings& settings) {
    if (depth < 0 || depth > max_perft_depth) {
        throw Error(fmt::format("the depth must be from 0 to {}", max_perft_depth));
    }
    if (depth == 0) {
        return {.leaves = 1, .branches = {}};
    }
    PerftResult result;
    for (const Move& move : settings.merge_captures ? game.legal_moves() : game.legal_paths()) {
        result.branches.push_back({move, 0});
    }
    const auto table =
        settings.hash_mb > 0 ? std::make_unique<CountTable>(settings.hash_mb) : nullptr;
    with_family(game.variant(), [&]<class Family>(const Family& family) {
        with_best_cpu([&]<class Cpu>(Cpu) {
            const Counter<Family, Cpu> counter(family, settings.merge_captures, table.get());
            count_branches(BitGame(family, game), counter, depth - 1, settings.threads,
                           result.branches);
        });
    });
    for (const auto& branch : result.branches) {
        result.leaves += branch.leaves;
    }
    return result;
}

}  // namespace crownhead
