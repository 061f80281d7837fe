#include "crownhead/notation/position_input.hpp"

#include <fmt/format.h>
#include <sys/stat.h>

#include <cstdio>

#include "crownhead/base/text.hpp"
#include "crownhead/notation/fen_file.hpp"
#include "crownhead/notation/move_text.hpp"
#include "crownhead/notation/pdn_files.hpp"

namespace crownhead {
namespace {

constexpr std::string_view start_name = "startpos";

/// Whether something that is not a file was more likely meant as a position than as a path.
bool looks_like_position(const std::string& text) {
    return text == start_name ||
           (text.find(':') != std::string::npos && text.find_first_of("/\\") == std::string::npos);
}

bool names_a_file(const std::string& text) {
    struct stat status {};
    return text == "-" || stat(text.c_str(), &status) == 0 || !looks_like_position(text);
}

/// Whether standard input is a pipe or a file, and not a terminal or the null device.
bool input_is_redirected() {
    struct stat status {};
    return fstat(fileno(stdin), &status) == 0 && !S_ISCHR(status.st_mode);
}

Game game_after(Game game, const std::string& moves) {
    play_moves(game, moves);
    game.legal_paths();  // Refuses a board with too many captures before anything is printed.
    return game;
}

/// `position` with the game that `read` gives, or else with its Error.
template <class Read>
InputPosition with_game(InputPosition position, Read read) {
    try {
        if (position.error.empty()) {
            position.game = read();
        }
    } catch (const Error& error) {
        position.error = error.what();
    }
    return position;
}

using VisitPosition = std::function<bool(const InputPosition&)>;

/// Another program may send a FEN at a time and wait for each answer, so its text is not read
/// ahead.
bool holds_games(const std::string& path, TextSource& text) {
    if (path == "-") {
        const std::string start = to_lower(text.first_bytes(2));
        if (start.starts_with("w:") || start.starts_with("b:")) {
            return false;
        }
    }
    return to_lower(path).ends_with(".pdn") || looks_like_pdn(text.peek());
}

/// False when the file holds no position.
bool visit_fens(const PositionInput& input, FenReader reader, const std::string& name,
                const VisitPosition& visit) {
    bool any = false;
    while (const auto record = reader.next()) {
        any = true;
        const InputPosition position{.place = fmt::format("{}:{}", name, record->line),
                                     .title = record->comment,
                                     .error = record->error};
        if (!visit(with_game(position, [&] {
                return game_after(Game(record->variant, record->position.value()), input.moves);
            }))) {
            break;
        }
    }
    return any;
}

void visit_games(const PositionInput& input, PdnFile& file, const std::string& name,
                 const VisitPosition& visit) {
    const auto visit_game = [&](const PdnRecord& record) {
        const PdnGame& game = record.game;
        const bool is_problem =
            input.problems_at_start && !input.ply && game.start != game.variant.start_position();
        const InputPosition position{
            .place = place_of(name, record),
            .title = game.title(),
            .error = record.error ? record.error->message : "",
            .problem = is_problem && input.moves.empty() ? std::optional(game) : std::nullopt};
        return visit(with_game(position, [&] {
            return game_after(game_at(game, is_problem ? 0 : input.ply), input.moves);
        }));
    };
    if (input.game_number) {
        visit_game(file.game(*input.game_number));
        return;
    }
    for (auto record = file.next(); record && visit_game(*record); record = file.next()) {
    }
}

}  // namespace

std::optional<std::string> PositionInput::file() const {
    const bool is_file = source ? names_a_file(*source) : input_is_redirected();
    return is_file ? std::optional(source.value_or("-")) : std::nullopt;
}

void PositionInput::for_each(const InputSettings& settings, const VisitPosition& visit) const {
    const bool wants_pdn = game_number || ply;
    const std::optional<std::string> path = file();
    if (wants_pdn && !path) {
        throw UsageError("--game and --ply need a PDN file");
    }
    if (path) {
        const std::string name = file_name(*path);
        TextSource text = settings.open(*path);
        if (wants_pdn || holds_games(*path, text)) {
            PdnFile games(name, std::move(text), settings);
            visit_games(*this, games, name, visit);
            return;
        }
        const auto choose = [&](std::string_view fen) { return settings.variant_for(fen); };
        if (visit_fens(*this, FenReader(choose, std::move(text)), name, visit)) {
            return;
        }
        if (source || moves.empty()) {
            throw Error(fmt::format("{} holds no position{}", name,
                                    source ? "" : "; for the start, give startpos"));
        }
    }
    visit({.game = game_after(settings.game_from(source == start_name ? std::nullopt : source),
                              moves)});
}

InputPosition PositionInput::only(const InputSettings& settings, std::string_view why) const {
    std::optional<InputPosition> found;
    for_each(settings, [&](const InputPosition& position) {
        if (found) {
            throw UsageError(fmt::format("{}; give a FEN, or choose a game with --game", why));
        }
        found = position;
        return true;
    });
    return found.value();
}

}  // namespace crownhead
