#include "corner_shelf.hpp"

#include <algorithm>

namespace crownhead::solve {
namespace {

struct NoRoom {};

}  // namespace

std::uint64_t CornerShelf::room() const {
    const auto last = std::find_if(items_.rbegin(), items_.rend(), std::mem_fn(&Item::is_useful));
    return bytes_ - (keeps_useful_ && last != items_.rend() ? last->end : 0);
}

void CornerShelf::drop_newest() {
    items_.pop_back();
    corners_.resize(std::min(corners_.size(), items_.size()));
}

void CornerShelf::clear() {
    corners_.clear();
    items_.clear();
}

std::uint8_t* CornerShelf::take(std::uint64_t bytes, std::uint64_t spare_bytes) {
    if (bytes + spare_bytes > room()) {
        throw NoRoom();
    }
    while (top() + bytes + spare_bytes > bytes_) {
        drop_newest();
    }
    if (!block_) {
        block_.emplace(bytes_, LargeMemory::Contents::any);
    }
    // The spare memory is not in the block, so as much of that must go back to the system.
    if (touched_ + spare_bytes > bytes_) {
        touched_ = bytes_ - spare_bytes;
        block_->discard_from(touched_);
    }
    touched_ = std::max(touched_, top() + bytes);
    return static_cast<std::uint8_t*>(block_->data()) + top();
}

endgame::Corner* CornerShelf::start(std::shared_ptr<const endgame::CornerPlan> plan,
                                    std::uint64_t spare_bytes) {
    if (!items_.empty() && !items_.back().is_useful) {
        drop_newest();
    }
    std::uint64_t size = 0;
    try {
        auto corner = std::make_unique<endgame::Corner>(std::move(plan), [&](std::size_t bytes) {
            size = (bytes + 63) / 64 * 64;
            return take(size, spare_bytes);
        });
        return items_.emplace_back(Item{std::move(corner), top() + size}).corner.get();
    } catch (const NoRoom&) {
        return nullptr;
    }
}

}  // namespace crownhead::solve
