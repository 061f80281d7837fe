#include "proof_table.hpp"

#include <algorithm>

#include "crownhead/base/error.hpp"
#include "crownhead/base/parallel.hpp"

namespace crownhead::solve {
namespace {

/// Enough that the writers which are about to pause cannot fill what is left of a crowded shard.
constexpr std::size_t least_slots = 1024;

constexpr std::size_t crowded_from(std::size_t slots) { return slots / 4 * 3; }

}  // namespace

ProofTable::ProofTable(std::uint64_t most_bytes)
    : most_slots_(std::max<std::size_t>(most_bytes / shard_count / sizeof(Slot), least_slots)),
      counts_(shard_count) {
    shards_.reserve(shard_count);
    for (int i = 0; i < shard_count; ++i) {
        shards_.emplace_back(least_slots);
    }
}

ProofTable::Slot& ProofTable::claim(Key key) {
    const Shard& shard = shard_of(key);
    for (Slot* slot = shard.home(key.first);; slot = shard.after(slot)) {
        std::uint64_t first = slot->first.load(std::memory_order_relaxed);
        if (first == 0 && slot->first.compare_exchange_strong(first, stored(key.first))) {
            const std::size_t used = ++counts_[key.second % shard_count].used;
            if (used >= crowded_from(shard.size)) {
                crowded_ = true;
                if (used >= shard.size - shard.size / 16) {
                    throw Error("the table of the proof is full");
                }
            }
            return *slot;
        }
        if (first == stored(key.first)) {
            return *slot;
        }
    }
}

std::vector<ProofTable::Record> ProofTable::records(int shard,
                                                    const std::function<bool(Value)>& keep) const {
    std::vector<Record> list;
    list.reserve(counts_[shard].used);
    for (const Slot& slot : std::span(shards_[shard].slots, shards_[shard].size)) {
        if (const std::uint64_t data = slot.data.load(std::memory_order_relaxed);
            (data & value_mask) != 0 && keep(data & value_mask)) {
            list.push_back({slot.first.load(std::memory_order_relaxed), data});
        }
    }
    return list;
}

void ProofTable::rebuild(int shard, std::size_t size, std::span<const Record> records) {
    const Shard& fresh = shards_[shard] = Shard(size);
    for (const auto [first, data] : records) {
        Slot* slot = fresh.home(first);
        while (slot->first.load(std::memory_order_relaxed) != 0) {
            slot = fresh.after(slot);
        }
        slot->first.store(first, std::memory_order_relaxed);
        slot->data.store(data, std::memory_order_relaxed);
    }
    counts_[shard].used = records.size();
}

bool ProofTable::restore(int shard, std::span<const Record> records) {
    const std::size_t size = std::clamp(records.size() * 2, least_slots, most_slots_);
    const bool fits = records.size() <= crowded_from(size);
    if (fits) {
        rebuild(shard, size, records);
    }
    return fits;
}

bool ProofTable::make_room(const std::function<bool(Value)>& keep, int threads) {
    const bool at_limit = bytes() == most_slots_ * shard_count * sizeof(Slot);
    for_each_index(shard_count, threads, [&](std::size_t index, int /*thread*/) {
        const int shard = static_cast<int>(index);
        const auto list = records(shard, [&](Value value) { return !at_limit || keep(value); });
        rebuild(shard, std::min(shards_[shard].size * 4, most_slots_), list);
    });
    crowded_ = at_limit && std::any_of(counts_.begin(), counts_.end(), [&](const Count& count) {
                   return count.used > crowded_from(most_slots_) / 8 * 7;
               });
    return !crowded_;
}

std::uint64_t ProofTable::bytes() const {
    std::uint64_t sum = 0;
    for (const Shard& shard : shards_) {
        sum += shard.size * sizeof(Slot);
    }
    return sum;
}

}  // namespace crownhead::solve
