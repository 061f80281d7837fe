#include "crownhead/match/schedule.hpp"

#include <fmt/format.h>

#include <cassert>
#include <utility>

#include "crownhead/base/error.hpp"
#include "crownhead/base/text.hpp"

namespace crownhead::match {
namespace {

constexpr std::array<std::string_view, 3> format_names{"round-robin", "gauntlet", "ladder"};

bool meets(Format format, int a, int b) {
    return format == Format::round_robin || (format == Format::gauntlet ? a == 0 : b == a + 1);
}

}  // namespace

Format parse_format(std::string_view name) {
    for (std::size_t i = 0; i < format_names.size(); ++i) {
        if (name == format_names[i]) {
            return static_cast<Format>(i);
        }
    }
    throw Error("the format must be round-robin, gauntlet or ladder, not " + excerpt(name));
}

std::string_view format_name(Format format) {
    return format_names.at(static_cast<std::size_t>(format));
}

Shard Shard::parse(std::string_view text) {
    const auto parts = split(text, '/');
    if (parts.size() != 2) {
        throw Error("a shard is written I/N, as in 1/4, not " + excerpt(text));
    }
    const std::int64_t count = parse_integer(parts[1], "the number of shards", 1, 100'000);
    return {.index = static_cast<int>(parse_integer(parts[0], "the shard", 1, count)),
            .count = static_cast<int>(count)};
}

Schedule::Schedule(Format format, int engines, std::int64_t games, Shard shard)
    : games_(games), shard_(shard) {
    assert(shard.index >= 1 && shard.index <= shard.count);
    if (engines < 2 || engines > max_engines) {
        throw Error(fmt::format("a match needs 2 to {} engines, not {}", max_engines, engines));
    }
    for (int a = 0; a < engines; ++a) {
        for (int b = a + 1; b < engines; ++b) {
            if (meets(format, a, b)) {
                pairings_.push_back({a, b});
            }
        }
    }
    if (games < 1 || games > max_games / pairing_count()) {
        throw Error(fmt::format("a match has 1 to {} games in all", with_thousands(max_games)));
    }
}

std::int64_t Schedule::end() const { return 2 * rounds() * pairing_count(); }

bool Schedule::contains(std::int64_t number) const {
    if (number < 0) {
        return false;
    }
    const std::int64_t round = number / 2 / pairing_count();
    return 2 * round + number % 2 < games_ && round % shard_.count == shard_.index - 1;
}

std::int64_t Schedule::size() const {
    const auto own_rounds_below = [&](std::int64_t limit) {
        return (limit + shard_.count - shard_.index) / shard_.count;
    };
    return (own_rounds_below(rounds()) + own_rounds_below(games_ / 2)) * pairing_count();
}

Fixture Schedule::fixture(std::int64_t number) const {
    assert(number >= 0 && number < end());
    const std::int64_t pair = number / 2;
    Fixture result{.number = number,
                   .pair = pair,
                   .round = pair / pairing_count(),
                   .engines = pairings_[static_cast<std::size_t>(pair % pairing_count())]};
    if (number % 2 == 1) {
        std::swap(result.engines[0], result.engines[1]);
    }
    return result;
}

}  // namespace crownhead::match
