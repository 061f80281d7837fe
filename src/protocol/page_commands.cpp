#include "page_commands.hpp"

#include <algorithm>
#include <utility>

#include "crownhead/eval/weights.hpp"
#include "crownhead/notation/fen.hpp"
#include "crownhead/notation/move_text.hpp"
#include "crownhead/notation/pasted_text.hpp"
#include "crownhead/notation/rules_summary.hpp"
#include "crownhead/play/casual_game.hpp"
#include "crownhead/rules/house_rules.hpp"
#include "json_request.hpp"

namespace crownhead {
namespace {

std::string side_key(Side side) { return to_lower(side_name(side)); }

JsonRequest parse_players(std::string_view arguments) {
    constexpr std::size_t max_bytes = 4096;
    if (arguments.size() > max_bytes) {
        throw Error(fmt::format("the players may take {} bytes at most", max_bytes));
    }
    JsonRequest players = JsonRequest::parse(arguments);
    for (const char* key : {"white", "black", "date"}) {
        players.text(key, "");  // Refuses what is no string, whichever command will use it.
    }
    return players;
}

play::Computer read_computer(const JsonRequest& computer) {
    const auto skill = computer.integer("skill", 1, max_skill, max_skill);
    return {.level = parse_level(computer.text("level")),
            .depth = static_cast<int>(computer.integer("depth", 0, max_search_depth, 0)),
            .skill = static_cast<int>(skill)};
}

play::CasualGame read_casual_game(const JsonRequest& request, const Game& game) {
    play::CasualGame casual{.game = game, .practice = request["practice"] == true};
    if (request.has("resigned")) {
        casual.resigned = request.side("resigned");
    }
    if (request.has("person")) {
        casual.players.person = request.side("person");
    }
    casual.opening_plies = static_cast<int>(request.integer("opening", 0, max_game_plies, 0));
    if (request.has("faced")) {
        for (const Json& kind : request.list("faced", &Json::is_string, "strings")) {
            casual.faced.insert(kind.get<std::string>());
        }
    }
    if (request.has("movers")) {
        casual.movers = request.list("movers", &Json::is_string, "strings");
    }
    return casual;
}

std::string date_in(const JsonRequest& request) { return request.text("date", "????.??.??"); }

Json squares_json(const Variant& variant) {
    const Board& board = variant.board;
    Json squares = Json::array();
    for (Square square = 1; square <= board.square_count(); ++square) {
        const Coordinates at = board.coordinates(square);
        squares.push_back({{"number", square},
                           {"name", variant.lettered_name(square)},
                           {"file", at.file},
                           {"rank", at.rank},
                           {"dark", board.is_dark(square)}});
    }
    return squares;
}

Json pieces_json(const Position& position) {
    Json pieces = Json::array();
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

Json moves_json(const Variant& variant, const std::vector<Move>& moves) {
    const auto numbers = [](const SquareList& list) {
        return std::vector<int>(list.begin(), list.end());
    };
    Json list = Json::array();
    for (const Move& move : moves) {
        list.push_back({{"text", format_move(variant, move)},
                        {"path", numbers(move.path)},
                        {"victims", numbers(move.captured)}});
    }
    return list;
}

/// The legal moves. One that crowns a man before its last jump says where.
Json legal_moves_json(const Game& game) {
    const Variant& variant = game.variant();
    const Position position = game.position();
    const std::vector<Move>& moves = game.legal_paths();
    Json list = moves_json(variant, moves);
    for (std::size_t i = 0; variant.rules.crowns_in_mid_capture && i < moves.size(); ++i) {
        const SquareList& path = moves[i].path;
        const auto crowned = std::find_if(path.begin(), path.end() - 1, [&](Square square) {
            return variant.board.is_crowning_square(game.turn(), square);
        });
        if (crowned != path.end() - 1 && !is_king(position[moves[i].from()])) {
            list[i]["crowned_at"] = crowned - path.begin();
        }
    }
    return list;
}

/// The captures that are illegal only because another must be chosen, with the rule that says so.
Json outranked_json(const Game& game) {
    Variant relaxed = game.variant();
    const CaptureChoice choice = std::exchange(relaxed.rules.capture_choice, CaptureChoice::free);
    if (choice == CaptureChoice::free || !game.can_capture()) {
        return nullptr;
    }
    std::vector<Move> captures;
    try {
        captures = Game(relaxed, game.position()).legal_paths();
    } catch (const Error&) {
        return nullptr;  // There are too many to list, which must not stop the game.
    }
    const std::vector<Move>& legal = game.legal_paths();
    std::erase_if(captures, [&](const Move& move) {
        return std::find(legal.begin(), legal.end(), move) != legal.end();
    });
    return {{"rule", capture_rule_text(game.variant().rules)},
            {"moves", moves_json(relaxed, captures)}};
}

Json state_json(const JsonRequest& request, const Game& game) {
    const play::CasualGame casual = read_casual_game(request, game);
    const Variant& variant = game.variant();
    const auto ending = casual.ending();
    Json state = {
        {"variant", variant.name},
        {"size", variant.board.size()},
        {"rows", variant.start_rows},
        {"max_rows", variant.board.most_start_rows()},
        {"rules", house_rules_text(variant)},
        {"summary", summarise_rules(variant)},
        {"network", network_name(variant)},
        {"notation", variant.algebraic ? "algebraic" : "numeric"},
        {"squares", squares_json(variant)},
        {"pieces", pieces_json(game.position())},
        {"first", side_key(game.start().turn)},
        {"turn", side_key(game.turn())},
        {"fen", format_fen(variant, game.position())},
        {"moves", ending ? Json::array() : legal_moves_json(game)},
        {"must_capture", !ending && game.must_capture()},
        {"outranked", outranked_json(game)},
        {"history", moves_json(variant, game.moves())},
        {"result", nullptr},
        {"unplayable", or_null(play::why_unplayable(game))},
    };
    for (const Side side : {Side::white, Side::black}) {
        const auto [men, kings] = casual.captures(side);
        state["points"][side_key(side)] = casual.points(side);
        state["taken"][side_key(side)] = {{"men", men}, {"kings", kings}};
    }
    if (ending) {
        state["result"] = {{"winner", ending->winner ? Json(side_key(*ending->winner)) : Json()},
                           {"reason", ending->reason}};
    }
    return state;
}

std::string named_pdn(const JsonRequest& request, const Game& game) {
    PdnGame pdn = read_casual_game(request, game).pdn(date_in(request));
    pdn.set_tag("White", request.text("white", "?"));
    pdn.set_tag("Black", request.text("black", "?"));
    return format_pdn(pdn);
}

Json casual_json(const JsonRequest& request, const Game& game) {
    play::CasualGame casual = read_casual_game(request, game);
    const JsonRequest computers = request.object("computers");
    Json answer;
    for (const Side side : {Side::white, Side::black}) {
        const std::string key = side_key(side);
        if (computers.has(key.c_str())) {
            casual.players.computers[index(side)] = read_computer(computers.object(key.c_str()));
        }
        answer["seats"][key] = casual.players.name(side);
    }
    answer["stops"] = Json::array();
    for (int ply = 0; ply <= game.plies(); ++ply) {
        if (casual.is_undo_stop(ply)) {
            answer["stops"].push_back(ply);
        }
    }
    for (auto undone = request.integer("undone", 0, game.plies(), 0); undone > 0; --undone) {
        casual.game.undo();
    }
    for (const Side side : {Side::white, Side::black}) {
        answer["names"][side_key(side)] = casual.name(side);
    }
    answer["opponent"] = casual.players.kind(opponent(casual.players.person));
    answer["counts"] = casual.counts_for_best();
    const auto best = request.integer("best", 0, play::max_points, 0);
    answer["new_best"] = casual.beats(static_cast<int>(best));
    const PdnGame pdn = casual.pdn(date_in(request));
    answer["result"] = pdn.result;
    answer["pdn"] = format_pdn(pdn);
    return answer;
}

/// The position need not be possible, since a board editor shows every stage of its work.
Position read_position(const JsonRequest& request, const Board& board) {
    Position position;
    position.turn = request.side("turn");
    for (const Json& item : request.list("pieces", &Json::is_object, "objects")) {
        const JsonRequest piece(item);
        const auto square = static_cast<Square>(piece.integer("square", 1, board.square_count()));
        const Side side = piece.side("side");
        position[square] = piece["king"] == true ? king_of(side) : man_of(side);
    }
    return position;
}

/// Those that would change `variant`.
Json house_rules_json(const Variant& variant) {
    Json rules = Json::array();
    for (const HouseRule& rule : all_house_rules()) {
        if (rule.would_change(variant.rules)) {
            rules.push_back({{"name", rule.name}, {"title", rule.title}});
        }
    }
    return rules;
}

Json variants_json() {
    Json variants = Json::array();
    for (const Variant& variant : all_variants()) {
        const Json results = {{"white", format_result(variant, PdnResult::white_wins)},
                              {"black", format_result(variant, PdnResult::black_wins)},
                              {"draw", format_result(variant, PdnResult::draw)}};
        variants.push_back({{"name", variant.name},
                            {"title", variant.title},
                            {"summary", summarise_rules(variant)},
                            {"first", side_key(variant.first_mover)},
                            {"results", results},
                            {"size", variant.board.size()},
                            {"rows", variant.start_rows},
                            {"min_size", variant.board.min_size()},
                            {"max_size", variant.board.max_size()},
                            {"house_rules", house_rules_json(variant)}});
    }
    return variants;
}

}  // namespace

std::optional<std::string> answer_page_command(std::string_view command, std::string_view arguments,
                                               const Game& game) {
    const Variant& variant = game.variant();
    const auto request = [&] { return JsonRequest::parse(arguments); };
    Json value;
    if (command == "state") {
        value = state_json(parse_players(arguments), game);
    } else if (command == "pdn") {
        value = named_pdn(parse_players(arguments), game);
    } else if (command == "casual") {
        value = casual_json(request(), game);
    } else if (command == "readfen") {
        value = format_fen(variant, read_pasted_position(variant, request().text("text")));
    } else if (command == "writefen") {
        value = format_fen(variant, read_position(request(), variant.board));
    } else if (command == "variants") {
        value = variants_json();
    } else {
        return std::nullopt;
    }
    return answer_line(command, value);
}

}  // namespace crownhead
