#include "explorer_commands.hpp"

#include "crownhead/notation/fen.hpp"
#include "crownhead/notation/pasted_text.hpp"
#include "crownhead/notation/pdn_report.hpp"
#include "json_request.hpp"

namespace crownhead {
namespace {

constexpr std::size_t most_shelves = 4;
constexpr int usual_listed = 10;
constexpr int most_listed = 1000;

Json explore_json(collection::GameSource& source, const JsonRequest& request, const Game& game) {
    const Variant& variant = game.variant();
    PdnFinder finder({.fen = format_fen(variant, game.position().without_counters()),
                      .mirror = request["mirror"] == true,
                      .variant = variant});
    Json listed = Json::array();
    const auto list = [&](const collection::FoundGame& found) {
        listed.push_back({{"id", found.id},
                          {"title", found.record.game.title()},
                          {"result", found.record.game.result},
                          {"ply", found.match.ply},
                          {"mirrored", found.match.mirrored}});
    };
    const auto most = request.integer("limit", 0, most_listed, usual_listed);
    const std::uint64_t searched = source.find(finder, most, list);
    Json answer = find_summary_json(finder, searched);
    answer["listed"] = std::move(listed);
    return answer;
}

}  // namespace

std::optional<std::string> ExplorerCommands::answer(std::string_view command,
                                                    std::string_view arguments, const Game& game) {
    if (command != "shelve" && command != "explore" && command != "dbgame") {
        return std::nullopt;
    }
    const JsonRequest request = JsonRequest::parse(arguments);
    if (command == "shelve") {
        return answer_line(command, shelve(request));
    }
    if (command == "explore") {
        return answer_line(command, explore_json(source_for(request), request, game));
    }
    return answer_line(command, database().pdn_of(request.integer("id", 1, INT64_MAX)));
}

std::size_t ExplorerCommands::shelve(const JsonRequest& request) {
    const std::string name = request.text("shelf");
    const Json& games = request.list("games", &Json::is_string, "strings");
    if (request["clear"] == true) {
        shelves_.erase(name);
    }
    if (!shelves_.contains(name) && shelves_.size() == most_shelves) {
        throw Error(fmt::format("there may be at most {} shelves", most_shelves));
    }
    collection::Shelf& shelf = shelves_[name];
    for (const Json& pdn : games) {
        const auto& text = pdn.get_ref<const std::string&>();
        text.empty() ? shelf.add_gap() : shelf.add(read_first_game(text, {}));
    }
    return shelf.size();
}

collection::GameSource& ExplorerCommands::source_for(const JsonRequest& request) {
    if (!request.has("shelf")) {
        return database();
    }
    const auto found = shelves_.find(request.text("shelf"));
    if (found == shelves_.end()) {
        throw Error("there is no shelf " + excerpt(request.text("shelf")));
    }
    return found->second;
}

collection::GameArchive& ExplorerCommands::database() {
    if (!database_) {
        throw Error("there is no game database; start the engine as crownhead db serve DB");
    }
    return *database_;
}

}  // namespace crownhead
