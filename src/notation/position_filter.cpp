#include "crownhead/notation/position_filter.hpp"

#include <string>

#include "crownhead/base/error.hpp"
#include "crownhead/base/text.hpp"
#include "piece_list.hpp"
#include "typed_text.hpp"

namespace crownhead {
namespace {

/// Squares are numbered from one corner to the opposite one.
Square turned_round(const Board& board, Square square) { return board.square_count() + 1 - square; }

}  // namespace

Position mirrored(const Board& board, const Position& position) {
    Position twin{.turn = opponent(position.turn)};
    for (Square square = 1; square <= board.square_count(); ++square) {
        if (const Piece piece = position[square]; piece != Piece::none) {
            const Side side = opponent(owner_of(piece));
            twin[turned_round(board, square)] = is_king(piece) ? king_of(side) : man_of(side);
        }
    }
    return twin;
}

Move mirrored(const Board& board, const Move& move) {
    Move twin;
    for (const Square square : move.path) {
        twin.path.push_back(turned_round(board, square));
    }
    for (const Square square : move.captured) {
        twin.captured.push_back(turned_round(board, square));
    }
    return twin;
}

BoardPattern BoardPattern::parse(const Variant& variant, std::string_view text, bool mirror) {
    const std::string plain = plain_punctuation(text);
    const auto fields = split(plain, ':');
    BoardPattern pattern;
    Position pieces;
    // This has a piece on every square that is named, the empty ones too.
    Position named;
    for (std::size_t i = 0; i < fields.size(); ++i) {
        const std::string_view field = trim(fields[i]);
        const char letter = field.empty() ? ' ' : to_lower(field[0]);
        const Side side = letter == 'b' ? Side::black : Side::white;
        if (letter != 'w' && letter != 'b' && letter != 'e') {
            throw Error("each list of a pattern starts with W, B or E, unlike " + excerpt(field));
        }
        if (i == 0 && field.size() == 1 && letter != 'e') {
            pattern.names_turn_ = true;
            pieces.turn = side;
        }
        place_pieces(variant, field.substr(1), side, named);
        if (letter != 'e') {
            place_pieces(variant, field.substr(1), side, pieces);
        }
    }
    if (named.piece_count() == 0) {
        throw Error("a pattern needs a square, as in W22,K23:B14:E17,18");
    }
    check_position(variant, pieces);
    const Board& board = variant.board;
    pattern.wanted_ = PieceSets::of(board, mirror ? mirrored(board, pieces) : pieces);
    pattern.named_ = PieceSets::of(board, mirror ? mirrored(board, named) : named).occupied();
    return pattern;
}

std::optional<MaterialFilter::Army> MaterialFilter::read_army(std::string_view text) {
    const auto count = [](std::string_view digits) {
        const auto number = to_integer(trim(digits)).value_or(-1);
        return number <= max_squares ? static_cast<int>(number) : -1;
    };
    if (count(text) >= 0) {
        return Army{count(text)};
    }
    const auto take = [&](char letter) {
        const std::size_t end = text.find(letter);
        const int number = end == std::string_view::npos ? 0 : count(text.substr(0, end));
        text.remove_prefix(end + 1);
        return number;
    };
    const bool is_blank = trim(text).empty();
    const int men = take('m');
    const int kings = take('k');
    if (is_blank || men < 0 || kings < 0 || !trim(text).empty()) {
        return std::nullopt;
    }
    return Army{men + kings, kings};
}

MaterialFilter MaterialFilter::parse(std::string_view text, bool mirror) {
    const std::string plain = to_lower(plain_punctuation(text));
    const auto sides = split(plain, plain.find('v') == std::string::npos ? '-' : 'v');
    const auto white = read_army(sides.front());
    const auto black = read_army(sides.back());
    if (sides.size() != 2 || !white || !black) {
        throw Error(excerpt(text) +
                    " is not material; give White's and then Black's, as 2m1k-3k or 4-3");
    }
    MaterialFilter filter;
    filter.armies_ = {mirror ? *black : *white, mirror ? *white : *black};
    return filter;
}

bool MaterialFilter::matches(const PieceSets& position) const {
    const auto fits = [&](int side) {
        const auto& [pieces, kings] = armies_[side];
        return count_bits(position.pieces[side]) == pieces &&
               (kings == any_kind || count_bits(position.pieces[side] & position.kings) == kings);
    };
    return fits(0) && fits(1);
}

}  // namespace crownhead
