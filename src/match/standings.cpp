#include "crownhead/match/standings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cassert>
#include <numeric>

#include "crownhead/base/error.hpp"

namespace crownhead::match {
namespace {

constexpr std::size_t max_samples = 256;

/// When the history is full, every second sample is dropped and the spacing doubles.
void sample(Standings::Entry& entry) {
    const PairCounts& counts = entry.tally.pairs;
    const std::int64_t pairs = std::accumulate(counts.begin(), counts.end(), std::int64_t{0});
    if (pairs % entry.pairs_per_sample != 0) {
        return;
    }
    entry.history.push_back(entry.tally);
    if (entry.history.size() == max_samples) {
        for (std::size_t i = 0; i < max_samples / 2; ++i) {
            entry.history[i] = entry.history[2 * i + 1];
        }
        entry.history.resize(max_samples / 2);
        entry.pairs_per_sample *= 2;
    }
}

}  // namespace

TimeUsed& TimeUsed::operator+=(const TimeUsed& other) {
    moves += other.moves;
    total += other.total;
    longest = std::max(longest, other.longest);
    return *this;
}

Standings::Standings(Plan plan)
    : plan_(std::move(plan)),
      schedule_(plan_.schedule()),
      entries_(plan_.engines.size()),
      cross_table_(entries_.size() * entries_.size()) {}

const Tally& Standings::between(int engine, int other) const {
    return cross_table_.at(engine * entries_.size() + other);
}

bool Standings::has(std::int64_t number) const { return number < played_end() && played_[number]; }

bool Standings::complete() const {
    return games_ == schedule_.size() ||
           (verdict_ != Sprt::Verdict::undecided && open_pairs_.empty());
}

double Standings::games_left() const {
    const auto scheduled = static_cast<double>(schedule_.size() - games_);
    if (!plan_.sprt || llr_ == 0) {
        return scheduled;
    }
    const double bound = llr_ > 0 ? plan_.sprt->upper_bound() : plan_.sprt->lower_bound();
    return std::clamp(static_cast<double>(games_) * (bound / llr_ - 1), 0.0, scheduled);
}

void Standings::add(const GameRecord& game) {
    if (!schedule_.contains(game.number)) {
        throw Error(fmt::format("game {} is not in the schedule", game.number + 1));
    }
    if (has(game.number)) {
        throw Error(fmt::format("game {} is there twice", game.number + 1));
    }
    played_.resize(std::max(played_end(), game.number + 1));
    played_[game.number] = true;
    ++games_;
    ++endings_.at(static_cast<std::size_t>(game.ending));

    const Fixture fixture = schedule_.fixture(game.number);
    const auto other = open_pairs_.extract(fixture.pair);
    if (!other) {
        open_pairs_[fixture.pair] = game.outcome;
    }
    // The engines sat the other way round in the pair's other game.
    add_for(fixture, 0, game, other ? std::optional(opposite(other.mapped())) : std::nullopt);
    add_for(fixture, 1, game, other ? std::optional(other.mapped()) : std::nullopt);

    if (other && plan_.sprt && verdict_ == Sprt::Verdict::undecided) {
        llr_ = plan_.sprt->llr(entries_[0].tally.pairs);
        verdict_ = plan_.sprt->verdict(llr_);
    }
}

void Standings::add_for(const Fixture& fixture, int seat, const GameRecord& game,
                        std::optional<Outcome> other_game) {
    assert(seat == 0 || seat == 1);
    const Outcome outcome = seat == 0 ? game.outcome : opposite(game.outcome);
    Tally change;
    change.add_game(outcome);
    if (other_game) {
        change.add_pair(outcome, *other_game);
    }
    const int engine = fixture.engines.at(seat);
    cross_table_[engine * entries_.size() + fixture.engines.at(1 - seat)] += change;

    Entry& entry = entries_[engine];
    entry.tally += change;
    entry.time += game.time.at(seat);
    if (outcome == Outcome::loss && is_forfeit(game.ending)) {
        ++entry.forfeits.at(static_cast<std::size_t>(game.ending));
    }
    if (other_game) {
        sample(entry);
    }
}

}  // namespace crownhead::match
