#include "play_files.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>

#include "crownhead/base/atomic_file.hpp"
#include "crownhead/base/text.hpp"
#include "crownhead/base/version.hpp"
#include "flags.hpp"
#include "pdn_input.hpp"

namespace crownhead::cli {
namespace {

/// Empty for a file that is missing, or far too long to be one casual game.
std::string saved_text(const std::string& path) {
    constexpr std::size_t longest = 1 << 20;
    return holds_data(path) ? TextSource::from_file(path).read_all(longest).value_or("") : "";
}

/// Whether the file holds nothing but an earlier stage of this casual game.
bool goes_on_from(const PdnGame& game, const std::string& path) {
    const std::string text = saved_text(path);
    const auto record = PdnReader(TextSource::from_text(text)).next();
    if (!record || record->error) {
        return false;
    }
    PdnGame stage = game;
    stage.main_line.steps.resize(std::min(game.plies(), record->game.plies()));
    stage.result = record->game.result;
    stage.set_tag("Date", record->game.tag("Date"));
    // The opponent may have changed, but a name that someone has typed in must not go.
    for (const Side side : {Side::white, Side::black}) {
        const std::string_view name = record->game.player(side);
        if (name == Players{.computer = false}.name(side) || name.starts_with(program_name)) {
            stage.set_tag(side_name(side), name);
        }
    }
    return trim(format_pdn(stage)) == trim(text);
}

}  // namespace

std::string typed_path(std::string_view text) {
    if (text.size() > 1 && text.front() == text.back() && (text[0] == '"' || text[0] == '\'')) {
        text = text.substr(1, text.size() - 2);
    }
    const char* home = std::getenv("HOME");
    return text.starts_with("~/") && home != nullptr ? fmt::format("{}{}", home, text.substr(1))
                                                     : std::string(text);
}

void load_game(const std::string& path, std::uint64_t number, const VariantFlags& variant,
               Choices& choices) {
    if (path == "-") {
        throw Error("standard input is for the moves, so the game must come from a file");
    }
    const PdnRecord record =
        PdnFile(path, input_settings().open(path), input_settings(variant)).game(number);
    if (record.error) {
        throw Error(place_of(path, record) + ": " + record.error->message);
    }
    Game game = record.game.replay();
    game.legal_paths();  // Refuses a board with too many captures.
    const auto players = Players::named_in(record.game);
    choices.colour = players ? players->person : game.turn();
    if (players) {
        choices.computer = true;
        if (players->level != choices.level) {
            choices.set_level(level_name(players->level));
        }
    } else if (const std::string person = Players{.computer = false}.name(Side::white);
               record.game.player(Side::white) == person &&
               record.game.player(Side::black) == person) {
        choices.computer = false;
    }
    choices.start = std::move(game);
}

bool GameSaver::is_own(const std::string& path) const {
    return !own_path_.empty() && is_same_file(path, own_path_) && saved_text(path) == own_text_;
}

std::string GameSaver::save(const PdnGame& game, std::string path, IfPresent if_present) {
    if (path.empty()) {
        path = own_path_.empty() ? free_path("game.pdn") : own_path_;
    }
    const bool own = is_own(path);
    const std::string text = format_pdn(game);
    write_file_atomically(path, text,
                          {.if_present = own ? IfPresent::replace : if_present,
                           .advice = fmt::format("save! {} replaces it", path),
                           .inputs = loaded_,
                           .holds_inputs = own || goes_on_from(game, path)});
    own_path_ = path;
    own_text_ = text;
    return path;
}

}  // namespace crownhead::cli
