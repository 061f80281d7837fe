#pragma once

#include <cstddef>
#include <cstdint>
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

/// For the first `plies` of a game, a move within `margin` of the best is as good as it.
struct BookVariety {
    int plies = 20;
    Score margin = 2;
};

/// Opening positions of one variant, each with a score for every legal move. docs/formats.md has
/// the file format.
class Book {
public:
    explicit Book(const Variant& variant) : variant_(variant) {}

    static bool is_built_in(std::string_view setting) {
        return setting.empty() || setting == "auto";
    }
    /// A file, or the built-in book of `variant`, which is empty for most. Throws an Error that
    /// names a bad file.
    static Book open(const std::string& setting, const Variant& variant = english_variant());
    static Book parse(std::string_view bytes, std::string_view name);
    std::string format() const;

    const Variant& variant() const { return variant_; }
    std::size_t size() const { return entries_.size(); }
    std::vector<Position> positions() const;

    /// Every legal move, best first; none when the position is not in the book.
    std::vector<BookMove> moves(const Game& game) const;
    /// Those of them that may be played.
    std::vector<BookMove> best_moves(const Game& game, const BookVariety& variety = {}) const;

    /// `moves` must hold every legal move once. `ply` says how far into a game the position lies,
    /// for hosts that send no moves.
    void add(const Game& game, int ply, std::vector<BookMove> moves);
    /// The same for a position that is there already.
    void rescore(const Game& game, std::vector<BookMove> moves);
    /// Takes the positions that this book lacks. `other` must be of the same variant.
    void merge(const Book& other);

private:
    struct Entry {
        std::uint8_t ply = 0;
        /// In the order of the moves' squares.
        std::vector<Score> scores{};
    };

    std::string key_of(const Game& game) const;

    Variant variant_;
    /// By packed position.
    std::map<std::string, Entry, std::less<>> entries_;
};

}  // namespace crownhead
