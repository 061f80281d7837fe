#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "crownhead/notation/pdn.hpp"

namespace crownhead {

/// Matches a text that holds all of its words, in any order, whatever the case and accents. Spaces
/// and commas separate the words.
class WordQuery {
public:
    explicit WordQuery(std::string_view words);

    bool matches(std::string_view text) const;

private:
    std::vector<std::string> words_;
};

/// What to look for in games. All that is given must hold.
struct PdnQuery {
    /// Each is a WordQuery of its tag.
    std::string player;
    std::string opponent;
    std::string white;
    std::string black;
    std::string event;
    std::vector<PdnTag> tags;
    /// `white`, `black`, `draw`, a result as PDN writes it, or the player's `win` or `loss`.
    std::string result;
    /// A position that the main line reaches.
    std::string fen;
    /// The moves that follow it, or that open the game.
    std::string moves;
    /// The position after `moves` counts, however the game got there.
    bool any_order = false;
};

/// Games by their results.
class ResultCounts {
public:
    void add(PdnResult result) { ++counts_[static_cast<std::size_t>(result)]; }
    std::uint64_t of(PdnResult result) const { return counts_[static_cast<std::size_t>(result)]; }
    std::uint64_t games() const;
    /// Neither won nor drawn.
    std::uint64_t others() const { return of(PdnResult::unknown) + of(PdnResult::both_lose); }

private:
    std::array<std::uint64_t, 5> counts_{};
};

/// Tests games of any mix of variants against a query, and counts what was played next.
class PdnFinder {
public:
    /// Throws an Error for a result that is none.
    explicit PdnFinder(PdnQuery query);

    /// For a game that matches, counts it and returns the plies played up to the match.
    std::optional<int> add(const PdnGame& game);

    const ResultCounts& totals() const { return totals_; }
    /// Most played first. A game that ends at the match has no move here.
    std::vector<std::pair<std::string, ResultCounts>> next_moves() const;
    /// Why the FEN or the moves fit none of the games' variants; empty when they fit one.
    std::string fault() const;

private:
    /// The query's position and moves under one variant's rules.
    struct Target {
        Variant variant;
        Position position{};
        std::vector<Move> moves{};
        std::string fault{};
    };

    const Target& target_for(const Variant& variant);
    bool tags_match(const PdnGame& game) const;
    /// The index of the step after the match.
    std::optional<std::size_t> find_step(const PdnGame& pdn, const Target& target) const;

    PdnQuery query_;
    std::vector<Target> targets_;
    ResultCounts totals_;
    std::map<std::string, ResultCounts> next_moves_;
};

}  // namespace crownhead
