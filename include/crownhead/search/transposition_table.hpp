#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <cassert>
#include <cstdint>
#include <span>

#include "crownhead/base/large_memory.hpp"
#include "crownhead/rules/bits.hpp"
#include "crownhead/rules/score.hpp"

namespace crownhead {

/// What a stored score says of the true one. `exact` is both bounds.
enum class Bound : std::uint8_t { none, upper, lower, exact };

inline constexpr int no_move = 511;

struct TableEntry {
    Score score = 0;
    int depth = 0;
    Bound bound = Bound::none;
    /// The best move's index in the generator's list. Unlike its end squares, that names a capture.
    int move = no_move;

    bool proves_at_least(Score value) const { return bound >= Bound::lower && score >= value; }
    bool proves_at_most(Score value) const {
        return (bound == Bound::upper || bound == Bound::exact) && score <= value;
    }
};

/// The table that all threads share. An entry is one atomic word, so it needs no lock and cannot be
/// torn. From the top: 26 bits of the key, age 4, move 9, bound 2, depth 7, score 16.
class TranspositionTable {
public:
    /// Throws an Error when the memory cannot be had.
    explicit TranspositionTable(int megabytes);

    void clear();
    /// Clears a table in which only `keys` have been stored.
    void clear(std::span<const std::uint64_t> keys);
    /// Past this many keys, clearing it all is as quick.
    std::size_t keys_worth_listing() const { return bucket_count_ / 64; }
    /// Makes the entries stored so far the first to be replaced.
    void begin_search() { age_ = (age_ + 1) & age_mask; }
    /// Thousandths of the table that this search has written.
    int fill() const;

    void prefetch(std::uint64_t key) const { __builtin_prefetch(&bucket_of(key)); }

    /// An entry with `Bound::none` when the key is not there.
    TableEntry find(std::uint64_t key) const {
        std::uint64_t found = std::uint64_t{no_move} << move_shift;
        for (const auto& slot : bucket_of(key).slots) {
            const std::uint64_t word = slot.load(std::memory_order_relaxed);
            found = matches(word, key) ? word : found;
        }
        return {static_cast<std::int16_t>(found), depth_of(found),
                static_cast<Bound>(found >> bound_shift & 3), move_of(found)};
    }

    void store(std::uint64_t key, const TableEntry& entry) {
        assert(entry.depth >= 0 && entry.depth < 128 && entry.move >= 0 && entry.move <= no_move);
        assert(entry.score == static_cast<std::int16_t>(entry.score));
        // The cheapest slot to give up, with its index in the low bits so that no branch is needed.
        Bucket& bucket = bucket_of(key);
        int cheapest = 1 << 30;
        for (int i = 0; i < slots_per_bucket; ++i) {
            const std::uint64_t word = bucket.slots[i].load(std::memory_order_relaxed);
            const int worth = 256 + depth_of(word) - 4 * ((age_ - age_of(word)) & age_mask);
            cheapest = std::min(cheapest, (matches(word, key) ? 0 : worth) * slots_per_bucket + i);
        }
        bucket.slots[cheapest % slots_per_bucket].store(
            key << check_shift | std::uint64_t{age_} << age_shift |
                static_cast<std::uint64_t>(entry.move) << move_shift |
                static_cast<std::uint64_t>(entry.bound) << bound_shift |
                static_cast<std::uint64_t>(entry.depth) << depth_shift |
                static_cast<std::uint16_t>(entry.score),
            std::memory_order_relaxed);
    }

private:
    static constexpr int slots_per_bucket = 4;
    static constexpr int depth_shift = 16;
    static constexpr int bound_shift = 23;
    static constexpr int move_shift = 25;
    static constexpr int age_shift = 34;
    static constexpr int check_shift = 38;
    static constexpr int age_mask = 15;

    struct Bucket {
        std::array<std::atomic<std::uint64_t>, slots_per_bucket> slots;
    };
    static_assert(sizeof(Bucket) == 32, "a bucket must not straddle cache lines");

    static bool matches(std::uint64_t word, std::uint64_t key) {
        return (word ^ key << check_shift) >> check_shift == 0;
    }
    static int depth_of(std::uint64_t word) { return static_cast<int>(word >> depth_shift & 127); }
    static int move_of(std::uint64_t word) { return static_cast<int>(word >> move_shift & 511); }
    static int age_of(std::uint64_t word) { return static_cast<int>(word >> age_shift & age_mask); }

    /// The key's high bits choose the bucket, and its low bits are the check.
    Bucket& bucket_of(std::uint64_t key) const {
        return buckets_[static_cast<std::size_t>(full_product(key, bucket_count_) >> 64)];
    }

    LargeMemory memory_;
    Bucket* buckets_;
    std::size_t bucket_count_;
    std::uint8_t age_ = 0;
};

}  // namespace crownhead
