#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <utility>

#include "crownhead/search/transposition_table.hpp"

namespace crownhead {

/// The first keys that one thread has stored, so that a large table can be cleared after a short
/// search at the cost of the search and not of the table.
class StoreLog {
public:
    explicit StoreLog(const TranspositionTable& table)
        : capacity_(std::min(table.keys_worth_listing(), most_keys)),
          keys_(new std::uint64_t[capacity_]) {}

    void note(std::uint64_t key) {
        if (size_ < capacity_) [[unlikely]] {
            keys_[size_++] = key;
        }
    }

    /// Takes the thread's entries out of `table`. False when there were too many to keep track of.
    bool undo(TranspositionTable& table) {
        const std::size_t size = std::exchange(size_, 0);
        if (size < capacity_) {
            table.clear({keys_.get(), size});
        }
        return size < capacity_;
    }

private:
    static constexpr std::size_t most_keys = 4 << 20;

    std::size_t capacity_;
    std::size_t size_ = 0;
    /// Left unset, so that the system lends its memory only as it is used.
    std::unique_ptr<std::uint64_t[]> keys_;  // NOLINT(modernize-avoid-c-arrays)
};

}  // namespace crownhead
