#include "piece_list.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "crownhead/base/error.hpp"
#include "crownhead/base/text.hpp"
#include "crownhead/notation/move_text.hpp"

namespace crownhead {
namespace {

bool has_bare_number(std::string_view list) {
    const auto words = split(list, ',');
    return std::any_of(words.begin(), words.end(),
                       [](auto word) { return to_integer(trim(word)).has_value(); });
}

class PieceListReader {
public:
    PieceListReader(const Variant& variant, std::string_view text)
        : variant_(variant), rest_(trim(text)) {}

    void place_all(Side side, Position& position) {
        while (skip(','), !rest_.empty()) {
            const Piece piece = take_king_mark() ? king_of(side) : man_of(side);
            const Square first = take_square();
            Square last = first;
            if (skip('-')) {
                if (is_king(piece)) {
                    take_king_mark();
                }
                last = take_square();
            }
            place(first, last, piece, position);
        }
    }

private:
    bool skip(char sign) {
        const bool found = rest_.starts_with(sign);
        while (rest_.starts_with(sign)) {
            rest_ = trim(rest_.substr(1));
        }
        return found;
    }

    bool take_king_mark() {
        // Boards of 11 and 12 have a k-file, which is what `k3` means where squares have letters.
        const bool is_file = variant_.algebraic && variant_.board.size() > 10 &&
                             rest_.starts_with('k') && rest_.size() > 1 && is_digit(rest_[1]);
        if (is_file || rest_.empty() || to_lower(rest_[0]) != 'k') {
            return false;
        }
        rest_ = trim(rest_.substr(1));
        return true;
    }

    Square take_square() {
        const std::size_t length = std::min(rest_.find_first_of(",- \t\r\n"), rest_.size());
        if (length == 0) {
            throw Error(rest_.empty() ? "a square is missing at the end of a list"
                                      : "a square is missing before " + excerpt(rest_));
        }
        refuse_ghost(rest_.substr(0, length));
        const Square square = parse_square(variant_, rest_.substr(0, length));
        rest_ = trim(rest_.substr(length));
        return square;
    }

    /// lidraughts marks the victims of an unfinished capture with G for a man and P for a king.
    void refuse_ghost(std::string_view word) const {
        const auto rank = to_integer(word.substr(1));
        const bool is_square =
            word[0] == 'G' && rank && *rank <= variant_.board.size() && !has_numbers_;
        if ((word[0] == 'G' || word[0] == 'P') && word.size() > 1 && !is_square) {
            throw Error(fmt::format(
                "{} is a piece taken in a capture that is not finished; give the position before "
                "or after the whole move",
                excerpt(word)));
        }
    }

    void place(Square first, Square last, Piece piece, Position& position) const {
        if (last < first) {
            throw Error(fmt::format("the range {}-{} runs backwards", variant_.square_name(first),
                                    variant_.square_name(last)));
        }
        // `a1-a3` would mean one thing by numbers and another to whoever typed it.
        const Board& board = variant_.board;
        if (named_by_letter_ && board.coordinates(first).rank != board.coordinates(last).rank) {
            throw Error("a range of lettered squares must stay on one rank");
        }
        for (Square square = first; square <= last; ++square) {
            if (position[square] != Piece::none) {
                throw Error(fmt::format("square {} is used twice", variant_.square_name(square)));
            }
            position[square] = piece;
        }
    }

    const Variant& variant_;
    std::string_view rest_;
    bool named_by_letter_ = std::any_of(rest_.begin(), rest_.end(),
                                        [](char c) { return is_letter(c) && to_lower(c) != 'k'; });
    bool has_numbers_ = has_bare_number(rest_);
};

}  // namespace

void place_pieces(const Variant& variant, std::string_view list, Side side, Position& position) {
    PieceListReader(variant, list).place_all(side, position);
}

}  // namespace crownhead
