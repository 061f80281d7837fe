#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

namespace crownhead::match {

/// Who meets whom: everyone everyone, the first engine all others, or each engine the next.
enum class Format : std::uint8_t { round_robin, gauntlet, ladder };

/// Throws an Error for an unknown name.
Format parse_format(std::string_view name);
std::string_view format_name(Format format);

/// One of `count` equal parts of a match, from 1.
struct Shard {
    int index = 1;
    int count = 1;

    /// Reads `I/N`. Throws an Error for anything else.
    static Shard parse(std::string_view text);
};

/// One game of the schedule.
struct Fixture {
    /// From 0, over the whole match.
    std::int64_t number = 0;
    /// Shared by the two games that two engines play on one opening.
    std::int64_t pair = 0;
    /// Every pairing plays the same opening in a round.
    std::int64_t round = 0;
    /// The engines by their place on the command line. The first has the side that starts a game
    /// of the variant: Black in English.
    std::array<int, 2> engines{};
};

inline constexpr int max_engines = 64;
inline constexpr std::int64_t max_games = 1'000'000'000;

/// Every game of a match, worked out from its number, so that a long match takes no memory.
/// Rounds come in order, which keeps the table balanced whenever the match is stopped.
class Schedule {
public:
    /// `games` is for each pairing. Throws an Error when the match passes the limits above.
    Schedule(Format format, int engines, std::int64_t games, Shard shard = {});

    const std::vector<std::array<int, 2>>& pairings() const { return pairings_; }
    std::int64_t rounds() const { return (games_ + 1) / 2; }
    /// One past the highest game number.
    std::int64_t end() const;
    /// Whether this shard plays the game. Both games of a pair fall to the same shard.
    bool contains(std::int64_t number) const;
    /// How many games this shard plays.
    std::int64_t size() const;
    Fixture fixture(std::int64_t number) const;

private:
    std::int64_t pairing_count() const { return static_cast<std::int64_t>(pairings_.size()); }

    std::vector<std::array<int, 2>> pairings_;
    std::int64_t games_;
    Shard shard_;
};

}  // namespace crownhead::match
