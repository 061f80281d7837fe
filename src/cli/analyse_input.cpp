#include "analyse_input.hpp"

#include <fmt/format.h>
#include <sys/stat.h>

#include <cstdio>

#include "crownhead/base/program/console.hpp"
#include "crownhead/base/text.hpp"
#include "crownhead/notation/fen_file.hpp"
#include "crownhead/notation/move_text.hpp"
#include "flags.hpp"
#include "pdn_input.hpp"

namespace crownhead::cli {
namespace {

constexpr std::string_view start_word = "startpos";

/// Whether something that is not a file was more likely meant as a position than as a path.
bool looks_like_position(const std::string& text) {
    return text == start_word ||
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

Subject subject_of(const FenRecord& record, const std::string& file, const std::string& moves) {
    Subject subject{.place = fmt::format("{}:{}", file, record.line),
                    .title = record.comment,
                    .error = record.error};
    try {
        if (record.position) {
            subject.game = game_after(Game(record.variant, *record.position), moves);
        }
    } catch (const Error& error) {
        subject.error = error.what();
    }
    return subject;
}

using Visit = std::function<bool(const Subject&)>;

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
bool visit_fens(const AnalyseInput& input, TextSource source, const std::string& name,
                const Visit& visit) {
    FenReader reader(
        [&](std::string_view fen) { return input_settings(input.variant).variant_for(fen); },
        std::move(source));
    bool any = false;
    while (const auto record = reader.next()) {
        any = true;
        if (!visit(subject_of(*record, name, input.moves))) {
            break;
        }
    }
    return any;
}

Subject subject_of(const AnalyseInput& input, const PdnRecord& record, const std::string& name) {
    Subject subject{.place = place_of(name, record), .title = record.game.title()};
    try {
        if (record.error) {
            throw Error(record.error->message);
        }
        subject.game = game_after(game_at(record.game, input.ply), input.moves);
    } catch (const Error& error) {
        subject.error = error.what();
    }
    return subject;
}

void visit_games(const AnalyseInput& input, TextSource source, const std::string& name,
                 const Visit& visit) {
    PdnFile file(name, std::move(source), input_settings(input.variant));
    if (input.game_number) {
        visit(subject_of(input, file.game(*input.game_number), name));
        return;
    }
    while (const auto record = file.next()) {
        if (!visit(subject_of(input, *record, name))) {
            break;
        }
    }
}

}  // namespace

void AnalyseInput::add_to(Command& command) {
    command
        .option(
            "position", source,
            "A FEN, startpos, a file with one FEN a line, a PDN file, or - for standard input; by "
            "default what is piped in, or the start when there is no pipe")
        .value_name("FEN|FILE");
    command.option("--moves", moves, "Play these first, as in \"11-15 23-19\"").value_name("MOVES");
    command.option("--game", game_number, "Of a PDN file, only this game, from 1").range(1, 1e18);
    command.option("--ply", ply, "Of a PDN game, the position after this many plies, not the last")
        .range(0, 1e9);
    variant.add_to(command);
    add_encoding_flag(command);
}

std::optional<std::string> AnalyseInput::file() const {
    const bool is_file = source ? names_a_file(*source) : input_is_redirected();
    return is_file ? std::optional(source.value_or("-")) : std::nullopt;
}

void AnalyseInput::for_each(const Visit& visit) const {
    variant.variant();  // A misspelt name is bad usage, and not the fault of each line.
    const bool wants_pdn = game_number || ply;
    const std::optional<std::string> path = file();
    if (wants_pdn && !path) {
        throw UsageError("--game and --ply need a PDN file");
    }
    if (path) {
        const std::string name = file_name(*path);
        TextSource text = input_settings().open(*path);
        if (wants_pdn || holds_games(*path, text)) {
            return visit_games(*this, std::move(text), name, visit);
        }
        if (visit_fens(*this, std::move(text), name, visit)) {
            return;
        }
        if (source || moves.empty()) {
            throw Error(fmt::format("{} holds no position{}", name,
                                    source ? "" : "; for the start, give startpos"));
        }
    }
    visit({.game =
               game_after(variant.game_from(source == start_word ? std::nullopt : source), moves)});
}

}  // namespace crownhead::cli
