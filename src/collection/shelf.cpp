#include "crownhead/collection/shelf.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "crownhead/base/error.hpp"
#include "packed_game.hpp"

namespace crownhead::collection {

void Shelf::add(const PdnGame& game) {
    const std::size_t variant =
        std::find(variants_.begin(), variants_.end(), game.variant) - variants_.begin();
    if (variant == variants_.size()) {
        variants_.push_back(game.variant);
    }
    keep({variant, pack_tags(game), game.result, game.red, pack_line(game)});
}

void Shelf::add_gap() { keep({}); }

void Shelf::keep(Entry entry) {
    const std::size_t bytes =
        sizeof(Entry) + entry.tags.size() + entry.result.size() + entry.line.size();
    if (bytes_ + bytes > most_megabytes << 20) {
        throw Error(fmt::format("a shelf holds at most {} MB of games", most_megabytes));
    }
    bytes_ += bytes;
    games_.push_back(std::move(entry));
}

std::uint64_t Shelf::find(PdnFinder& finder, std::uint64_t most, const OnFound& list) {
    const std::string no_file;
    PdnRecord record;
    std::uint64_t games = 0;
    for (const Entry& entry : games_) {
        ++record.number;
        if (entry.line.empty()) {
            continue;
        }
        ++games;
        const PackedGame game{&variants_[entry.variant], entry.tags, entry.result, entry.red,
                              entry.line};
        const auto match = game.add_to(finder, record.game);
        if (match && finder.totals().games() <= most) {
            game.unpack_heading(record.game);
            list({record.number, no_file, record, *match});
        }
    }
    return games;
}

}  // namespace crownhead::collection
