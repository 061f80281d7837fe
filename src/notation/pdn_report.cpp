#include "crownhead/notation/pdn_report.hpp"

#include <fmt/format.h>

#include "crownhead/base/json.hpp"
#include "crownhead/base/text.hpp"
#include "crownhead/notation/fen.hpp"
#include "crownhead/notation/pdn_json.hpp"
#include "crownhead/rules/house_rules.hpp"

namespace crownhead {
namespace {

void add_counts(Json& object, const ResultCounts& counts) {
    object["games"] = counts.games();
    object["white_wins"] = counts.of(PdnResult::white_wins);
    object["draws"] = counts.of(PdnResult::draw);
    object["black_wins"] = counts.of(PdnResult::black_wins);
    object["others"] = counts.others();
}

constexpr std::string_view counts_format = "{:<14}{:>10}{:>12}{:>10}{:>12}{:>8}\n";

std::string counts_row(const std::string& name, const ResultCounts& counts) {
    return fmt::format(counts_format, name, counts.games(), counts.of(PdnResult::white_wins),
                       counts.of(PdnResult::draw), counts.of(PdnResult::black_wins),
                       counts.others());
}

}  // namespace

std::string check_json(const std::string& file, const PdnRecord& record) {
    const PdnGame& game = record.game;
    const bool ok = !record.error;
    Json object;
    object["game"] = record.number;
    object["ok"] = ok;
    object["plies"] = ok ? Json(game.plies()) : Json();
    object["final_fen"] = ok ? Json(format_fen(game.variant, record.final_position)) : Json();
    object["error"] = record.error ? Json(record.error->message) : Json();
    object["file"] = file;
    object["line"] = record.error ? record.error->line : record.line;
    object["variant"] = ok ? Json(game.variant.name) : Json();
    if (const std::string rules = house_rules_text(game.variant); ok && !rules.empty()) {
        object["rules"] = rules;
    }
    object["other_variants"] = record.other_variants;
    Json& warnings = object["warnings"] = Json::array();
    for (const PdnNote& note : record.warnings) {
        warnings.push_back({{"line", note.line}, {"message", note.message}});
    }
    return json_line(object);
}

std::string check_summary(const PdnTotals& totals,
                          const std::map<std::string_view, std::uint64_t>& by_variant) {
    std::string variants;
    for (const auto& [name, games] : by_variant) {
        variants +=
            fmt::format("{}{} {}", variants.empty() ? " (" : ", ", with_thousands(games), name);
    }
    return fmt::format("{}: {} good{}, {} bad, {}\n", counted(totals.games, "game"),
                       with_thousands(totals.games - totals.bad_games),
                       variants.empty() ? "" : variants + ")", with_thousands(totals.bad_games),
                       counted(totals.warnings, "warning"));
}

std::string fen_at(const PdnRecord& record, std::optional<int> ply) {
    const Position position = ply ? game_at(record.game, ply).position() : record.final_position;
    return format_fen(record.game.variant, position) + '\n';
}

std::string every_fen(const PdnGame& pdn) {
    Game game(pdn.variant, pdn.start);
    std::string text = format_fen(pdn.variant, pdn.start) + '\n';
    for (const PdnStep& step : pdn.main_line.steps) {
        step.apply_to(game);
        text += format_fen(pdn.variant, game.position()) + '\n';
    }
    return text;
}

std::string game_json(const std::string& file, const PdnRecord& record) {
    Json object{{"file", file}, {"game", record.number}};
    object.update(pdn_to_json(record.game));
    return json_line(object);
}

Json found_json(const std::string& file, const PdnRecord& record, const PdnMatch& match) {
    const PdnGame& game = record.game;
    Json object;
    object["file"] = file;
    object["line"] = record.line;
    object["game"] = record.number;
    object["ply"] = match.ply;
    object["white"] = game.player(Side::white);
    object["black"] = game.player(Side::black);
    object["event"] = game.event();
    object["date"] = game.tag("Date");
    object["result"] = game.result;
    object["winner"] = winner_to_json(game.outcome());
    if (match.mirrored) {
        object["mirrored"] = true;
    }
    return object;
}

std::string found_text(const std::string& file, const PdnRecord& record, const PdnMatch& match) {
    const std::string title = record.game.title();
    return fmt::format("{}: {}{}{}{}\n", place_of(file, record), title, title.empty() ? "" : ", ",
                       format_result(record.game.variant, record.game.outcome()),
                       match.mirrored ? ", colours reversed" : "");
}

Json find_summary_json(const PdnFinder& finder, std::uint64_t searched) {
    Json object;
    object["searched"] = searched;
    add_counts(object, finder.totals());
    Json& next = object["next"] = Json::array();
    for (const auto& [move, counts] : finder.next_moves()) {
        Json& row = next.emplace_back();
        row["move"] = move;
        add_counts(row, counts);
    }
    return object;
}

std::string find_summary_text(const PdnFinder& finder, std::uint64_t searched) {
    std::string text = fmt::format("Found {} of {}.\n", with_thousands(finder.totals().games()),
                                   counted(searched, "game"));
    if (finder.totals().games() == 0) {
        return text;
    }
    text += '\n' + fmt::format(counts_format, "next move", "games", "White wins", "draws",
                               "Black wins", "other");
    for (const auto& [move, counts] : finder.next_moves()) {
        text += counts_row(move, counts);
    }
    return text + counts_row("all", finder.totals());
}

}  // namespace crownhead
