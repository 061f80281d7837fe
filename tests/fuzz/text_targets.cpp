// Whatever is read must also survive being written and read again.

#include "crownhead/base/text.hpp"
#include "crownhead/notation/fen.hpp"
#include "crownhead/notation/fen_file.hpp"
#include "crownhead/notation/move_text.hpp"
#include "crownhead/notation/pdn_date.hpp"
#include "crownhead/notation/pdn_reader.hpp"
#include "crownhead/notation/position_filter.hpp"
#include "fuzz.hpp"

namespace crownhead::fuzz {
namespace {

PieceSets end_of(const Board& board, std::string_view packed) {
    LineCursor cursor(board, packed);
    while (!cursor.ended()) {
        cursor.advance();
    }
    return cursor.position();
}

}  // namespace

void fen(std::string_view input) {
    const Variant& variant = take_variant(input);
    FenReader reader(variant, TextSource::from_text(std::string(input)));
    while (const auto record = reader.next()) {
        if (const auto& position = record->position) {
            Position again;
            accepted([&] { again = parse_fen(variant, format_fen(variant, *position)); });
            require(again == *position, "a FEN reads back");
            accepted([&] { Game(variant, *position).legal_moves(); });
        }
    }
}

/// A line of FEN, which may be empty, then the moves.
void moves(std::string_view input) {
    const Variant& variant = take_variant(input);
    const std::string_view start = input.substr(0, input.find('\n'));
    Game game = start.empty() ? Game(variant) : Game(variant, parse_fen(variant, start));
    accepted([&] { play_moves(game, input.substr(start.size())); });

    Game again(variant, game.start());
    accepted([&] { play_moves(again, format_moves(variant, game.moves())); });
    require(again.position() == game.position(), "moves read back");
}

void pdn(std::string_view input) {
    PdnReader reader(TextSource::from_text(std::string(input)));
    while (const auto record = reader.next()) {
        if (!record->error) {
            const auto again = PdnReader(TextSource::from_text(format_pdn(record->game))).next();
            require(again && !again->error, "a game reads back");
            require(again->final_position == record->final_position, "it ends as before");
            const Board& board = record->game.variant.board;
            require(end_of(board, pack_line(record->game)) ==
                        PieceSets::of(board, record->final_position),
                    "and so does its packed line");
        }
    }
}

/// As a damaged game database might hold it, or as a pattern or material that a user typed.
void line(std::string_view input) {
    const Variant& variant = take_variant(input);
    accepted([&] { end_of(variant.board, input); });
    accepted([&] { format_move(variant, unpack_move(input)); });
    accepted([&] { BoardPattern::parse(variant, input, true); });
    accepted([&] { MaterialFilter::parse(input, true); });
    read_date(input);
}

}  // namespace crownhead::fuzz
