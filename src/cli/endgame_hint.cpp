#include "endgame_hint.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "crownhead/base/program/console.hpp"
#include "crownhead/endgame/quick_build.hpp"
#include "flags.hpp"

namespace crownhead::cli {
namespace {

/// One word of a command line, which the user's shell takes as it stands.
std::string shell_word(const std::string& text) {
#ifdef _WIN32
    return '"' + text + '"';
#else
    std::string word = "\"";
    for (const char letter : text) {
        word += std::string_view("\"\\$`").find(letter) != std::string_view::npos ? "\\" : "";
        word += letter;
    }
    return word + '"';
#endif
}

}  // namespace

std::string build_command(const Variant& variant, int pieces, const std::string& dir) {
    const std::string text =
        fmt::format("crownhead endgame build --pieces {}{}", pieces, flags_for(variant));
    const std::string folder = endgame::resolve_folder(dir);
    return dir == "auto" || folder.empty() ? text : text + " --dir " + shell_word(folder);
}

void EndgameHints::consider(const Variant& variant, const Position& position) {
    // With no folder, the user has asked for no databases.
    if (position.piece_count() >= endgame::max_pieces ||
        endgame::resolve_folder(settings_.endgame_path).empty()) {
        return;
    }
    auto hint = std::find_if(hints_.begin(), hints_.end(),
                             [&](const Hint& known) { return known.variant == variant; });
    if (hint == hints_.end()) {
        hint = hints_.insert(hint, {variant, resources_->database(variant, settings_)});
    }
    hint->pieces =
        std::max(hint->pieces, endgame::quick_build_for(*hint->database, position).value_or(0));
}

void EndgameHints::consider_ending_of(Game game) {
    consider(game.variant(), game.position());
    while (game.plies() > 0 && game.position().piece_count() < endgame::max_pieces) {
        game.undo();
        consider(game.variant(), game.position());
    }
}

void EndgameHints::print() {
    for (Hint& hint : hints_) {
        if (hint.pieces > std::exchange(hint.printed, hint.pieces)) {
            print_note(fmt::format(
                "Endings of {} pieces are settled by a build of under a minute: {}", hint.pieces,
                build_command(hint.variant, hint.pieces, settings_.endgame_path)));
        }
    }
}

}  // namespace crownhead::cli
