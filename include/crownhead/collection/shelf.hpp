#pragma once

#include <cstddef>
#include <deque>
#include <string>
#include <vector>

#include "crownhead/collection/game_source.hpp"

namespace crownhead::collection {

/// Games in memory, with only their tags and main lines. A search reads them all.
class Shelf final : public GameSource {
public:
    static constexpr std::size_t most_megabytes = 128;

    /// Throws an Error when the shelf is full.
    void add(const PdnGame& game);
    /// Uses up a number, so that the later games keep theirs.
    void add_gap();
    std::size_t size() const { return games_.size(); }

    std::uint64_t find(PdnFinder& finder, std::uint64_t most, const OnFound& list) override;

private:
    struct Entry {
        std::size_t variant = 0;
        std::string tags{};
        std::string result{};
        Side red = Side::black;
        /// Empty for a gap.
        std::string line{};
    };

    void keep(Entry entry);

    std::vector<Variant> variants_;
    std::deque<Entry> games_;
    std::size_t bytes_ = 0;
};

}  // namespace crownhead::collection
