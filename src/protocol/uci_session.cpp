#include "uci_session.hpp"

#include <fmt/format.h>

#include <array>
#include <utility>

#include "crownhead/base/error.hpp"
#include "crownhead/base/text.hpp"
#include "crownhead/notation/diagram.hpp"
#include "crownhead/notation/fen.hpp"
#include "crownhead/notation/move_text.hpp"

namespace crownhead {

uci::Command UciSession::parse(std::string_view line) {
    // Every command that UCI does not have. What follows one is its arguments, whatever they say.
    static constexpr auto own_commands = std::to_array<std::string_view>(
        {"moves",       "book",     "fen",      "d",       "state",    "pdn",    "variants",
         "games",       "encoding", "tree",     "treepdn", "ballots",  "probe",  "chances",
         "puzzles",     "review",   "casual",   "readfen", "writefen", "find",   "endgames",
         "addendgames", "solve",    "practice", "shelve",  "explore",  "dbgame", "bookscores",
         "perft",       "eval",     "bench",    "help"});
    uci::Command command = uci::Command::parse(line, own_commands);
    // This is no search, and gets no `bestmove`.
    if (std::string_view rest = command.arguments;
        command.name == "go" && take_word(rest) == "perft") {
        return {"perft", std::string(rest), command.skipped};
    }
    return command;
}

bool UciSession::execute(const uci::Command& command) {
    command.warn_of_skipped(warn_);
    try {
        return dispatch(command.name, command.arguments);
    } catch (const std::exception& error) {
        write(uci::format_error(error.what()));
        if (command.name == "go") {
            write(uci::format_bestmove(game_.variant(), {}));
        }
        return false;
    }
}

bool UciSession::dispatch(std::string_view name, std::string_view arguments) {
    if (name == "go") {
        limits_ = uci::parse_go(checked_game(), arguments, warn_);
        searching_side_ = game_.turn();
        start_search(*limits_);
        return true;
    }
    if (name == "uci") {
        identify();
        write("uciok");
    } else if (name == "isready") {
        get_ready();
        write("readyok");
    } else if (name == "setoption") {
        set_option(uci::parse_setoption(arguments));
    } else if (name == "ucinewgame") {
        game_ = Game(game_.variant());
        new_game();
    } else if (name == "position") {
        set_position(arguments);
    } else if (name == "ponderhit") {
        if (limits_) {
            limits_->ponder = false;
        }
        ponder_hit();
    } else if (name == "moves") {
        write(trim("moves " + format_moves(game_.variant(), game_.legal_moves())));
    } else if (name == "fen") {
        write("fen " + format_fen(game_.variant(), game_.position()));
    } else if (name == "d") {
        draw_board();
    } else if (name != "stop" && name != "quit" && name != "debug" && name != "register") {
        if (starts_search(name)) {
            limits_.reset();
        }
        return execute_extension(name, arguments);
    }
    return false;
}

bool UciSession::execute_extension(std::string_view name, std::string_view /*arguments*/) {
    throw Error("unknown command " + excerpt(name));
}

void UciSession::refuse_position(std::string_view reason) {
    position_refused_ = true;
    write(uci::format_error(reason));
}

void UciSession::set_variant(const std::string& option, const std::function<Variant()>& choose) {
    try {
        if (const Variant chosen = choose(); chosen != game_.variant()) {
            game_ = Game(chosen);
        }
        refused_options_.erase(option);
    } catch (const Error& error) {
        refused_options_[option] = error.what();
        throw;
    }
}

void UciSession::set_position(std::string_view arguments) {
    position_refused_ = true;
    Game game = uci::parse_position(game_.variant(), arguments, warn_);
    game.legal_paths();  // Refuses a board with too many captures now, not at each later command.
    game_ = std::move(game);
    position_refused_ = false;
}

const Game& UciSession::checked_game() const {
    if (!refused_options_.empty()) {
        const auto& [name, reason] = *refused_options_.begin();
        throw Error(
            fmt::format("the last {} was refused ({}); send a good one first", name, reason));
    }
    if (position_refused_) {
        throw Error("the last position was refused; send a good one first");
    }
    return game_;
}

void UciSession::draw_board() const {
    const std::string diagram = format_diagram(game_.variant(), game_.position());
    for (const std::string_view line : split(diagram, '\n')) {
        if (!line.empty()) {
            write(line);
        }
    }
    write(fmt::format("{} to move: {}", side_name(game_.turn()),
                      format_fen(game_.variant(), game_.position())));
}

}  // namespace crownhead
