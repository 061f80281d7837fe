#include "crownhead/notation/input.hpp"

#include <fmt/format.h>

#include "crownhead/notation/fen.hpp"

namespace crownhead {

TextOptions InputSettings::text_options(const std::string& path) const {
    const auto on_code_page = [path, tell = on_note](const std::string& found) {
        tell(fmt::format("{}: read as {}; if its letters look wrong, give --encoding",
                         file_name(path), found));
    };
    const auto on_damage = [path, tell = on_warning](const std::string& used) {
        tell(fmt::format("{}: bytes that are not {} became \ufffd; try --encoding", file_name(path),
                         used));
    };
    return {encoding, on_code_page, on_damage};
}

TextSource InputSettings::open(const std::string& path) const {
    return TextSource::from_file(path, text_options(path));
}

Variant InputSettings::variant_for(std::string_view fen) const {
    if (variant) {
        return *variant;
    }
    const FenClues clues = clues_in_fen(fen);
    if (clues.has_king_runs) {
        return make_variant("frisian");
    }
    // Several games share each of these forms, and their moves differ.
    if (clues.has_letters) {
        throw Error(
            "lettered squares do not tell which game this is; name it, as with --variant "
            "russian, brazilian, czech, turkish, pool or english");
    }
    if (clues.highest_square > english_variant().board.square_count()) {
        throw Error(
            fmt::format("square {} is off the board of English checkers; name a larger "
                        "game, as with --variant international, frisian or canadian",
                        clues.highest_square));
    }
    return english_variant();
}

Game InputSettings::game_from(const std::optional<std::string>& fen) const {
    const Variant rules = variant_for(fen.value_or(""));
    return {rules, fen ? parse_fen(rules, *fen) : rules.start_position()};
}

std::string file_name(const std::string& path) { return path == "-" ? "standard input" : path; }

}  // namespace crownhead
