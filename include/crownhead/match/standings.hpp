#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "crownhead/match/clock.hpp"
#include "crownhead/match/schedule.hpp"
#include "crownhead/match/statistics.hpp"

namespace crownhead::match {

/// Why a game ended. From `time` on, the loser forfeited.
enum class Ending : std::uint8_t {
    rules,
    resignation,
    score,
    database,
    length,
    time,
    crash,
    hang,
    flood,
    illegal,
};

/// In the order of the enumeration.
inline constexpr std::array<std::string_view, 10> ending_names{
    "rules", "resignation", "score", "database", "length",
    "time",  "crash",       "hang",  "flood",    "illegal"};

using EndingCounts = std::array<std::int64_t, ending_names.size()>;

constexpr std::string_view ending_name(Ending ending) {
    return ending_names.at(static_cast<std::size_t>(ending));
}
constexpr bool is_forfeit(Ending ending) { return ending >= Ending::time; }

/// The time that an engine really took, as the referee measured it.
struct TimeUsed {
    std::int64_t moves = 0;
    Seconds total{};
    Seconds longest{};

    TimeUsed& operator+=(const TimeUsed& other);
};

/// A finished game. `outcome` and `time` follow the order of its Fixture's engines.
struct GameRecord {
    std::int64_t number = 0;
    std::string opening;
    /// For the first engine of the fixture.
    Outcome outcome = Outcome::draw;
    Ending ending = Ending::rules;
    /// The ending in plain words.
    std::string reason;
    int plies = 0;
    std::array<TimeUsed, 2> time{};
    std::string pdn;
    /// Of a forfeit, what it takes to see it again. It is not saved.
    std::string replay{};
};

/// Of the files that an engine plays with, by their names.
using Checksums = std::map<std::string, std::string>;

/// What a match is, apart from how it is run. Results belong together only if their plans agree.
struct Plan {
    struct Engine {
        std::string name;
        std::string settings;
    };

    std::string variant;
    std::vector<Engine> engines;
    Format format = Format::round_robin;
    /// For each pairing.
    std::int64_t games = 0;
    std::string openings;
    std::string adjudication;
    std::optional<Sprt> sprt;
    Shard shard;
    /// By engine. Empty when they were not recorded, as in version 1 of the results file.
    std::vector<Checksums> files{};

    Schedule schedule() const { return {format, static_cast<int>(engines.size()), games, shard}; }
};

/// The totals of a match so far. They take one bit a game, so memory stays flat.
class Standings {
public:
    struct Entry {
        /// Against all opponents.
        Tally tally;
        TimeUsed time;
        EndingCounts forfeits{};
        /// Earlier values of `tally`, evenly spaced and few, for drawing a curve.
        std::vector<Tally> history;
        std::int64_t pairs_per_sample = 1;
    };

    explicit Standings(Plan plan);

    /// Throws an Error for a game that is not in the schedule, or is already counted.
    void add(const GameRecord& game);

    const Plan& plan() const { return plan_; }
    const Schedule& schedule() const { return schedule_; }
    const std::vector<Entry>& entries() const { return entries_; }
    /// The results of `engine` against `other`.
    const Tally& between(int engine, int other) const;
    const EndingCounts& endings() const { return endings_; }

    std::int64_t games() const { return games_; }
    bool has(std::int64_t number) const;
    /// One past the highest game number counted.
    std::int64_t played_end() const { return static_cast<std::int64_t>(played_.size()); }
    /// Whether no game is left to play.
    bool complete() const;
    /// Under SPRT this is a guess, which supposes that the ratio keeps drifting as it has so far.
    double games_left() const;

    /// The SPRT's state. Both stay as they were when a bound was first crossed.
    double llr() const { return llr_; }
    Sprt::Verdict verdict() const { return verdict_; }

private:
    void add_for(const Fixture& fixture, int seat, const GameRecord& game,
                 std::optional<Outcome> other_game);

    Plan plan_;
    Schedule schedule_;
    std::vector<Entry> entries_;
    std::vector<Tally> cross_table_;
    EndingCounts endings_{};
    std::int64_t games_ = 0;
    std::vector<bool> played_;
    /// Pairs of which one game is in, with that game's outcome.
    std::map<std::int64_t, Outcome> open_pairs_;
    double llr_ = 0;
    Sprt::Verdict verdict_ = Sprt::Verdict::undecided;
};

}  // namespace crownhead::match
