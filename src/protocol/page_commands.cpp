#include "page_commands.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "crownhead/base/error.hpp"
#include "crownhead/base/text.hpp"
#include "crownhead/engine/points.hpp"
#include "crownhead/notation/fen.hpp"
#include "crownhead/notation/move_text.hpp"
#include "crownhead/notation/pdn.hpp"

namespace crownhead {
namespace {

using PageJson = nlohmann::json;

constexpr std::size_t max_argument_bytes = 4096;

/// What only the page knows about a game.
struct Players {
    std::string white = "?";
    std::string black = "?";
    std::string date = "????.??.??";
    std::optional<Side> resigned;
};

struct Ending {
    std::optional<Side> winner;
    std::string reason;
};

std::string side_key(Side side) { return to_lower(side_name(side)); }

std::optional<std::string> player_field(const PageJson& object, const char* key) {
    const auto found = object.find(key);
    if (found == object.end() || found->is_null()) {
        return std::nullopt;
    }
    if (!found->is_string()) {
        throw Error(fmt::format("\"{}\" must be a string", key));
    }
    return found->get<std::string>();
}

Players parse_players(std::string_view arguments) {
    Players players;
    if (trim(arguments).empty()) {
        return players;
    }
    if (arguments.size() > max_argument_bytes) {
        throw Error(fmt::format("the players may take {} bytes at most", max_argument_bytes));
    }
    const PageJson object = PageJson::parse(arguments, nullptr, false);
    if (!object.is_object()) {
        throw Error(fmt::format("expected a JSON object, not {}", excerpt(arguments)));
    }
    players.white = player_field(object, "white").value_or(players.white);
    players.black = player_field(object, "black").value_or(players.black);
    players.date = player_field(object, "date").value_or(players.date);
    if (const auto side = player_field(object, "resigned")) {
        if (*side != "white" && *side != "black") {
            throw Error(fmt::format("\"resigned\" must be white or black, not {}", excerpt(*side)));
        }
        players.resigned = *side == "white" ? Side::white : Side::black;
    }
    return players;
}

/// A game that the rules have ended can no longer be resigned.
std::optional<Ending> ending_of(const Game& game, const Players& players) {
    if (const auto result = game.result()) {
        return Ending{result->winner, describe(*result, game.variant())};
    }
    if (const auto loser = players.resigned) {
        return Ending{opponent(*loser), fmt::format("{} resigned", side_name(*loser))};
    }
    return std::nullopt;
}

PageJson squares_json(const Board& board) {
    PageJson squares = PageJson::array();
    for (Square square = 1; square <= board.square_count(); ++square) {
        const Coordinates at = board.coordinates(square);
        squares.push_back({{"number", square},
                           {"name", algebraic_name(at)},
                           {"file", at.file},
                           {"rank", at.rank}});
    }
    return squares;
}

PageJson pieces_json(const Position& position) {
    PageJson pieces = PageJson::array();
    for (Square square = 1; square <= max_squares; ++square) {
        for (const Side side : {Side::white, Side::black}) {
            if (const Piece piece = position[square]; belongs_to(piece, side)) {
                pieces.push_back(
                    {{"square", square}, {"side", side_key(side)}, {"king", is_king(piece)}});
            }
        }
    }
    return pieces;
}

PageJson moves_json(const Variant& variant, const std::vector<Move>& moves) {
    const auto numbers = [](const SquareList& list) {
        return std::vector<int>(list.begin(), list.end());
    };
    PageJson list = PageJson::array();
    for (const Move& move : moves) {
        list.push_back({{"text", format_move(variant, move)},
                        {"path", numbers(move.path)},
                        {"victims", numbers(move.captured)}});
    }
    return list;
}

/// Men become kings, so only a replay tells what each victim was.
PageJson taken_json(const Game& game, Side side) {
    int kings = 0;
    Game replay(game.variant(), game.start());
    for (const Move& move : game.moves()) {
        for (const Square victim : move.captured) {
            kings += replay.position()[victim] == king_of(opponent(side)) ? 1 : 0;
        }
        replay.play(move);
    }
    return {{"men", pieces_taken_by(game, side) - kings}, {"kings", kings}};
}

PageJson state_json(const Game& game, const Players& players) {
    const Variant& variant = game.variant();
    const auto ending = ending_of(game, players);
    PageJson state = {
        {"variant", variant.name},
        {"size", variant.board.size()},
        {"rows", variant.start_rows},
        {"max_rows", (variant.board.size() - 1) / 2},
        {"notation", variant.algebraic ? "algebraic" : "numeric"},
        {"squares", squares_json(variant.board)},
        {"pieces", pieces_json(game.position())},
        {"first", side_key(game.start().turn)},
        {"turn", side_key(game.turn())},
        {"fen", format_fen(variant, game.position())},
        {"moves", ending ? PageJson::array() : moves_json(variant, game.legal_paths())},
        {"history", moves_json(variant, game.moves())},
        {"result", nullptr},
    };
    for (const Side side : {Side::white, Side::black}) {
        const bool won_by_resignation = ending && ending->winner == side && !game.result();
        state["points"][side_key(side)] =
            points_of(game, side) + (won_by_resignation ? points_for_win : 0);
        state["taken"][side_key(side)] = taken_json(game, side);
    }
    if (ending) {
        state["result"] = {
            {"winner", ending->winner ? PageJson(side_key(*ending->winner)) : PageJson()},
            {"reason", ending->reason}};
    }
    return state;
}

std::string pdn_text(const Game& game, const Players& players) {
    PdnGame pdn(game);
    pdn.set_tag("Event", "Casual game");
    pdn.set_tag("Date", players.date);
    pdn.set_tag("White", players.white);
    pdn.set_tag("Black", players.black);
    if (const auto ending = ending_of(game, players)) {
        pdn.set_winner(ending->winner);
    }
    return format_pdn(pdn);
}

const char* capture_choice_text(CaptureChoice choice) {
    switch (choice) {
    case CaptureChoice::free:
        return "You must capture, but may choose how.";
    case CaptureChoice::king_first:
        return "You must capture, with a king if one can.";
    case CaptureChoice::most_pieces:
        return "You must take the most pieces.";
    case CaptureChoice::most_pieces_then_kings:
        return "You must take the most pieces, then the most kings.";
    case CaptureChoice::italian:
        return "You must take the most pieces, with a king if you can, then the most kings.";
    default:
        return "You must take the greatest value; a king is nearly two men.";
    }
}

/// The rules that a newcomer trips over. Written from the data, so it cannot fall out of step.
std::string summary_of(const Rules& rules) {
    std::vector<std::string> sentences;
    const auto say_if = [&](bool applies, const std::string& sentence) {
        if (applies) {
            sentences.push_back(sentence);
        }
    };
    say_if(rules.goal == Goal::giveaway, "Win by losing every piece, or having no move.");
    say_if(rules.goal == Goal::first_king, "The first king wins.");
    sentences.push_back(fmt::format("Men capture {}{}; kings {}.",
                                    rules.men_capture_backward ? "backward too" : "forward only",
                                    rules.men_capture_kings ? "" : ", and never a king",
                                    rules.flying_kings ? "fly" : "step one square"));
    say_if(rules.straight_captures, "Captures also run along rows and columns.");
    say_if(rules.crowns_in_mid_capture, "A man crowned in mid-jump goes on as a king.");
    say_if(rules.king_stops_behind_king, "A king whose last victim is a king stops behind it.");
    say_if(rules.king_run_limit != 0,
           fmt::format("While you have men, one king may make {} plain moves in a row.",
                       rules.king_run_limit));
    sentences.emplace_back(capture_choice_text(rules.capture_choice));
    return join(sentences, " ");
}

PageJson variants_json() {
    PageJson variants = PageJson::array();
    for (const Variant& variant : all_variants()) {
        variants.push_back({{"name", variant.name},
                            {"title", variant.title},
                            {"summary", summary_of(variant.rules)},
                            {"first", side_key(variant.first_mover)},
                            {"size", variant.board.size()},
                            {"min_size", min_board_size},
                            {"max_size", max_board_size}});
    }
    return variants;
}

}  // namespace

std::optional<std::string> answer_page_command(std::string_view word, std::string_view arguments,
                                               const Game& game) {
    const auto answer = [&](const PageJson& value) {
        return fmt::format("{} {}", word, value.dump());
    };
    if (word == "state") {
        return answer(state_json(game, parse_players(arguments)));
    }
    if (word == "pdn") {
        return answer(pdn_text(game, parse_players(arguments)));
    }
    if (word == "variants") {
        return answer(variants_json());
    }
    return std::nullopt;
}

}  // namespace crownhead
