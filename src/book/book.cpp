#include "crownhead/book/book.hpp"

#include <algorithm>
#include <cassert>
#include <set>
#include <tuple>

#include "crownhead/base/bytes.hpp"
#include "crownhead/base/stored_file.hpp"
#include "crownhead/rules/packed_position.hpp"
#include "embedded/book_files.hpp"

namespace crownhead {
namespace {

constexpr FileFormat book_format{"book", 1, 256 << 20};

/// An order that owes nothing to the move generator, which may change.
bool by_squares(const BookMove& a, const BookMove& b) {
    const auto squares = [](const Move& move) {
        return std::tuple(move.from(), move.to(),
                          std::set<Square>(move.captured.begin(), move.captured.end()));
    };
    return squares(a.move) < squares(b.move);
}

}  // namespace

Book Book::open(const std::string& setting) {
    if (!setting.empty() && setting != "auto") {
        return parse(read_stored_file(book_format, setting), setting);
    }
    const auto files = embedded::book_files();
    return files.empty() ? Book(english_variant()) : parse(files[0].second, "the built-in book");
}

Book Book::parse(std::string_view bytes, std::string_view name) {
    const StoredFile file = unseal(book_format, bytes, name);
    Book book(variant_of_file(file.variant, name));
    for (ByteReader reader(file.body, name); !reader.ended();) {
        auto& scores = book.scores_[std::string(reader.take(packed_size(book.variant_.board)))];
        for (int moves = reader.number<std::int16_t>(); moves > 0; --moves) {
            scores.push_back(
                std::clamp<Score>(reader.number<std::int16_t>(), -max_estimate, max_estimate));
        }
    }
    return book;
}

std::string Book::format() const {
    std::string body;
    for (const auto& [position, scores] : scores_) {
        body += position;
        append_number<std::uint16_t>(body, scores.size());
        for (const Score score : scores) {
            append_number<std::uint16_t>(body, score);
        }
    }
    return seal(book_format, {variant_.name, body});
}

std::vector<BookMove> Book::moves(const Game& game) const {
    if (game.variant() != variant_) {
        return {};
    }
    const auto found = scores_.find(pack_position(variant_.board, game.position()));
    if (found == scores_.end() || found->second.size() != game.legal_moves().size()) {
        return {};
    }
    std::vector<BookMove> moves;
    for (const Move& move : game.legal_moves()) {
        moves.push_back({move});
    }
    std::sort(moves.begin(), moves.end(), by_squares);
    for (std::size_t i = 0; i < moves.size(); ++i) {
        moves[i].score = found->second[i];
    }
    std::stable_sort(moves.begin(), moves.end(),
                     [](const BookMove& a, const BookMove& b) { return a.score > b.score; });
    return moves;
}

std::vector<BookMove> Book::best_moves(const Game& game) const {
    std::vector<BookMove> best = moves(game);
    const Score least = best.empty() ? 0 : best.front().score - equal_margin;
    std::erase_if(best, [&](const BookMove& move) { return move.score < least; });
    return best;
}

void Book::set(const Game& game, std::vector<BookMove> moves) {
    assert(moves.size() == game.legal_moves().size());
    std::sort(moves.begin(), moves.end(), by_squares);
    auto& scores = scores_[pack_position(variant_.board, game.position())];
    scores.clear();
    for (const BookMove& move : moves) {
        scores.push_back(std::clamp(move.score, -max_estimate, max_estimate));
    }
}

}  // namespace crownhead
