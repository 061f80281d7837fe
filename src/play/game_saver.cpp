#include "crownhead/play/game_saver.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "crownhead/base/atomic_file.hpp"
#include "crownhead/base/text.hpp"
#include "crownhead/notation/pdn_reader.hpp"
#include "crownhead/play/players.hpp"

namespace crownhead::play {
namespace {

/// Empty for a file that is missing, or far too long to be one casual game.
std::string saved_text(const std::string& path) {
    constexpr std::size_t longest = 1 << 20;
    return holds_data(path) ? TextSource::from_file(path).read_all(longest).value_or("") : "";
}

/// Whether the file holds nothing but an earlier stage of this casual game.
bool continues_file(const PdnGame& game, const std::string& path) {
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
        if (is_casual_name(name)) {
            stage.set_tag(side_name(side), name);
        }
    }
    return trim(format_pdn(stage)) == trim(text);
}

}  // namespace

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
                           .holds_inputs = own || continues_file(game, path)});
    own_path_ = path;
    own_text_ = text;
    return path;
}

}  // namespace crownhead::play
