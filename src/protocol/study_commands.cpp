#include "study_commands.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "crownhead/base/encoding.hpp"
#include "crownhead/base/text.hpp"
#include "crownhead/endgame/advice.hpp"
#include "crownhead/endgame/folder.hpp"
#include "crownhead/eval/chances.hpp"
#include "crownhead/notation/ballots.hpp"
#include "crownhead/notation/fen.hpp"
#include "crownhead/notation/move_text.hpp"
#include "crownhead/notation/pdn_json.hpp"
#include "crownhead/notation/pdn_reader.hpp"
#include "crownhead/review/puzzles.hpp"
#include "crownhead/review/report.hpp"
#include "crownhead/wire/uci.hpp"

namespace crownhead {
namespace {

using OrderedJson = nlohmann::ordered_json;

/// Room for a tree at the PDN reader's limits: a variation is four levels of JSON.
constexpr std::size_t max_json_depth = 4 * max_pdn_nesting + 8;
constexpr std::size_t max_json_keys = max_pdn_tags;

/// The reader looks ahead to tell where a game ends, so near the end of a piece it may be wrong.
constexpr std::size_t doubtful_tail = 8192;

/// The parser has no limits of its own, and its time and stack grow with both of these.
void refuse_excess(std::string_view text) {
    std::vector<std::size_t> keys{0};
    bool quoted = false;
    for (std::size_t i = 0; i < text.size(); ++i) {
        const char c = text[i];
        if (c == '"') {
            quoted = !quoted;
        } else if (quoted) {
            i += c == '\\' ? 1 : 0;
        } else if (c == '{' || c == '[') {
            keys.push_back(0);
        } else if ((c == '}' || c == ']') && keys.size() > 1) {
            keys.pop_back();
        } else if (c == ':') {
            ++keys.back();
        }
        if (keys.size() > max_json_depth || keys.back() > max_json_keys) {
            throw Error(fmt::format("JSON may be at most {} deep, with {} keys in an object",
                                    max_json_depth, max_json_keys));
        }
    }
}

OrderedJson parse_object(std::string_view arguments) {
    if (trim(arguments).empty()) {
        return OrderedJson::object();
    }
    refuse_excess(arguments);
    OrderedJson object = OrderedJson::parse(arguments, nullptr, false);
    if (!object.is_object()) {
        throw Error(fmt::format("expected a JSON object, not {}", excerpt(trim(arguments))));
    }
    return object;
}

std::string answer_line(std::string_view word, const OrderedJson& value) {
    return fmt::format("{} {}", word,
                       value.dump(-1, ' ', false, OrderedJson::error_handler_t::replace));
}

/// As the reader will see it, with plain line ends and no byte-order mark.
std::string text_of(OrderedJson& request) {
    if (!request["text"].is_string()) {
        throw Error("\"text\" must be a string of PDN");
    }
    return TextSource::from_text(request["text"]).read_all(std::string::npos).value();
}

std::string encoding_of(OrderedJson request) {
    const OrderedJson& bytes = request["bytes"];
    const auto is_byte = [](const OrderedJson& value) {
        return value.is_number_unsigned() && value < 256;
    };
    if (!bytes.is_array() || !std::all_of(bytes.begin(), bytes.end(), is_byte)) {
        throw Error("\"bytes\" must be a list of numbers from 0 to 255");
    }
    std::string sample;
    for (const int byte : bytes) {
        sample += static_cast<char>(byte);
    }
    return detect_encoding(sample);
}

std::optional<Variant> variant_of(OrderedJson& request) {
    const OrderedJson& name = request["variant"];
    if (name.is_null()) {
        return std::nullopt;
    }
    return make_variant(name.is_string() ? name.get<std::string>() : name.type_name());
}

OrderedJson entry_json(const PdnRecord& record) {
    const PdnGame& game = record.game;
    OrderedJson entry;
    entry["line"] = record.error ? record.error->line : record.line;
    entry["title"] = game.title();
    entry["white"] = game.player(Side::white);
    entry["black"] = game.player(Side::black);
    entry["event"] = game.event();
    entry["date"] = game.tag("Date");
    entry["round"] = game.tag("Round");
    entry["result"] = game.result;
    entry["variant"] = record.error ? OrderedJson() : OrderedJson(game.variant.name);
    entry["other_variants"] = record.other_variants;
    entry["plies"] = record.error ? OrderedJson() : OrderedJson(game.plies());
    entry["error"] = record.error ? OrderedJson(record.error->message) : OrderedJson();
    OrderedJson& warnings = entry["warnings"] = OrderedJson::array();
    for (const PdnNote& note : record.warnings) {
        warnings.push_back(note.message);
    }
    entry["pdn"] = record.error ? OrderedJson() : OrderedJson(format_pdn(game));
    return entry;
}

OrderedJson games_json(OrderedJson request) {
    const std::string text = text_of(request);
    const bool partial = request["partial"] == true;
    // Half a line can read as something else, so only whole lines are looked at.
    const std::size_t length = partial ? text.rfind('\n') + 1 : text.size();
    PdnReader reader(TextSource::from_text(text.substr(0, length)), variant_of(request));
    OrderedJson games = OrderedJson::array();
    OrderedJson skipped = OrderedJson::array();
    std::size_t rest = 0;
    for (auto record = reader.next();;) {
        const std::optional<PdnNote> passed_over = reader.skipped();
        auto following = record ? reader.next() : std::nullopt;
        if (partial && (!following || following->offset + doubtful_tail > length)) {
            break;
        }
        if (passed_over) {
            skipped.push_back({{"line", passed_over->line}, {"message", passed_over->message}});
        }
        if (!record) {
            break;
        }
        games.push_back(entry_json(*record));
        rest = following ? following->offset : text.size();
        record = std::move(following);
    }
    // The piece may end between a CR and its LF, which must not become two line ends.
    std::string unread = partial ? text.substr(rest) : "";
    if (partial && request["text"].get_ref<const std::string&>().ends_with('\r')) {
        unread.back() = '\r';
    }
    return {{"games", games}, {"skipped", skipped}, {"rest", unread}};
}

OrderedJson tree_json(OrderedJson request) {
    const auto record =
        PdnReader(TextSource::from_text(text_of(request)), variant_of(request)).next();
    if (!record) {
        throw Error("the text holds no game");
    }
    if (record->error) {
        throw Error(fmt::format("line {}: {}", record->error->line, record->error->message));
    }
    return pdn_to_json(record->game);
}

OrderedJson ballots_json() {
    OrderedJson ballots = OrderedJson::array();
    for (const auto& [game, name, barred] : numbered_ballots()) {
        OrderedJson& entry = ballots.emplace_back();
        entry["number"] = ballots.size();
        entry["name"] = name.empty() ? OrderedJson() : OrderedJson(name);
        entry["moves"] = moves_to_json(game.variant(), game.moves());
        entry["fen"] = format_fen(game.variant(), game.position());
        entry["barred"] = barred;
    }
    return ballots;
}

OrderedJson probe_json(const endgame::Database& database, const Game& game) {
    // The page waits for this after every move.
    constexpr std::uint64_t effort = endgame::usual_proof_effort / 10;
    OrderedJson moves = OrderedJson::array();
    for (const endgame::MoveValue& value : endgame::rank_moves(database, game, effort)) {
        OrderedJson& entry = moves.emplace_back();
        entry["move"] = format_move(game.variant(), value.move);
        const auto outcome = value.outcome_in_game();
        entry["outcome"] = outcome ? OrderedJson(outcome_name(*outcome)) : OrderedJson();
        entry["theory"] = outcome_name(value.outcome);
        entry["distance"] =
            value.distance && !value.drawn_by_rule ? OrderedJson(*value.distance) : OrderedJson();
    }
    return moves.empty() ? OrderedJson()
                         : OrderedJson{{"outcome", moves[0]["outcome"]},
                                       {"theory", moves[0]["theory"]},
                                       {"moves", moves}};
}

OrderedJson chances_json(OrderedJson request) {
    const OrderedJson& scores = request["scores"];
    if (!scores.is_array() ||
        !std::all_of(scores.begin(), scores.end(), std::mem_fn(&OrderedJson::is_number))) {
        throw Error("\"scores\" must be a list of numbers");
    }
    OrderedJson chances = OrderedJson::array();
    for (const double score : scores) {
        const double within = std::clamp<double>(score, -win_score, win_score);
        chances.push_back(chances_of(static_cast<Score>(within)).points());
    }
    return chances;
}

OrderedJson puzzles_json() {
    OrderedJson puzzles = OrderedJson::array();
    for (const review::Puzzle& puzzle : review::built_in_puzzles()) {
        OrderedJson& entry = puzzles.emplace_back();
        entry["id"] = puzzle.id();
        entry["fen"] = format_fen(english_variant(), puzzle.position);
        entry["grade"] = puzzle.grade;
        entry["solution"] = moves_to_json(english_variant(), puzzle.solution);
        entry["reason"] = puzzle.reason;
    }
    return puzzles;
}

std::uint64_t nodes_of(OrderedJson& request) {
    const OrderedJson& nodes = request["nodes"];
    return nodes.is_null() ? review::default_nodes
                           : parse_integer(nodes.is_number() ? nodes.dump() : nodes.type_name(),
                                           "nodes", 1, review::most_nodes);
}

}  // namespace

StudyCommands::StudyCommands(const SessionHost& host) : host_(host) {}

StudyCommands::~StudyCommands() {
    stop_review();
    wait();
}

std::optional<std::string> StudyCommands::answer(std::string_view word, std::string_view arguments,
                                                 const Game& game, const EngineSettings& settings) {
    OrderedJson value;
    if (word == "games") {
        value = games_json(parse_object(arguments));
    } else if (word == "encoding") {
        value = encoding_of(parse_object(arguments));
    } else if (word == "tree") {
        value = tree_json(parse_object(arguments));
    } else if (word == "treepdn") {
        value = format_pdn(pdn_from_json(parse_object(arguments)));
    } else if (word == "ballots") {
        value = ballots_json();
    } else if (word == "probe") {
        value = probe_json(endgames(game.variant(), settings), game);
    } else if (word == "chances") {
        value = chances_json(parse_object(arguments));
    } else if (word == "puzzles") {
        value = puzzles_json();
    } else {
        return std::nullopt;
    }
    return answer_line(word, value);
}

void StudyCommands::start_review(std::string_view arguments,
                                 const std::function<Game()>& last_position,
                                 const EngineSettings& settings) {
    OrderedJson request = parse_object(arguments);
    const std::uint64_t nodes = nodes_of(request);
    PdnGame subject =
        request["tree"].is_null() ? PdnGame(last_position()) : pdn_from_json(request["tree"]);
    wait();
    stopping_ = false;
    if (host_.has_threads()) {
        reviewing_ =
            std::thread(&StudyCommands::run_review, this, std::move(subject), settings, nodes);
    } else {
        run_review(subject, settings, nodes);
    }
}

void StudyCommands::run_review(const PdnGame& subject, const EngineSettings& settings,
                               std::uint64_t nodes) {
    const auto& write = host_.write_line;
    const review::ReviewListener listener{
        [&](int done, int total) { write(fmt::format("info review {} {}", done, total)); },
        [&] { return host_.has_threads() ? stopping_.load() : host_.should_stop(); },
        [&](const std::string& warning) { write("info string warning: " + warning); }};
    std::string answer(no_review);
    try {
        if (const auto review = review::Reviewer(settings, nodes).review(subject, listener)) {
            answer = answer_line("review", review::review_to_json(subject, *review));
        }
    } catch (const std::exception& error) {
        write(uci::format_error(error.what()));
    }
    write(answer);
    host_.on_answered();
}

const endgame::Database& StudyCommands::endgames(const Variant& variant,
                                                 const EngineSettings& settings) {
    if (!endgames_ || endgames_->variant() != variant ||
        settings.endgame_path != endgame_settings_.endgame_path ||
        settings.endgame_pieces != endgame_settings_.endgame_pieces) {
        endgames_ = std::make_unique<endgame::Database>(
            variant, endgame::resolve_folder(settings.endgame_path), settings.endgame_pieces);
        endgame_settings_ = settings;
    }
    return *endgames_;
}

void StudyCommands::wait() {
    if (reviewing_.joinable()) {
        reviewing_.join();
    }
}

}  // namespace crownhead
