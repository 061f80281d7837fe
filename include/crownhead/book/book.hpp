#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "crownhead/rules/game.hpp"
#include "crownhead/rules/score.hpp"

namespace crownhead {

struct BookMove {
    Move move;
    /// For the side that plays it.
    Score score = 0;
};

/// Opening positions of one variant, each with a score for every legal move. docs/formats.md has
/// the file format.
class Book {
public:
    /// Moves that score within this of the best are as good as it.
    static constexpr Score equal_margin = 2;

    explicit Book(const Variant& variant) : variant_(variant) {}

    /// "auto" or "" for the built-in English book, or else a file. Throws an Error that names a bad
    /// file.
    static Book open(const std::string& setting);
    static Book parse(std::string_view bytes, std::string_view name);
    std::string format() const;

    const Variant& variant() const { return variant_; }
    std::size_t size() const { return scores_.size(); }

    /// Every legal move, best first; none when the position is not in the book.
    std::vector<BookMove> moves(const Game& game) const;
    /// Those of them that are as good as the best.
    std::vector<BookMove> best_moves(const Game& game) const;
    /// `moves` must hold every legal move once.
    void set(const Game& game, std::vector<BookMove> moves);

private:
    Variant variant_;
    /// By packed position. The scores are in the order of the moves' squares.
    std::map<std::string, std::vector<Score>, std::less<>> scores_;
};

}  // namespace crownhead
