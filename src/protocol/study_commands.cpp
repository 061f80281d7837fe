#include "study_commands.hpp"

#include "crownhead/base/encoding.hpp"
#include "crownhead/endgame/advice.hpp"
#include "crownhead/endgame/build.hpp"
#include "crownhead/endgame/quick_build.hpp"
#include "crownhead/eval/chances.hpp"
#include "crownhead/notation/ballots.hpp"
#include "crownhead/notation/fen.hpp"
#include "crownhead/notation/move_text.hpp"
#include "crownhead/notation/pasted_text.hpp"
#include "crownhead/notation/pdn_json.hpp"
#include "crownhead/notation/pdn_query.hpp"
#include "crownhead/review/puzzles.hpp"
#include "crownhead/review/report.hpp"
#include "crownhead/solve/report.hpp"
#include "crownhead/wire/uci.hpp"
#include "json_request.hpp"

namespace crownhead {
namespace {

std::string encoding_of(const JsonRequest& request) {
    const auto is_byte = [](const Json& value) {
        return value.is_number_unsigned() && value < 256;
    };
    std::string sample;
    for (const int byte : request.list("bytes", is_byte, "numbers from 0 to 255")) {
        sample += static_cast<char>(byte);
    }
    return detect_encoding(sample);
}

std::optional<Variant> variant_of(const JsonRequest& request) {
    return request.has("variant") ? std::optional(make_variant(request.text("variant")))
                                  : std::nullopt;
}

Json entry_json(const PdnRecord& record) {
    const PdnGame& game = record.game;
    Json entry;
    entry["line"] = record.error ? record.error->line : record.line;
    entry["title"] = game.title();
    entry["white"] = game.player(Side::white);
    entry["black"] = game.player(Side::black);
    entry["event"] = game.event();
    entry["date"] = game.tag("Date");
    entry["round"] = game.tag("Round");
    entry["result"] = game.result;
    entry["variant"] = record.error ? Json() : Json(game.variant.name);
    entry["other_variants"] = record.other_variants;
    entry["plies"] = record.error ? Json() : Json(game.plies());
    entry["error"] = record.error ? Json(record.error->message) : Json();
    Json& warnings = entry["warnings"] = Json::array();
    for (const PdnNote& note : record.warnings) {
        warnings.push_back(note.message);
    }
    entry["pdn"] = record.error ? Json() : Json(format_pdn(game));
    return entry;
}

Json games_json(const JsonRequest& request) {
    const PdnPiece piece =
        read_pdn_piece(request.text("text"), request["partial"] == true, variant_of(request));
    Json games = Json::array();
    for (const PdnRecord& record : piece.games) {
        games.push_back(entry_json(record));
    }
    Json skipped = Json::array();
    for (const PdnNote& note : piece.skipped) {
        skipped.push_back({{"line", note.line}, {"message", note.message}});
    }
    return {{"games", std::move(games)}, {"skipped", skipped}, {"rest", piece.rest}};
}

Json matches_json(const JsonRequest& request) {
    const WordQuery query(request.text("query"));
    const Json& texts = request.list("texts", &Json::is_string, "strings");
    Json found = Json::array();
    for (std::size_t i = 0; i < texts.size(); ++i) {
        if (query.matches(texts[i].get_ref<const std::string&>())) {
            found.push_back(i);
        }
    }
    return found;
}

Json tree_json(const JsonRequest& request) {
    return pdn_to_json(read_first_game(request.text("text"), variant_of(request)));
}

Json ballots_json() {
    Json ballots = Json::array();
    for (const auto& [game, name, barred, number] : numbered_ballots()) {
        Json& entry = ballots.emplace_back();
        entry["number"] = number;
        entry["name"] = name.empty() ? Json() : Json(name);
        entry["moves"] = moves_to_json(game.variant(), game.moves());
        entry["fen"] = format_fen(game.variant(), game.position());
        entry["barred"] = barred;
    }
    return ballots;
}

Json outcome_json(std::optional<Outcome> outcome) {
    return outcome ? Json(outcome_name(*outcome)) : Json();
}

Json probe_json(const endgame::Database& database, const Game& game) {
    // The page waits for this after every move.
    const auto result = endgame::probe(database, game, endgame::usual_proof_effort / 10);
    if (!result) {
        return nullptr;
    }
    Json moves = Json::array();
    for (const endgame::MoveValue& value : result->moves) {
        Json& entry = moves.emplace_back();
        entry["move"] = format_move(game.variant(), value.move);
        entry["outcome"] = outcome_json(value.outcome_in_game());
        entry["theory"] = outcome_name(value.outcome);
        entry["distance"] = value.drawn_by_rule ? Json() : or_null(value.distance);
    }
    return {{"outcome", outcome_json(result->outcome)},
            {"theory", outcome_name(result->theory)},
            {"moves", moves}};
}

Json offer_json(const endgame::Database& database, const Game& game,
                const EngineSettings& settings) {
    const auto pieces = endgame::quick_build_for(database, game.position());
    if (!pieces) {
        return nullptr;
    }
    return {{"pieces", *pieces},
            {"can_build", !endgame::resolve_folder(settings.endgame_path).empty()},
            {"files", endgame::files_missing_for(database, game.position())}};
}

Json chances_json(const JsonRequest& request) {
    Json chances = Json::array();
    for (const double score : request.list("scores", &Json::is_number, "numbers")) {
        const double within = std::clamp<double>(score, -win_score, win_score);
        chances.push_back(chances_of(static_cast<Score>(within)).points());
    }
    return chances;
}

Json practice_json() {
    Json endings = Json::array();
    for (const solve::Problem& problem : solve::practice_set()) {
        const PdnGame& game = problem.game;
        endings.push_back({{"title", problem.title},
                           {"variant", game.variant.name},
                           {"fen", format_fen(game.variant, game.start)},
                           {"outcome", outcome_json(problem.stated_outcome())},
                           {"note", game.main_line.comment},
                           {"line", moves_to_json(game.variant, problem.stated_solution())}});
    }
    return endings;
}

Json puzzles_json(const Variant& variant) {
    Json puzzles = Json::array();
    for (const review::Puzzle& puzzle : review::built_in_puzzles(variant)) {
        Json& entry = puzzles.emplace_back();
        entry["id"] = puzzle.id();
        entry["fen"] = format_fen(variant, puzzle.position);
        entry["grade"] = puzzle.grade;
        entry["solution"] = moves_to_json(variant, puzzle.solution);
        entry["reason"] = puzzle.reason;
    }
    return puzzles;
}

}  // namespace

StudyCommands::~StudyCommands() {
    stop_work();
    wait();
}

std::optional<std::string> StudyCommands::answer(std::string_view command,
                                                 std::string_view arguments, const Game& game,
                                                 const Engine& engine) {
    const auto request = [&] { return JsonRequest::parse(arguments); };
    Json value;
    if (command == "games") {
        value = games_json(request());
    } else if (command == "find") {
        value = matches_json(request());
    } else if (command == "encoding") {
        value = encoding_of(request());
    } else if (command == "tree") {
        value = tree_json(request());
    } else if (command == "treepdn") {
        value = format_pdn(pdn_from_json(request().json()));
    } else if (command == "ballots") {
        value = ballots_json();
    } else if (command == "probe") {
        value = probe_json(database_for(game, engine), game);
    } else if (command == "endgames") {
        value = offer_json(database_for(game, engine), game, engine.settings());
    } else if (command == "chances") {
        value = chances_json(request());
    } else if (command == "puzzles") {
        value = puzzles_json(variant_of(request()).value_or(english_variant()));
    } else if (command == "practice") {
        value = practice_json();
    } else {
        return std::nullopt;
    }
    return answer_line(command, value);
}

void StudyCommands::start_review(std::string_view arguments,
                                 const std::function<Game()>& last_position, const Engine& engine) {
    const JsonRequest request = JsonRequest::parse(arguments);
    const std::uint64_t nodes =
        request.integer("nodes", 1, review::most_nodes, review::default_nodes);
    PdnGame subject =
        request.has("tree") ? pdn_from_json(request["tree"]) : PdnGame(last_position());
    start("review", [this, subject = std::move(subject), settings = engine.settings(), nodes,
                     resources = engine.resources()] {
        return run_review(subject, settings, nodes, resources);
    });
}

Json StudyCommands::run_review(const PdnGame& subject, const EngineSettings& settings,
                               std::uint64_t nodes,
                               const std::shared_ptr<Resources>& resources) const {
    const auto& write = host_.write_line;
    const review::ReviewListener listener{
        [&](int done, int total) { write(fmt::format("info review {} {}", done, total)); },
        [&] { return should_stop(); },
        [&](const std::string& warning) { write("info string warning: " + warning); }};
    review::EnginePool pool(settings, nodes, resources);
    const auto review = review::review_game(pool, subject, listener);
    return review ? review::review_to_json(subject, *review) : Json();
}

void StudyCommands::start_solve(std::string_view arguments, const Game& game,
                                const Engine& engine) {
    start("solve", [this, request = SolveCommand::parse(arguments), game,
                    settings = engine.settings(), resources = engine.resources()] {
        return solving_.run(request, game, settings, *resources, host_.write_line,
                            [&] { return should_stop(); });
    });
}

void StudyCommands::start_build(const Game& game, Engine& engine) {
    const auto pieces = endgame::quick_build_for(database_for(game, engine), game.position());
    const std::string folder = endgame::resolve_folder(engine.settings().endgame_path);
    if (!pieces) {
        throw Error("no short build would add this position to the databases");
    }
    if (folder.empty()) {
        throw Error("there is no folder for the databases");
    }
    wait();
    solving_ = {};
    database_.reset();
    engine.close_endgames();
    start("addendgames", [this, variant = game.variant(), folder, pieces = *pieces] {
        return run_build(variant, folder, pieces);
    });
}

Json StudyCommands::run_build(const Variant& variant, const std::string& folder, int pieces) const {
    struct Stopped {};
    int shown = -1;
    const auto on_progress = [&](double share, const endgame::Slice& /*slice*/) {
        if (should_stop()) {
            throw Stopped();
        }
        if (const int percent = static_cast<int>(100 * share);
            std::exchange(shown, percent) != percent) {
            host_.write_line(fmt::format("info addendgames {} 100", percent));
        }
    };
    try {
        endgame::build(variant, {.folder = folder, .pieces = pieces}, {on_progress});
        return {{"pieces", pieces}};
    } catch (const Stopped&) {
        return nullptr;
    }
}

const endgame::Database& StudyCommands::database_for(const Game& game, const Engine& engine) {
    database_ = engine.resources()->database(game.variant(), engine.settings());
    return *database_;
}

void StudyCommands::start(std::string_view command, std::function<Json()> work) {
    auto run = [this, command, work = std::move(work)] {
        Json answer;
        try {
            answer = work();
        } catch (const std::exception& error) {
            host_.write_line(uci::format_error(error.what()));
        }
        host_.write_line(answer_line(command, answer));
        host_.on_answered();
    };
    wait();
    stopping_ = false;
    if (host_.has_threads()) {
        working_ = std::thread(std::move(run));
    } else {
        run();
    }
}

void StudyCommands::wait() {
    if (working_.joinable()) {
        working_.join();
    }
}

}  // namespace crownhead
