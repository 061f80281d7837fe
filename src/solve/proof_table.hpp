#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "crownhead/base/large_memory.hpp"
#include "crownhead/rules/bits.hpp"

namespace crownhead::solve {

/// What the searches know of each position. Unlike a transposition table it replaces nothing, since
/// a proof rests on its entries. It starts small and grows to its limit. Any number of threads may
/// read and write at once, but the other calls need it to themselves.
class ProofTable {
public:
    /// Two hashes, of which 83 bits in all must match.
    struct Key {
        std::uint64_t first;
        std::uint64_t second;
    };
    /// Of `value_bits`. 0 stands for no entry.
    using Value = std::uint64_t;
    static constexpr int value_bits = 52;

    explicit ProofTable(std::uint64_t most_bytes);

    void prefetch(Key key) const { __builtin_prefetch(shard_of(key).home(key.first)); }

    Value find(Key key) const {
        const Shard& shard = shard_of(key);
        for (const Slot* slot = shard.home(key.first);; slot = shard.after(slot)) {
            const std::uint64_t first = slot->first.load(std::memory_order_relaxed);
            if (first == 0) {
                return 0;
            }
            if (first == stored(key.first)) {
                const std::uint64_t data = slot->data.load(std::memory_order_relaxed);
                return check_of(data) == check_of(key.second) ? data & value_mask : 0;
            }
        }
    }

    /// Replaces the value by `change(value)` in one step, and returns the one that it had.
    template <class Change>
    Value update(Key key, Change change) {
        std::atomic<std::uint64_t>& data = claim(key).data;
        std::uint64_t old = data.load(std::memory_order_relaxed);
        Value value = 0;
        do {
            value = check_of(old) == check_of(key.second) ? old & value_mask : 0;
        } while (!data.compare_exchange_weak(old, check_of(key.second) | change(value),
                                             std::memory_order_relaxed));
        return value;
    }

    /// Writers must pause soon after this is set, and then call `make_room`.
    bool is_crowded() const { return crowded_.load(std::memory_order_relaxed); }
    /// Grows the table. At its limit, it drops the entries that `keep` refuses instead. False when
    /// that leaves too little room to go on.
    bool make_room(const std::function<bool(Value)>& keep, int threads);

    std::uint64_t bytes() const;

    /// An entry as it is saved.
    struct Record {
        std::uint64_t first;
        std::uint64_t data;
    };
    static constexpr int shard_count = 256;
    std::vector<Record> records(int shard, const std::function<bool(Value)>& keep) const;
    /// False when they do not fit.
    bool restore(int shard, std::span<const Record> records);

private:
    struct Slot {
        std::atomic<std::uint64_t> first;
        /// The top of the second hash, and the value.
        std::atomic<std::uint64_t> data;
    };

    /// Each one grows on its own, so that growing needs little memory to spare.
    struct Shard {
        explicit Shard(std::size_t slot_count)
            : memory(slot_count * sizeof(Slot)),
              slots(static_cast<Slot*>(memory.data())),
              size(slot_count) {}

        Slot* home(std::uint64_t first) const {
            return slots + static_cast<std::size_t>(full_product(first, size) >> 64);
        }
        Slot* after(const Slot* slot) const {
            return slot + 1 == slots + size ? slots : slots + (slot + 1 - slots);
        }

        LargeMemory memory;
        Slot* slots;
        std::size_t size;
    };
    /// On a cache line of its own, since every thread writes to it.
    struct alignas(64) Count {
        std::atomic<std::size_t> used = 0;
    };

    static constexpr std::uint64_t value_mask = (std::uint64_t{1} << value_bits) - 1;
    static std::uint64_t check_of(std::uint64_t word) { return word & ~value_mask; }
    /// An empty slot has 0.
    static std::uint64_t stored(std::uint64_t first) { return first | 1; }

    const Shard& shard_of(Key key) const { return shards_[key.second % shard_count]; }
    Slot& claim(Key key);
    void rebuild(int shard, std::size_t size, std::span<const Record> records);

    std::size_t most_slots_;
    std::vector<Shard> shards_;
    std::vector<Count> counts_;
    std::atomic<bool> crowded_ = false;
};

}  // namespace crownhead::solve
