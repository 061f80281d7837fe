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
#include "crownhead/notation/position_filter.hpp"

namespace crownhead {

/// Matches a text that holds all of its words, in any order, whatever the case and accents. Spaces
/// and commas separate the words.
class WordQuery {
public:
    explicit WordQuery(std::string_view words);

    bool is_empty() const { return words_.empty(); }
    bool matches(std::string_view text) const;

private:
    std::vector<std::string> words_;
};

/// What to look for in games. All that is given must hold.
struct PdnQuery {
    /// Each is a WordQuery of its tag.
    std::string player{};
    std::string opponent{};
    std::string white{};
    std::string black{};
    std::string event{};
    std::vector<PdnTag> tags{};
    /// `white`, `black`, `draw`, a result as PDN writes it, or the player's `win` or `loss`.
    std::string result{};
    /// The earliest and the latest date, as far as each is given.
    std::string since{};
    std::string until{};

    /// A position that the main line reaches.
    std::string fen{};
    /// In place of `fen`, a three-move ballot's number or name.
    std::string ballot{};
    /// The moves that follow it, or that open the game.
    std::string moves{};
    /// The position after `moves` counts, however the game got there.
    bool any_order = false;
    /// A BoardPattern and a MaterialFilter, which one position must fit, there or later.
    std::string pattern{};
    std::string material{};
    /// The same play with the colours reversed counts too.
    bool mirror = false;
    /// Games of any other variant never match.
    std::optional<Variant> variant{};
};

/// Games by their results.
class ResultCounts {
public:
    void add(PdnResult result, std::uint64_t games = 1) {
        counts_[static_cast<std::size_t>(result)] += games;
    }
    std::uint64_t of(PdnResult result) const { return counts_[static_cast<std::size_t>(result)]; }
    std::uint64_t games() const;
    /// Neither won nor drawn.
    std::uint64_t others() const { return of(PdnResult::unknown) + of(PdnResult::both_lose); }

private:
    std::array<std::uint64_t, 5> counts_{};
};

/// The part of a query that asks about the players, the event, the date and the result.
class TagQuery {
public:
    /// Throws an Error for a result or a date that is none.
    explicit TagQuery(const PdnQuery& query);

    bool is_empty() const { return is_empty_; }
    /// The game's moves are not looked at.
    bool matches(const PdnGame& game) const;

private:
    PdnResult wanted_result(const PdnGame& game, Side side) const;

    WordQuery player_;
    WordQuery opponent_;
    WordQuery white_;
    WordQuery black_;
    WordQuery event_;
    std::vector<std::pair<std::string, WordQuery>> tags_;
    std::string result_;
    std::optional<int> since_;
    std::optional<int> until_;
    bool is_empty_;
};

struct PdnMatch {
    /// The plies played up to it.
    int ply = 0;
    bool mirrored = false;
    /// The packed move that the game went on with, if any.
    std::string next{};
};

/// Tests games of any mix of variants against a query, and counts what was played next.
class PdnFinder {
public:
    /// Throws an Error for a part of the query that is wrong in every variant.
    explicit PdnFinder(PdnQuery query);

    /// Counts a game if it matches.
    std::optional<PdnMatch> add(const PdnGame& game);

    const ResultCounts& totals() const { return totals_; }
    /// Most played first. A game that ends at the match has no move here.
    std::vector<std::pair<std::string, ResultCounts>> next_moves() const;
    /// Why the query fits none of the games' variants; empty when it fits one.
    std::string fault() const;

    // The steps of `add`, for a store of packed games.

    const TagQuery& tags() const { return tags_; }
    std::optional<PdnMatch> match(const Variant& variant, std::string_view packed_line);
    /// A mirrored match is counted as the query sees it, with its move and result reversed.
    void count(const Variant& variant, const PdnMatch& match, PdnResult result,
               std::uint64_t games = 1);

    struct Anchor {
        PieceSets position;
        bool mirrored = false;
    };
    /// Every game that matches has one of these positions. Nothing when the query names none.
    std::optional<std::vector<Anchor>> anchors(const Variant& variant);
    /// Whether every game that has an anchor matches, where it first has one.
    bool asks_only_for_anchors() const;

private:
    /// What the main line must do, for one choice of colours.
    struct Course {
        std::optional<PieceSets> start{};
        /// Whether `start` may come anywhere in the game.
        bool floats = false;
        /// The position after each of the moves that follow it.
        std::vector<PieceSets> then{};
        std::optional<BoardPattern> pattern{};
        std::optional<MaterialFilter> material{};
        bool mirrored = false;

        std::optional<LineCursor> find(LineCursor cursor) const;
        bool plays_moves(LineCursor& cursor) const;
        bool finds_shape(LineCursor& cursor) const;
    };

    /// The query under one variant's rules.
    struct Target {
        Variant variant;
        std::vector<Course> courses{};
        std::string fault{};
    };

    const Target& target_for(const Variant& variant);
    Course course_for(const Variant& variant, bool mirror) const;

    PdnQuery query_;
    TagQuery tags_;
    std::vector<Target> targets_;
    ResultCounts totals_;
    std::map<std::string, ResultCounts> next_moves_;
};

}  // namespace crownhead
