#include "analyse_input.hpp"

#include <fmt/core.h>
#include <sys/stat.h>

#ifndef _WIN32
#include <poll.h>
#endif

#include <cstdio>

#include "crownhead/notation/fen.hpp"
#include "crownhead/notation/fen_file.hpp"
#include "crownhead/notation/move_text.hpp"
#include "output.hpp"

namespace crownhead::cli {
namespace {

/// Whether something that is not a file was more likely meant as a FEN than as a path.
bool looks_like_fen(const std::string& text) {
    return text.find(':') != std::string::npos && text.find_first_of("/\\") == std::string::npos;
}

bool names_a_file(const std::string& text) {
    struct stat status {};
    return text == "-" || stat(text.c_str(), &status) == 0 || !looks_like_fen(text);
}

/// Whether something was sent to standard input. A program that starts this one often leaves a
/// silent pipe open, and waiting on that would hang; `-` waits for as long as it takes.
bool input_is_waiting() {
#ifdef _WIN32
    return false;
#else
    pollfd input{fileno(stdin), POLLIN, 0};
    return !is_terminal(stdin) && poll(&input, 1, 200) > 0 && (input.revents & POLLIN) != 0;
#endif
}

Game game_after(const Variant& variant, const Position& start, const std::string& moves) {
    Game game(variant, start);
    play_moves(game, moves);
    game.legal_paths();  // Refuses a board with too many captures before anything is printed.
    return game;
}

Subject subject_of(const Variant& variant, const FenRecord& record, const std::string& file,
                   const std::string& moves) {
    Subject subject{.place = fmt::format("{}:{}", file, record.line),
                    .title = record.comment,
                    .error = record.error};
    try {
        if (record.position) {
            subject.game = game_after(variant, *record.position, moves);
        }
    } catch (const Error& error) {
        subject.error = error.what();
    }
    return subject;
}

}  // namespace

void AnalyseInput::add_to(Command& command) {
    command
        .option("position", source,
                "A FEN, a file with one FEN a line, or - for standard input; by default what is "
                "piped in, or else the start")
        .value_name("FEN|FILE");
    command.option("--moves", moves, "Play these first, as in \"11-15 23-19\"").value_name("MOVES");
    variant.add_to(command);
}

void AnalyseInput::for_each(const std::function<bool(const Subject&)>& visit) const {
    const Variant rules = variant.variant();
    if (source && !names_a_file(*source)) {
        visit({.game = game_after(rules, parse_fen(rules, *source), moves)});
        return;
    }
    if (source || (moves.empty() && input_is_waiting())) {
        const std::string path = source.value_or("-");
        const std::string name = path == "-" ? "standard input" : path;
        FenReader reader(rules, TextSource::from_file(path));
        bool any = false;
        while (const auto record = reader.next()) {
            any = true;
            if (!visit(subject_of(rules, *record, name, moves))) {
                break;
            }
        }
        if (any) {
            return;
        }
        if (source) {
            throw Error(name + " holds no position");
        }
    }
    visit({.game = game_after(rules, rules.start_position(), moves)});
}

}  // namespace crownhead::cli
