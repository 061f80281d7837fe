#include "crownhead/book/book.hpp"

#include <algorithm>
#include <cassert>
#include <set>
#include <utility>

#include "crownhead/base/bytes.hpp"
#include "crownhead/base/stored_file.hpp"
#include "crownhead/rules/packed_position.hpp"
#include "embedded/book_files.hpp"

namespace crownhead {
namespace {

constexpr FileFormat book_format{"book", 2, 256 << 20};

/// An order that owes nothing to the move generator, which may change.
bool by_squares(const BookMove& a, const BookMove& b) {
    const auto ends = [](const Move& move) { return std::pair(move.from(), move.to()); };
    const auto victims = [](const Move& move) {
        return std::set<Square>(move.captured.begin(), move.captured.end());
    };
    return ends(a.move) != ends(b.move) ? ends(a.move) < ends(b.move)
                                        : victims(a.move) < victims(b.move);
}

}  // namespace

Book Book::open(const std::string& setting, const Variant& variant) {
    if (!is_built_in(setting)) {
        return parse(read_stored_file(book_format, setting), setting);
    }
    for (const auto& [name, bytes] : embedded::book_files()) {
        if (name == variant.name && !variant.is_custom()) {
            return parse(bytes, "the built-in book");
        }
    }
    return Book(variant);
}

Book Book::parse(std::string_view bytes, std::string_view name) {
    const StoredFile file = unseal(book_format, bytes, name);
    Book book(variant_of_file(file.variant, name));
    for (ByteReader reader(file.body, name); !reader.ended();) {
        std::string key(reader.take(packed_size(book.variant_.board)));
        Entry entry{file.version > 1 ? reader.number<std::uint8_t>() : std::uint8_t{0}};
        const std::size_t moves = reader.number<std::uint16_t>();
        ByteReader scores(reader.take(moves * sizeof(std::int16_t)), name);
        entry.scores.resize(moves);
        for (Score& score : entry.scores) {
            score = std::clamp<Score>(scores.number<std::int16_t>(), -max_estimate, max_estimate);
        }
        book.entries_.emplace_hint(book.entries_.end(), std::move(key), std::move(entry));
    }
    return book;
}

std::string Book::format() const {
    std::string body;
    for (const auto& [position, entry] : entries_) {
        body += position;
        append_number<std::uint8_t>(body, entry.ply);
        append_number<std::uint16_t>(body, entry.scores.size());
        for (const Score score : entry.scores) {
            append_number<std::uint16_t>(body, score);
        }
    }
    return seal(book_format, {stored_name(variant_), body});
}

std::vector<Position> Book::positions() const {
    std::vector<Position> positions;
    positions.reserve(size());
    for (const auto& [key, entry] : entries_) {
        positions.push_back(unpack_position(variant_.board, key));
    }
    return positions;
}

std::vector<BookMove> Book::moves(const Game& game) const {
    const auto found = game.variant() == variant_ ? entries_.find(key_of(game)) : entries_.end();
    if (found == entries_.end() || found->second.scores.size() != game.legal_moves().size()) {
        return {};
    }
    std::vector<BookMove> moves;
    for (const Move& move : game.legal_moves()) {
        moves.push_back({move});
    }
    std::sort(moves.begin(), moves.end(), by_squares);
    for (std::size_t i = 0; i < moves.size(); ++i) {
        moves[i].score = found->second.scores[i];
    }
    std::stable_sort(moves.begin(), moves.end(),
                     [](const BookMove& a, const BookMove& b) { return a.score > b.score; });
    return moves;
}

std::vector<BookMove> Book::best_moves(const Game& game, const BookVariety& variety) const {
    std::vector<BookMove> best = moves(game);
    // After four steps sideways a position may be a repetition, which only a search allows for.
    if (best.empty() || game.king_move_plies() >= 4) {
        return {};
    }
    const int ply = game.start() == variant_.start_position()
                        ? game.plies()
                        : std::max<int>(game.plies(), entries_.at(key_of(game)).ply);
    const Score least = best.front().score - (ply < variety.plies ? variety.margin : 0);
    std::erase_if(best, [&](const BookMove& move) { return move.score < least; });
    return best;
}

void Book::add(const Game& game, int ply, std::vector<BookMove> moves) {
    entries_[key_of(game)].ply = static_cast<std::uint8_t>(std::min(ply, UINT8_MAX));
    rescore(game, std::move(moves));
}

void Book::rescore(const Game& game, std::vector<BookMove> moves) {
    assert(moves.size() == game.legal_moves().size());
    std::sort(moves.begin(), moves.end(), by_squares);
    auto& scores = entries_.at(key_of(game)).scores;
    scores.clear();
    for (const BookMove& move : moves) {
        scores.push_back(std::clamp(move.score, -max_estimate, max_estimate));
    }
}

void Book::merge(const Book& other) {
    assert(other.variant_ == variant_);
    entries_.insert(other.entries_.begin(), other.entries_.end());
}

std::string Book::key_of(const Game& game) const {
    return pack_position(variant_.board, game.position());
}

}  // namespace crownhead
