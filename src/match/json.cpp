// All of the module's JSON, in one file because the library is slow to compile.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "crownhead/base/checksum.hpp"
#include "crownhead/base/error.hpp"
#include "crownhead/base/json.hpp"
#include "crownhead/base/text.hpp"
#include "crownhead/match/report.hpp"
#include "results_format.hpp"

namespace crownhead::match {
namespace {

constexpr const char* file_format = "crownhead-match";
constexpr int file_version = 2;
/// It lacks only the checksums of the engines' files.
constexpr int oldest_file_version = 1;

double rounded(double value) { return std::round(value * 1e6) / 1e6; }

Json rounded_or_null(std::optional<double> value) { return value ? Json(rounded(*value)) : Json(); }

void put_tally(Json& json, const Tally& tally) {
    const Estimate figures = estimate(tally);
    json["wins"] = tally.wins;
    json["draws"] = tally.draws;
    json["losses"] = tally.losses;
    json["pentanomial"] = tally.pairs;
    json["elo"] = rounded_or_null(figures.elo);
    json["elo_error"] = rounded_or_null(figures.elo_error);
    json["elo_low"] = rounded_or_null(figures.elo_low);
    json["elo_high"] = rounded_or_null(figures.elo_high);
    json["nelo"] = rounded_or_null(figures.normalized_elo);
    json["nelo_error"] = rounded_or_null(figures.normalized_elo_error);
    json["los"] = rounded_or_null(figures.los);
}

Json time_json(const TimeUsed& time) {
    return {{"moves", time.moves},
            {"seconds", rounded(time.total.count())},
            {"longest", rounded(time.longest.count())}};
}

Json endings_json(const EndingCounts& counts, Ending first) {
    Json json;
    for (auto i = static_cast<std::size_t>(first); i < counts.size(); ++i) {
        json[std::string(ending_names[i])] = counts[i];
    }
    return json;
}

Json sprt_json(const Standings& standings, const Sprt& sprt) {
    const std::array<Json, 3> verdicts{Json(), Json("H0"), Json("H1")};
    return {{"llr", rounded(standings.llr())},
            {"lower", rounded(sprt.lower_bound())},
            {"upper", rounded(sprt.upper_bound())},
            {"accepted", verdicts.at(static_cast<std::size_t>(standings.verdict()))}};
}

Json game_json(const Standings& standings, const GameRecord& game) {
    const auto [first, second] = standings.schedule().fixture(game.number).engines;
    return {{"game", game.number + 1},
            {"first", standings.plan().engines[first].name},
            {"second", standings.plan().engines[second].name},
            {"opening", game.opening},
            {"outcome", outcome_name(game.outcome)},
            {"ending", ending_name(game.ending)},
            {"reason", game.reason},
            {"plies", game.plies},
            {"time", Json::array({time_json(game.time[0]), time_json(game.time[1])})}};
}

Json plan_json(const Plan& plan) {
    Json json;
    json["variant"] = plan.variant;
    for (const Plan::Engine& engine : plan.engines) {
        json["engines"].push_back(Json::array({engine.name, engine.settings}));
    }
    json["pairing"] = format_name(plan.format);
    json["games"] = plan.games;
    json["openings"] = plan.openings;
    json["adjudication"] = plan.adjudication;
    json["sprt"] = plan.sprt ? Json(plan.sprt->words()) : Json();
    return json;
}

template <class Count>
Count count_at(const Json& json, const char* key) {
    return static_cast<Count>(
        json_integer(json.at(key), key, 0, std::numeric_limits<Count>::max()));
}

Plan plan_from(const Json& json) {
    Plan plan;
    json.at("variant").get_to(plan.variant);
    for (const Json& engine : json.at("engines")) {
        plan.engines.push_back({engine.at(0).get<std::string>(), engine.at(1).get<std::string>()});
    }
    plan.format = parse_format(json.at("pairing").get<std::string>());
    plan.games = count_at<std::int64_t>(json, "games");
    json.at("openings").get_to(plan.openings);
    json.at("adjudication").get_to(plan.adjudication);
    if (!json.at("sprt").is_null()) {
        plan.sprt = Sprt::parse(json.at("sprt").get<std::vector<std::string>>());
    }
    plan.shard = Shard::parse(json.at("shard").get<std::string>());
    if (json.contains("files")) {
        json.at("files").get_to(plan.files);
    }
    if (!plan.files.empty() && plan.files.size() != plan.engines.size()) {
        throw Error("the header does not list the files of each engine");
    }
    return plan;
}

GameRecord record_from(const Json& json) {
    GameRecord game;
    game.number = count_at<std::int64_t>(json, "game") - 1;
    json.at("opening").get_to(game.opening);
    for (const Outcome outcome : {Outcome::loss, Outcome::win}) {
        if (json.at("outcome") == outcome_name(outcome)) {
            game.outcome = outcome;
        }
    }
    const auto* const ending =
        std::find(ending_names.begin(), ending_names.end(), json.at("ending").get<std::string>());
    if (ending == ending_names.end()) {
        throw Error("the game's ending is unknown");
    }
    game.ending = static_cast<Ending>(ending - ending_names.begin());
    json.at("reason").get_to(game.reason);
    game.plies = count_at<int>(json, "plies");
    for (std::size_t seat = 0; seat < game.time.size(); ++seat) {
        const Json& time = json.at("time").at(seat);
        game.time[seat] = {.moves = count_at<int>(time, "moves"),
                           .total = Seconds(time.at("seconds").get<double>()),
                           .longest = Seconds(time.at("longest").get<double>())};
    }
    json.at("pdn").get_to(game.pdn);
    return game;
}

/// Closes an object's text with a last key: the checksum of all that comes before it.
std::string seal(std::string_view open_object) {
    return fmt::format(R"({},"checksum":"{}"}})", open_object, checksum_of(open_object));
}

std::string sealed_text(const Json& json) {
    std::string text = json_text(json);
    text.pop_back();
    return seal(text);
}

template <class Read>
auto read_sealed(std::string_view line, Read read) {
    if (seal(line.substr(0, line.rfind(R"(,"checksum":)"))) != line) {
        throw Error("the line has been damaged or altered");
    }
    try {
        return read(parse_json(line));
    } catch (const Json::exception& error) {
        throw Error(error.what());
    }
}

std::string header_opening() { return fmt::format(R"({{"format":"{}","version":)", file_format); }

}  // namespace

std::string checksum_of(std::string_view text) { return fmt::format("{:016x}", checksum(text)); }

std::string as_stored(const std::string& text) {
    const bool ascii =
        std::all_of(text.begin(), text.end(), [](char c) { return (c & 0x80) == 0; });
    return ascii ? text : parse_json(json_text(text)).get<std::string>();
}

std::string write_header(const Plan& plan) {
    Json json;
    json["format"] = file_format;
    json["version"] = file_version;
    json.update(plan_json(plan));
    json["shard"] = fmt::format("{}/{}", plan.shard.index, plan.shard.count);
    json["files"] = plan.files;
    return sealed_text(json);
}

bool is_header(std::string_view line) { return line.starts_with(header_opening()); }

Plan read_header(std::string_view line) {
    if (!is_header(line)) {
        throw Error("this is not the results file of a match");
    }
    const std::string_view rest = line.substr(header_opening().size());
    const auto version = to_integer(rest.substr(0, rest.find(','))).value_or(0);
    if (version < oldest_file_version || version > file_version) {
        throw Error(fmt::format("this program reads only versions {} to {} of the format",
                                oldest_file_version, file_version));
    }
    return read_sealed(line, plan_from);
}

std::string write_record(const Standings& standings, const GameRecord& game) {
    Json json = game_json(standings, game);
    json["pdn"] = game.pdn;
    return sealed_text(json);
}

GameRecord read_record(std::string_view line) { return read_sealed(line, record_from); }

std::optional<std::string> find_difference(const Plan& plan, const Plan& other) {
    const Json ours = plan_json(plan);
    const Json theirs = plan_json(other);
    for (const auto& item : ours.items()) {
        const std::string value = json_text(item.value());
        const std::string other_value = json_text(theirs.at(item.key()));
        if (value != other_value) {
            return fmt::format("{} {} against {}", item.key(), value, other_value);
        }
    }
    return std::nullopt;
}

std::string json_game(const Standings& standings, const GameRecord& game) {
    return json_text(game_json(standings, game));
}

std::string json_report(const Standings& standings) {
    const Plan& plan = standings.plan();
    Json json;
    put_tally(json, standings.entries()[0].tally);
    json["games"] = standings.games();
    json["complete"] = standings.complete();
    json["sprt"] = plan.sprt ? sprt_json(standings, *plan.sprt) : Json();
    json["endings"] = endings_json(standings.endings(), Ending::rules);
    for (std::size_t i = 0; i < plan.engines.size(); ++i) {
        const Standings::Entry& entry = standings.entries()[i];
        Json engine;
        engine["name"] = plan.engines[i].name;
        put_tally(engine, entry.tally);
        engine["time"] = time_json(entry.time);
        engine["forfeits"] = endings_json(entry.forfeits, Ending::time);
        json["engines"].push_back(engine);
    }
    for (const auto& [first, second] : standings.schedule().pairings()) {
        Json pairing;
        pairing["first"] = plan.engines[first].name;
        pairing["second"] = plan.engines[second].name;
        put_tally(pairing, standings.between(first, second));
        json["pairings"].push_back(pairing);
    }
    return json_text(json);
}

}  // namespace crownhead::match
