#include "crownhead/notation/fen.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <utility>

#include "crownhead/base/error.hpp"
#include "crownhead/base/text.hpp"
#include "crownhead/notation/move_text.hpp"
#include "crownhead/rules/game.hpp"
#include "typed_text.hpp"

namespace crownhead {
namespace {

/// Strips a `[FEN "..."]` tag, quotes and a final full stop.
std::string_view unwrap(std::string_view text) {
    const auto strip = [&](std::string_view front, std::string_view back) {
        text = trim(text);
        text.remove_prefix(std::min(text.find_first_not_of(front), text.size()));
        text = text.substr(0, text.find_last_not_of(back) + 1);
    };
    strip("[\"' \t", "]\"'.;, \t");
    if (equals_ignoring_case(text.substr(0, 3), "fen")) {
        text.remove_prefix(3);
        strip("\"': \t", "");
    }
    return text;
}

std::optional<Side> side_of_letter(char letter) {
    switch (to_lower(letter)) {
    case 'w':
        return Side::white;
    case 'b':
        return Side::black;
    default:
        return std::nullopt;
    }
}

/// Some servers append move counters, as in `:H0:F12`.
bool is_counter(std::string_view field) {
    return (to_lower(field[0]) == 'h' || to_lower(field[0]) == 'f') && to_integer(field.substr(1));
}

/// Reads one side's list, such as `K1-4, 9, Kc3`.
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
        const Square square = parse_square(variant_, rest_.substr(0, length));
        rest_ = trim(rest_.substr(length));
        return square;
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
};

Side parse_turn(std::string_view field) {
    const auto turn = field.size() == 1 ? side_of_letter(field[0]) : std::nullopt;
    if (!turn) {
        throw Error(fmt::format(
            "a FEN starts with the side to move, W or B, as in B:W21-32:B1-12, not with {}",
            excerpt(field)));
    }
    return *turn;
}

}  // namespace

Position parse_fen(const Variant& variant, std::string_view text) {
    const std::string plain = plain_punctuation(text);
    const auto fields = split(unwrap(plain), ':');
    Position position;
    position.turn = parse_turn(trim(fields[0]));

    std::array<bool, 2> listed{};
    for (std::size_t i = 1; i < fields.size(); ++i) {
        const std::string_view field = trim(fields[i]);
        if (field.empty() || (i > 2 && is_counter(field))) {
            continue;
        }
        const auto side = side_of_letter(field[0]);
        if (!side) {
            throw Error("a list of pieces starts with W or B, unlike " + excerpt(field));
        }
        if (std::exchange(listed[index(*side)], true)) {
            throw Error(fmt::format("{}'s pieces are listed twice", side_name(*side)));
        }
        PieceListReader(variant, field.substr(1)).place_all(*side, position);
    }
    for (const Side side : {Side::white, Side::black}) {
        if (!listed[index(side)]) {
            throw Error(fmt::format("the FEN has no list of {}'s pieces; write :{} if it has none",
                                    side_name(side), side_name(side)[0]));
        }
    }
    if (position.count(Side::white) + position.count(Side::black) == 0) {
        throw Error("the board is empty");
    }
    check_position(variant, position);
    return position;
}

std::string format_fen(const Variant& variant, const Position& position) {
    std::string text(1, side_name(position.turn)[0]);
    for (const Side side : {Side::white, Side::black}) {
        text += ':';
        text += side_name(side)[0];
        const char* separator = "";
        for (Square square = 1; square <= variant.board.square_count(); ++square) {
            if (belongs_to(position[square], side)) {
                text += std::exchange(separator, ",");
                text += is_king(position[square]) ? "K" : "";
                text += variant.square_name(square);
            }
        }
    }
    return text;
}

}  // namespace crownhead
