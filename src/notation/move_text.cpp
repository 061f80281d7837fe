#include "crownhead/notation/move_text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>

#include "crownhead/base/error.hpp"
#include "crownhead/base/text.hpp"
#include "typed_text.hpp"
#include "written_move.hpp"

namespace crownhead {
namespace {

constexpr std::size_t most_moves_named = 8;

int sign(int number) { return static_cast<int>(number > 0) - static_cast<int>(number < 0); }

/// One step along the line from `from` to `to`.
Coordinates heading(const Board& board, Square from, Square to) {
    const Coordinates a = board.coordinates(from);
    const Coordinates b = board.coordinates(to);
    return {sign(b.file - a.file), sign(b.rank - a.rank)};
}

/// Whether `square` lies strictly between two squares of one line.
bool lies_between(const Board& board, Square square, Square first, Square last) {
    const Coordinates step = heading(board, first, last);
    const auto next = [&](Coordinates at) {
        return Coordinates{at.file + step.file, at.rank + step.rank};
    };
    for (auto at = next(board.coordinates(first)); at != board.coordinates(last); at = next(at)) {
        if (board.square_at(at) == square) {
            return true;
        }
    }
    return false;
}

/// Whether `move` can be said to stop on `square` after `jumps` jumps. A king that flies straight
/// on may touch down anywhere between the two victims.
bool lands_on(const Board& board, const Move& move, int jumps, Square square) {
    if (move.path[jumps] == square || square == no_square) {
        return square != no_square;
    }
    const Square landing = move.path[jumps];
    const bool straight_on = heading(board, move.path[jumps - 1], landing) ==
                             heading(board, landing, move.path[jumps + 1]);
    return straight_on && lies_between(board, square, landing, move.captured[jumps]);
}

/// Whether the squares between the ends are landings of `move`, in order.
bool passes_through(const Board& board, const Move& move, const SquareList& squares) {
    int named = 1;
    for (int jumps = 1; jumps < move.path.size() - 1 && named < squares.size() - 1; ++jumps) {
        named += lands_on(board, move, jumps, squares[named]) ? 1 : 0;
    }
    return named == squares.size() - 1;
}

/// Where a lone x leaves a choice after all, players take towards the centre.
std::vector<Move> captures_centre_first(const Game& game) {
    const Board& board = game.variant().board;
    std::vector<Move> moves = game.legal_moves();
    std::erase_if(moves, [](const Move& move) { return !move.is_capture(); });
    const auto off_centre = [&](const Move& move) {
        return std::abs(2 * board.coordinates(move.to()).file + 1 - board.size());
    };
    std::stable_sort(moves.begin(), moves.end(),
                     [&](const Move& a, const Move& b) { return off_centre(a) < off_centre(b); });
    return moves;
}

/// `no_square` for one that the board lacks, and for a file alone.
Square square_on(const Variant& variant, WrittenSquare written) {
    const Board& board = variant.board;
    if (written.lettered()) {
        return board.square_at(variant.lettered({written.file, written.number - 1}));
    }
    return written.number <= board.square_count() ? written.number : no_square;
}

/// Throws an Error that says why the board lacks it.
Square existing_square(const Variant& variant, WrittenSquare written) {
    return parse_square(variant, written.lettered()
                                     ? algebraic_name({written.file, written.number - 1})
                                     : std::to_string(written.number));
}

std::vector<WrittenSquare> scan_whole_move(const Variant& variant, std::string_view text) {
    std::string plain;
    const std::string typed = plain_punctuation(text);
    for (const std::string_view word : split_words(typed)) {
        // Spaces round a sign mean nothing when the move stands alone.
        const bool parts_numbers = !plain.empty() && is_digit(plain.back()) && is_digit(word[0]);
        plain += parts_numbers ? "-" : "";
        plain += word;
    }
    std::vector<WrittenSquare> written;
    if (plain.empty() || scan_move(plain, written) != plain.size()) {
        throw Error(fmt::format("{} is not a move; write one like {}", excerpt(text),
                                variant.board.is_orthogonal() ? "d3-d4"
                                : variant.algebraic           ? "c3-d4"
                                                              : "11-15 or 9x18x27"));
    }
    return written;
}

/// The first is `no_square` in a short form such as `ed4`.
SquareList existing_squares(const Variant& variant, WrittenMove written) {
    SquareList squares;
    for (const WrittenSquare square : written) {
        squares.push_back(
            square.number == WrittenSquare::absent ? no_square : existing_square(variant, square));
    }
    return squares;
}

std::string name_some(const Variant& variant, std::span<const Move> moves) {
    const std::size_t shown = std::min(moves.size(), most_moves_named);
    const std::string rest =
        shown < moves.size() ? fmt::format(" and {} more", moves.size() - shown) : "";
    return format_moves(variant, moves.first(shown), moves.size() == 2 ? " or " : ", ") + rest;
}

std::string why_illegal(const Game& game, const SquareList& squares) {
    const Variant& variant = game.variant();
    const auto& legal = game.legal_moves();
    if (game.is_won()) {
        return "the game is over";
    }
    if (squares.front() == no_square && !game.must_capture()) {
        return fmt::format("{} has no move from that file to {}", side_name(game.turn()),
                           variant.square_name(squares.back()));
    }
    const std::string from = variant.square_name(squares.front());
    if (squares.front() != no_square &&
        !belongs_to(game.position()[squares.front()], game.turn())) {
        return fmt::format("{} is to move and has no piece on {}", side_name(game.turn()), from);
    }
    if (game.must_capture()) {
        return fmt::format("{} must capture, with {}", side_name(game.turn()),
                           name_some(variant, legal));
    }
    std::vector<Move> own;
    std::copy_if(legal.begin(), legal.end(), std::back_inserter(own),
                 [&](const Move& move) { return move.from() == squares.front(); });
    return own.empty() ? fmt::format("the piece on {} cannot move", from)
                       : fmt::format("the piece on {} can play {}", from, name_some(variant, own));
}

/// `11-15` from `1.11-15`, and nothing from `1.` or `1...`.
std::string_view without_move_number(std::string_view word) {
    const std::size_t digits = word.find_first_not_of("0123456789");
    if (digits == std::string_view::npos || word[digits] != '.') {
        return word;
    }
    return word.substr(std::min(word.find_first_not_of('.', digits), word.size()));
}

}  // namespace

Square parse_square(const Variant& variant, std::string_view text) {
    const Board& board = variant.board;
    const bool lettered = !text.empty() && is_letter(text[0]);
    const std::string_view digits = text.substr(lettered ? 1 : 0);
    if (digits.empty() || !std::all_of(digits.begin(), digits.end(), is_digit)) {
        throw Error(excerpt(text) + " is not a square");
    }
    const auto number =
        static_cast<int>(std::min<std::int64_t>(to_integer(digits).value_or(0), 999));
    if (!lettered) {
        if (number < 1 || number > board.square_count()) {
            throw Error(fmt::format("square {} is off the board, which has squares 1 to {}",
                                    text.substr(0, 20), board.square_count()));
        }
        return number;
    }
    const Coordinates at{to_lower(text[0]) - 'a', number - 1};
    if (at.file >= board.size() || at.rank < 0 || at.rank >= board.size()) {
        throw Error(fmt::format("square {} is off the board, which runs from a1 to {}",
                                text.substr(0, 20),
                                algebraic_name({board.size() - 1, board.size() - 1})));
    }
    const Square square = board.square_at(variant.lettered(at));
    if (square == no_square) {
        throw Error(fmt::format("square {} is not a playing square", algebraic_name(at)));
    }
    return square;
}

std::string format_move(const Variant& variant, const Move& move) {
    std::string text = variant.square_name(move.from());
    for (int i = 1; i < move.path.size(); ++i) {
        text += move.is_capture() ? variant.capture_sign : '-';
        text += variant.square_name(move.path[i]);
    }
    return text;
}

std::string format_moves(const Variant& variant, std::span<const Move> moves,
                         std::string_view separator) {
    std::vector<std::string> texts;
    for (const Move& move : moves) {
        texts.push_back(format_move(variant, move));
    }
    return join(texts, separator);
}

bool find_matching_moves(const Game& game, WrittenMove written, std::vector<Move>& moves) {
    const Board& board = game.variant().board;
    if (is_lone_sign(written)) {
        moves = captures_centre_first(game);
        return false;
    }
    SquareList squares;
    for (const WrittenSquare square : written) {
        squares.push_back(square_on(game.variant(), square));
    }
    const bool file_alone = written.front().number == WrittenSquare::absent;
    const auto starts_right = [&](Square from) {
        return file_alone
                   ? game.variant().lettered(board.coordinates(from)).file == written.front().file
                   : from == squares.front();
    };
    moves.clear();
    bool exact = false;
    for (const Move& move : game.legal_paths()) {
        if (move.to() != squares.back() || !starts_right(move.from()) ||
            !passes_through(board, move, squares)) {
            continue;
        }
        auto place = std::find_if(moves.begin(), moves.end(),
                                  [&](const Move& found) { return found.same_effect(move); });
        if (place == moves.end()) {
            place = moves.insert(place, move);
        }
        // Where captures are optional, a plain move may have the same ends as a capture.
        const bool sign_fits = move.is_capture() || !written.back().follows_capture_sign;
        if ((!exact || move.path == squares) && sign_fits && move.path.size() == squares.size() &&
            squares.front() != no_square) {
            *place = move;
            std::iter_swap(place, moves.begin());
            exact = true;
        }
    }
    if (moves.size() > 1 && written.back().follows_capture_sign) {
        std::erase_if(moves, [](const Move& move) { return !move.is_capture(); });
    }
    return exact;
}

Move parse_move(const Game& game, std::string_view text) {
    const std::vector<WrittenSquare> written = scan_whole_move(game.variant(), text);
    const SquareList squares = existing_squares(game.variant(), written);
    std::vector<Move> matches;
    if (find_matching_moves(game, written, matches)) {
        return matches.front();
    }
    if (matches.empty()) {
        throw Error(fmt::format("{} is illegal: {}", excerpt(text), why_illegal(game, squares)));
    }
    if (matches.size() > 1) {
        throw Error(fmt::format("{} is ambiguous: it may be {}", excerpt(text),
                                name_some(game.variant(), matches)));
    }
    return matches.front();
}

void play_moves(Game& game, std::string_view text) {
    std::string spaced = plain_punctuation(text);
    std::replace(spaced.begin(), spaced.end(), ',', ' ');
    int place = 0;
    for (const std::string_view word : split_words(spaced)) {
        const std::string_view move = without_move_number(word);
        if (move.empty()) {
            continue;
        }
        ++place;
        try {
            game.play(parse_move(game, move));
        } catch (const Error& error) {
            throw Error(fmt::format("move {} of the list: {}", place, error.what()));
        }
    }
}

}  // namespace crownhead
