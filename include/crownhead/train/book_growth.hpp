#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <span>
#include <unordered_map>
#include <vector>

#include "crownhead/book/book.hpp"
#include "crownhead/endgame/database.hpp"
#include "crownhead/notation/pdn.hpp"
#include "crownhead/search/search.hpp"

// Drop-out expansion. docs/books.md describes it.
namespace crownhead::train {

struct GrowthSettings {
    /// For each new position.
    std::uint64_t nodes = 3'000'000;
    int threads = 1;
    /// Of the roots, only the part numbered `shard`, from 0, is grown.
    int shard = 0;
    int shards = 1;
};

/// A position, and how far into a game it lies.
struct BookPlace {
    Position position;
    int ply = 0;
};

/// The positions that a book must have whatever their worth, and from which it grows.
class BookRoots {
public:
    explicit BookRoots(const Variant& variant) : variant_(variant) {}
    /// All that a ballot can give: three plies in English, and two in other games.
    static BookRoots every_opening(const Variant& variant);

    /// Takes the positions of the first `plies`, with the variations. False for another variant.
    bool add(const PdnGame& game, int plies);

    const Variant& variant() const { return variant_; }
    std::size_t size() const { return roots_.size(); }
    bool contains(std::uint64_t key) const { return numbers_.contains(key); }
    /// The shard's own, with the most played first.
    std::vector<BookPlace> of_shard(const GrowthSettings& settings) const;
    std::size_t missing_from(const Book& book, const GrowthSettings& settings) const;

private:
    struct Root {
        BookPlace place;
        std::uint64_t key = 0;
        std::uint64_t times = 0;
    };

    void add(const Game& game);

    Variant variant_;
    std::vector<Root> roots_;
    std::unordered_map<std::uint64_t, std::size_t> numbers_;
};

/// Adds positions to a book. The threads make no difference to the result.
class BookGrower {
public:
    BookGrower(Book& book, const GrowthSettings& settings, const endgame::Database& endgames)
        : book_(book), settings_(settings), endgames_(endgames) {}

    /// Up to `most` of the positions outside the book that play is likeliest to reach.
    std::vector<BookPlace> plan_round(const BookRoots& roots, std::size_t most) const;
    /// Searches each, and adds it.
    void add(std::span<const BookPlace> places);

private:
    Book& book_;
    GrowthSettings settings_;
    const endgame::Database& endgames_;
    std::deque<Search> searches_;
};

/// Gives each move that stays in the book the score of the position that it leads to.
void back_up(Book& book);

}  // namespace crownhead::train
