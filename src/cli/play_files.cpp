#include "play_files.hpp"

#include <fmt/format.h>

#include <cstdlib>

#include "crownhead/base/output_claim.hpp"
#include "pdn_input.hpp"

namespace crownhead::cli {

std::string typed_path(std::string_view text) {
    if (text.size() > 1 && text.front() == text.back() && (text[0] == '"' || text[0] == '\'')) {
        text = text.substr(1, text.size() - 2);
    }
    const char* home = std::getenv("HOME");
    return text.starts_with("~/") && home != nullptr ? fmt::format("{}{}", home, text.substr(1))
                                                     : std::string(text);
}

std::string free_game_path() { return free_path("game.pdn"); }

void load_game(const std::string& path, std::uint64_t number, const VariantFlags& variant,
               Choices& choices) {
    if (path == "-") {
        throw Error("standard input is for the moves, so the game must come from a file");
    }
    const PdnRecord record = PdnFile(path, TextSource::from_file(path), variant).game(number);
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

}  // namespace crownhead::cli
