#include "uci_session.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "crownhead/base/error.hpp"
#include "crownhead/base/text.hpp"
#include "crownhead/base/version.hpp"
#include "crownhead/engine/options.hpp"
#include "crownhead/notation/diagram.hpp"
#include "crownhead/notation/fen.hpp"
#include "crownhead/notation/move_text.hpp"
#include "crownhead/wire/uci.hpp"
#include "page_commands.hpp"

namespace crownhead {
namespace {

constexpr int max_start_rows = (max_board_size - 1) / 2;

/// Every command that UCI does not have. What follows one is its arguments, whatever they say.
constexpr auto own_words = std::to_array<std::string_view>(
    {"moves",   "book",     "fen",    "d",       "state",    "pdn",   "variants",
     "games",   "encoding", "tree",   "treepdn", "ballots",  "probe", "chances",
     "puzzles", "review",   "casual", "readfen", "writefen", "find"});

std::string declare(const EngineOption& option) {
    constexpr std::array type_names = {"check", "spin", "combo", "string"};
    std::string line = fmt::format("option name {} type {} default {}", option.name,
                                   type_names[static_cast<int>(option.type)],
                                   option.default_value.empty() ? "<empty>" : option.default_value);
    if (option.type == EngineOption::Type::spin) {
        line += fmt::format(" min {} max {}", option.min, option.max);
    }
    for (const std::string& choice : option.choices) {
        line += " var " + choice;
    }
    return line;
}

/// The options that choose the game, which the engine itself takes with each position.
std::vector<EngineOption> game_options() {
    using Type = EngineOption::Type;
    return {
        {"Variant", Type::combo, std::string(english_variant().name), {}, 0, 0, variant_names()},
        {"BoardSize", Type::spin, "0", {}, 0, max_board_size},
        {"StartRows", Type::spin, "0", {}, 0, max_start_rows}};
}

}  // namespace

uci::Command UciSession::parse(std::string_view line) {
    return uci::Command::parse(line, own_words);
}

bool UciSession::execute(const uci::Command& command) {
    const std::string_view word = command.word;
    const std::string_view arguments = command.arguments;
    if (!held_answer_.empty() && word != "isready") {
        write(std::exchange(held_answer_, {}));
    }
    command.warn_of_skipped(warn_);
    try {
        if (starts_search(word)) {
            reviewing_ = word == "review";
            reviewing_ ? start_review(arguments) : start_search(arguments);
            return true;
        }
        answer(word, arguments);
    } catch (const std::exception& error) {
        write(uci::format_error(error.what()));
        if (word == "go") {
            write(uci::format_bestmove(game_.variant(), {}));
        } else if (word == "review") {
            write(StudyCommands::no_review);
        }
    }
    return false;
}

void UciSession::refuse_position(std::string_view reason) {
    position_refused_ = true;
    write(uci::format_error(reason));
}

void UciSession::answer(std::string_view word, std::string_view arguments) {
    if (word == "uci") {
        identify();
    } else if (word == "isready") {
        write("readyok");
    } else if (word == "setoption") {
        set_option(arguments);
    } else if (word == "ucinewgame") {
        engine_.new_game();
        game_ = Game(game_.variant());
        // The options are now complete, and a host is better told before its clock runs.
        engine_.check_fits(game_.variant());
    } else if (word == "position") {
        set_position(arguments);
    } else if (word == "ponderhit") {
        limits_.ponder = false;
        engine_.ponder_hit();
    } else if (std::find(own_words.begin(), own_words.end(), word) != own_words.end()) {
        answer_own_word(word, arguments);
    } else if (word != "stop" && word != "quit" && word != "debug" && word != "register") {
        throw Error("unknown command " + excerpt(word));
    }
}

void UciSession::answer_own_word(std::string_view word, std::string_view arguments) {
    if (word == "moves") {
        const std::string moves = format_moves(game_.variant(), game_.legal_moves());
        write(moves.empty() ? "moves" : "moves " + moves);
    } else if (word == "book") {
        std::string line = "book";
        for (const BookMove& move : engine_.book().best_moves(game_)) {
            line += " " + format_move(game_.variant(), move.move);
        }
        write(line);
    } else if (word == "fen") {
        write("fen " + format_fen(game_.variant(), game_.position()));
    } else if (word == "d") {
        draw_board();
    } else if (const auto reply = answer_page_command(word, arguments, game_)) {
        write(*reply);
    } else {
        write(study_.answer(word, arguments, game_, engine_).value());
    }
}

void UciSession::identify() {
    write(fmt::format("id name {} {}", program_name, program_version()));
    write(fmt::format("id author {}", program_author));
    for (const auto& options : {game_options(), engine_options()}) {
        for (const EngineOption& option : options) {
            write(declare(option));
        }
    }
    write("uciok");
}

void UciSession::set_option(std::string_view arguments) {
    const auto [name, value] = uci::parse_setoption(arguments);
    for (const EngineOption& option : game_options()) {
        if (equals_ignoring_case(name, option.name)) {
            set_game_option(option.name, value);
            return;
        }
    }
    EngineSettings settings = engine_.settings();
    crownhead::set_option(settings, name, value == "<empty>" ? "" : value);
    engine_.configure(settings);
}

void UciSession::set_game_option(const std::string& name, std::string_view value) {
    const auto number = [&](int most) {
        return static_cast<int>(parse_integer(value, name, 0, most));
    };
    try {
        choose_game(name == "Variant" ? value : game_.variant().name,
                    name == "BoardSize" ? number(max_board_size) : board_size_,
                    name == "StartRows" ? number(max_start_rows) : start_rows_);
        refused_options_.erase(name);
    } catch (const Error& error) {
        refused_options_[name] = error.what();
        throw;
    }
}

void UciSession::choose_game(std::string_view variant, int size, int rows) {
    const Variant chosen = make_variant(variant, size, rows);
    board_size_ = size;
    start_rows_ = rows;
    if (chosen != game_.variant()) {
        game_ = Game(chosen);
    }
}

void UciSession::set_position(std::string_view arguments) {
    position_refused_ = true;
    Game game = uci::parse_position(game_.variant(), arguments, warn_);
    game.legal_paths();  // Refuses a board with too many captures now, and not at every later word.
    game_ = std::move(game);
    position_refused_ = false;
}

void UciSession::require_position() const {
    if (!refused_options_.empty()) {
        const auto& [name, reason] = *refused_options_.begin();
        throw Error(
            fmt::format("the last {} was refused ({}); send a good one first", name, reason));
    }
    if (position_refused_) {
        throw Error("the last position was refused; send a good one first");
    }
}

void UciSession::start_review(std::string_view arguments) {
    const auto last_position = [&] {
        require_position();
        return game_;
    };
    study_.start_review(arguments, last_position, engine_);
}

void UciSession::start_search(std::string_view arguments) {
    require_position();
    limits_ = uci::parse_go(game_, arguments, warn_);
    searching_side_ = game_.turn();
    const Variant variant = game_.variant();
    const auto on_progress = [this, variant](const Report& report) {
        for (const std::string& line : uci::format_info(variant, report)) {
            write(line);
        }
    };
    const Listener listener{on_progress, host_.should_stop, warn_};
    if (!host_.has_threads()) {
        search_here(listener);
        return;
    }
    engine_.start(game_, limits_, listener, [this, variant](const Report& report) {
        write(uci::format_bestmove(variant, report));
        host_.on_answered();
    });
}

void UciSession::search_here(const Listener& listener) {
    if (limits_.ponder) {
        throw Error("this engine has no threads, so it cannot ponder");
    }
    // An infinite search that has nothing left to do would wait here, and waste the processor.
    const Limits endless{.depth = limits_.depth,
                         .nodes = limits_.nodes,
                         .analysis = true,
                         .only_moves = limits_.only_moves};
    const Report report = engine_.think(game_, limits_.infinite ? endless : limits_, listener);
    held_answer_ = uci::format_bestmove(game_.variant(), report);
    if (!limits_.infinite) {
        write(std::exchange(held_answer_, {}));
    }
}

void UciSession::draw_board() {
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
