#pragma once

#include <memory>
#include <vector>

#include "crownhead/base/large_memory.hpp"
#include "crownhead/endgame/corner.hpp"

namespace crownhead::solve {

/// The corners that are in memory. Even one that failed knows many positions.
///
/// They are stacked in one block. Memory that is fresh from the system can take as long to touch as
/// to fill with results, and the block costs nothing until it is touched.
class CornerShelf {
public:
    /// With `keeps_useful`, a corner that has answered a question is never dropped.
    CornerShelf(std::uint64_t bytes, bool keeps_useful)
        : bytes_(bytes), keeps_useful_(keeps_useful) {}

    /// The solved ones, the newest last.
    std::span<endgame::Corner* const> corners() const { return corners_; }
    /// The most that a new corner could have.
    std::uint64_t room() const;
    /// What has been touched.
    std::uint64_t used() const { return touched_; }

    /// Drops the corners that answered nothing, and others if need be. Null when there is no room.
    endgame::Corner* start(std::shared_ptr<const endgame::CornerPlan> plan,
                           std::uint64_t spare_bytes);
    // Of the newest.
    void mark_solved() { corners_.push_back(items_.back().corner.get()); }
    void mark_useful() { items_.back().is_useful = true; }
    void clear();

private:
    struct Item {
        std::unique_ptr<endgame::Corner> corner;
        std::uint64_t end;
        bool is_useful = false;
    };

    std::uint64_t top() const { return items_.empty() ? 0 : items_.back().end; }
    void drop_newest();
    std::uint8_t* take(std::uint64_t bytes, std::uint64_t spare_bytes);

    std::uint64_t bytes_;
    bool keeps_useful_;
    std::optional<LargeMemory> block_;
    std::uint64_t touched_ = 0;
    std::vector<Item> items_;
    std::vector<endgame::Corner*> corners_;
};

}  // namespace crownhead::solve
