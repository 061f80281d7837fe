#include "crownhead/wire/numbering.hpp"

#include <fmt/format.h>

#include <cassert>
#include <optional>

#include "crownhead/base/error.hpp"
#include "crownhead/base/text.hpp"

namespace crownhead {

Position turned_position(const Position& position, int square_count) {
    Position result{.turn = position.turn};
    for (Square square = 1; square <= square_count; ++square) {
        if (const Piece piece = position[square]; piece != Piece::none) {
            const Side other = opponent(owner_of(piece));
            result[square_count + 1 - square] = is_king(piece) ? king_of(other) : man_of(other);
        }
    }
    return result;
}

Numbering parse_numbering(std::string_view name) {
    for (std::size_t i = 0; i < numbering_names.size(); ++i) {
        if (equals_ignoring_case(name, numbering_names[i])) {
            return static_cast<Numbering>(i);
        }
    }
    throw Error(fmt::format("unknown numbering {}; choose from {}", excerpt(name),
                            join({numbering_names.begin(), numbering_names.end()}, ", ")));
}

std::string SentMove::text() const {
    std::string text = fmt::format("{}{}{}", from, captured.empty() ? '-' : 'x', to);
    for (const Square victim : captured) {
        text += fmt::format("x{}", victim);
    }
    return text;
}

SquareMap::SquareMap(const Variant& variant, Numbering numbering)
    : square_count_(variant.board.square_count()) {
    if (numbering == Numbering::standard || variant.board.size() != 8) {
        return;
    }
    // Inside pydraughts White always starts, from the high numbers.
    turns_board_ = variant.first_mover == Side::black;
    if (numbering == Numbering::pydraughts_05 && turns_board_) {
        moves_ = Moves::turned;
    } else if (numbering == Numbering::pydraughts_06 && variant.algebraic) {
        moves_ = Moves::rows_reversed;
    }
}

std::string SquareMap::write_squares(const Position& position, std::string_view alphabet) const {
    assert(alphabet.size() == 5);
    const Position sent = turns_board_ ? turned_position(position, square_count_) : position;
    std::string letters;
    for (Square square = 1; square <= square_count_; ++square) {
        letters += alphabet[static_cast<std::size_t>(sent[square])];
    }
    return letters;
}

Position SquareMap::read_squares(std::string_view letters, std::string_view alphabet,
                                 Side turn) const {
    if (std::ssize(letters) != square_count_) {
        throw Error(fmt::format("the position has {} squares, but this variant's board has {}",
                                letters.size(), square_count_));
    }
    Position position;
    position.turn = turn;
    for (Square square = 1; square <= square_count_; ++square) {
        const std::string_view letter = letters.substr(square - 1, 1);
        const std::size_t piece = alphabet.find(letter);
        if (piece == std::string_view::npos) {
            throw Error(fmt::format("square {} holds {}, which is not one of the letters {}",
                                    square, excerpt(letter), alphabet));
        }
        position[square] = static_cast<Piece>(piece);
    }
    return turns_board_ ? turned_position(position, square_count_) : position;
}

Square SquareMap::sent_number(Square square) const {
    const int row_length = square_count_ / 8;
    const int last_row_start = square_count_ - row_length;
    const int column = (square - 1) % row_length;
    switch (moves_) {
    case Moves::turned:
        return square_count_ + 1 - square;
    case Moves::rows_reversed:
        return last_row_start - (square - 1 - column) + column + 1;
    default:
        return square;
    }
}

SentMove SquareMap::write_move(const Move& move) const {
    SentMove effect{sent_number(move.from()), sent_number(move.to())};
    for (const Square victim : move.captured) {
        effect.captured.push_back(sent_number(victim));
    }
    return effect;
}

Move SquareMap::read_move(const Game& game, const SentMove& effect, bool victims_optional) const {
    const bool ends_only = victims_optional && effect.captured.empty();
    std::optional<Move> found;
    for (const Move& move : game.legal_moves()) {
        const SentMove legal = write_move(move);
        if (legal.from != effect.from || legal.to != effect.to ||
            !(ends_only || legal.captured.same_set(effect.captured))) {
            continue;
        }
        // A capture that may be declined can have the same ends as a plain move.
        if (!move.is_capture()) {
            return move;
        }
        if (found) {
            throw Error(fmt::format("{}x{} could be {} or {}", effect.from, effect.to,
                                    write_move(*found).text(), legal.text()));
        }
        found = move;
    }
    if (!found) {
        throw Error(
            fmt::format("{} is not a legal move for {}", effect.text(), side_name(game.turn())));
    }
    return *found;
}

}  // namespace crownhead
