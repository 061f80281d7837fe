#include "crownhead/search/transposition_table.hpp"

#include <cstring>

namespace crownhead {

TranspositionTable::TranspositionTable(int megabytes)
    : memory_(static_cast<std::size_t>(megabytes) << 20),
      buckets_(static_cast<Bucket*>(memory_.data())),
      bucket_count_(memory_.size() / sizeof(Bucket)) {}

void TranspositionTable::clear() {
    std::memset(memory_.data(), 0, memory_.size());
    age_ = 0;
}

void TranspositionTable::clear(std::span<const std::uint64_t> keys) {
    for (const std::uint64_t key : keys) {
        for (auto& slot : bucket_of(key).slots) {
            slot.store(0, std::memory_order_relaxed);
        }
    }
    age_ = 0;
}

int TranspositionTable::fill() const {
    int used = 0;
    for (int i = 0; i < 1000; ++i) {
        const auto& slot = buckets_[i / slots_per_bucket].slots[i % slots_per_bucket];
        const std::uint64_t word = slot.load(std::memory_order_relaxed);
        used += word != 0 && age_of(word) == age_ ? 1 : 0;
    }
    return used;
}

}  // namespace crownhead
