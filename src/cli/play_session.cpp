#include "play_session.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <random>
#include <utility>

#include "crownhead/base/program/console.hpp"
#include "crownhead/base/random.hpp"
#include "crownhead/base/text.hpp"
#include "crownhead/engine/engine.hpp"
#include "crownhead/notation/fen.hpp"
#include "crownhead/notation/move_text.hpp"
#include "play_board.hpp"
#include "play_files.hpp"

namespace crownhead::cli {
namespace {

constexpr Milliseconds hint_time{400};
constexpr std::string_view colour_note = "In FEN and PDN, the red pieces are White.";

class Session {
public:
    explicit Session(const SessionOptions& options)
        : choices_(options.choices),
          look_{.coloured = options.coloured},
          random_(options.seed != 0 ? options.seed : std::random_device()()) {
        if (options.file) {
            saver_.note_loaded(*options.file);
        }
    }

    void run(bool asks) {
        asks ? menu() : begin();
        while (!left_) {
            attempt([&] { let_computer_move(); });
            attempt([&] { show_changes(); });
            const auto line = keyboard_.ask(
                casual_.ending() ? "> " : fmt::format("{}> ", colour_name(game().turn())));
            if (!line) {
                return;
            }
            attempt([&] { obey(*line); });
        }
    }

private:
    struct Word {
        std::string_view name;
        /// Empty for a word that stands alone.
        std::string_view argument;
        std::string_view help;
        void (Session::*action)();
    };

    static const std::vector<Word>& words() {
        static const std::vector<Word> all = {
            {"moves", "", "list the legal moves", &Session::list_moves},
            {"hint", "", "ask the full engine for a move", &Session::hint},
            {"undo", "", "take back your last move, and its points", &Session::undo},
            {"redo", "", "play it again", &Session::redo},
            {"resign", "", "give up the game", &Session::resign},
            {"board", "", "draw the board again", &Session::redraw},
            {"flip", "", "turn the board round", &Session::flip},
            {"fen", "", "show the position as FEN", &Session::show_fen},
            {"pdn", "", "show the game so far as PDN", &Session::show_pdn},
            {"save", "[FILE]", "save the game as PDN", &Session::save},
            {"save!", "FILE", "the same, replacing a file that exists", &Session::replace_file},
            {"load", "FILE", "go on with the first game of a PDN file", &Session::load},
            {"computer", "on|off", "let it play, or a second person", &Session::set_computer},
            {"level", "NAME [N]", "change the level, with its depth or seconds",
             &Session::set_level},
            {"skill", "N", "play the master, at a skill from 1 to 20", &Session::set_skill},
            {"new", "", "play again from the same start", &Session::rematch},
            {"menu", "", "choose the rules, board, colour and opponent", &Session::menu},
            {"help", "", "show this list", &Session::help},
            {"quit", "", "leave", &Session::quit},
        };
        return all;
    }

    const Game& game() const { return casual_.game; }
    std::string text_of(const Move& move) const { return format_move(game().variant(), move); }

    /// A mistake is reported, and the game goes on.
    static void attempt(const std::function<void()>& action) {
        try {
            action();
        } catch (const Error& error) {
            print_error(error.what());
        }
    }

    void obey(std::string_view line) {
        std::string_view rest = line;
        std::string name = to_lower(take_word(rest));
        name = name == "exit" || name == "q" ? "quit" : name;
        name = name == "?" ? "help" : name;
        argument_ = trim(rest);
        const auto word = std::find_if(words().begin(), words().end(),
                                       [&](const Word& known) { return known.name == name; });
        if (word == words().end()) {
            return line.empty() ? void() : enter_move(line);
        }
        if (argument_.empty() != word->argument.empty() && !word->argument.starts_with('[')) {
            throw Error(
                fmt::format("write it as: {}", trim(fmt::format("{} {}", name, word->argument))));
        }
        (this->*word->action)();
    }

    void begin() {
        const Side drawn = random_.below(2) == 0 ? Side::white : Side::black;
        casual_ = {{choices_.colour.value_or(drawn), choices_.computer, choices_.level},
                   choices_.start};
        look_.bottom = casual_.players.person;
        seed_ = random_.next() | 1;
        saver_.new_game();
        engine_.new_game();
        const Variant& variant = game().variant();
        print_line(fmt::format("\n{0}, {1}x{1}. {2} {3} moves first.", variant.title,
                               variant.board.size(), seating(), colour_name(game().start().turn)));
        print_line("Type a move, a square to see its moves, or help.");
        changed_ = true;
    }

    std::string seating() const {
        const Players& players = casual_.players;
        return players.computer
                   ? fmt::format("You are {}, against {}.", colour_name(players.person),
                                 players.name(opponent(players.person)))
                   : "Two players.";
    }

    std::string score_line() const {
        const Players& players = casual_.players;
        if (players.computer) {
            return fmt::format("Score {}, best {}.", casual_.points(players.person),
                               scores_.of(players.level));
        }
        return fmt::format("Score: Red {}, Black {}.", casual_.points(Side::white),
                           casual_.points(Side::black));
    }

    void show_changes() {
        if (!std::exchange(changed_, false)) {
            return;
        }
        print('\n' + draw_board(game(), look_));
        if (const auto ending = casual_.ending()) {
            print_line(fmt::format("Game over. {} {}{}\nType new for a rematch, or save or quit.",
                                   *ending, score_line(),
                                   std::exchange(new_best_, false) ? " A new best!" : ""));
            return;
        }
        const bool captures = game().legal_moves().front().is_capture();
        print_line(fmt::format("{} to move{}. {}", colour_name(game().turn()),
                               captures ? ", and must capture" : "", score_line()));
    }

    Move think(EngineSettings settings, const Limits& limits) {
        settings.seed = seed_;
        settings.own_book = true;
        engine_.configure(settings);
        if (const auto move = engine_.think(game(), limits).best_move()) {
            return *move;
        }
        throw Error("there is no move");
    }

    void let_computer_move() {
        if (!casual_.players.is_computer(game().turn()) || casual_.ending()) {
            return;
        }
        if (choices_.level == Level::master) {
            print_line("Thinking...");
        }
        play(
            think({.level = choices_.level, .level_depth = choices_.depth, .skill = choices_.skill},
                  choices_.limits()));
    }

    void play(const Move& move) {
        const Side mover = game().turn();
        const bool was_king = is_king(game().position()[move.from()]);
        casual_.play(move);
        const bool crowned = !was_king && is_king(game().position()[move.to()]);
        print_line(fmt::format("{} plays {}{}.", colour_name(mover), text_of(move),
                               crowned ? " and is crowned" : ""));
        note_progress();
    }

    void note_progress() {
        changed_ = true;
        const Players& players = casual_.players;
        new_best_ = players.computer && casual_.ending() &&
                    scores_.record(players.level, casual_.points(players.person));
    }

    void require_unfinished() const {
        if (casual_.ending()) {
            throw Error("the game is over; type new, undo, save or quit");
        }
    }

    void enter_move(std::string_view text) {
        if (std::none_of(text.begin(), text.end(), is_digit)) {
            throw Error(excerpt(text) + " is no move and no command; help lists them");
        }
        require_unfinished();
        const std::string_view number = text.substr(is_letter(text[0]) ? 1 : 0);
        if (std::all_of(number.begin(), number.end(), is_digit)) {
            return select(parse_square(game().variant(), text));
        }
        Move move;
        try {
            move = parse_move(game(), text);
        } catch (const Error& error) {
            throw Error(in_board_colours(error.what()));
        }
        play(move);
    }

    void select(Square square) {
        std::vector<Move> moves = game().legal_moves();
        std::erase_if(moves, [&](const Move& move) { return move.from() != square; });
        const std::string name = game().variant().square_name(square);
        if (moves.empty()) {
            throw Error(fmt::format("{} has no move from {}; the moves are {}",
                                    colour_name(game().turn()), name,
                                    format_moves(game().variant(), game().legal_moves())));
        }
        print(draw_board(game(), look_, moves));
        print_line(fmt::format("From {}: {}", name, format_moves(game().variant(), moves)));
    }

    void list_moves() {
        require_unfinished();
        print_line("Moves: " + format_moves(game().variant(), game().legal_moves()));
    }

    void hint() {
        require_unfinished();
        const Move move = think({}, {.move_time = hint_time});
        // What the hint learned must not change the replies of a seeded opponent.
        engine_.new_game();
        print(draw_board(game(), look_, {&move, 1}));
        print_line("Hint: " + text_of(move));
    }

    void undo() {
        casual_.undo();
        redraw();
    }

    void redo() {
        casual_.redo();
        redraw();
    }

    void resign() {
        require_unfinished();
        casual_.resign();
        note_progress();
    }

    void redraw() { changed_ = true; }

    void flip() {
        look_.bottom = opponent(look_.bottom);
        redraw();
    }

    void show_fen() {
        print_line(
            fmt::format("{}\n{}", format_fen(game().variant(), game().position()), colour_note));
    }

    void show_pdn() { print_line(fmt::format("{}{}", format_pdn(casual_.pdn()), colour_note)); }

    void save() { save_as(IfPresent::refuse); }
    void replace_file() { save_as(IfPresent::replace); }

    void save_as(IfPresent if_present) {
        const std::string path = saver_.save(casual_.pdn(), typed_path(argument_), if_present);
        print_line(fmt::format("Saved to {}. {}", path, colour_note));
    }

    void load() {
        const std::string path = typed_path(argument_);
        load_game(path, 1, {}, choices_);
        saver_.note_loaded(path);
        begin();
    }

    void set_computer() {
        const std::string setting = to_lower(argument_);
        if (setting != "on" && setting != "off") {
            throw Error("write it as: computer on|off");
        }
        casual_.players.computer = choices_.computer = setting == "on";
        print_line(seating());
    }

    void set_level() {
        choices_.set_level(argument_);
        casual_.players.level = choices_.level;
        print_line(fmt::format("The level is {}.", level_name(choices_.level)));
    }

    void set_skill() {
        choices_.skill = static_cast<int>(parse_integer(argument_, "the skill", 1, max_skill));
        if (choices_.level != Level::master) {
            choices_.set_level(level_name(Level::master));
        }
        casual_.players.level = choices_.level;
        print_line(fmt::format("The level is master, at skill {}.", choices_.skill));
    }

    void rematch() {
        choices_.start = Game(game().variant(), game().start());
        begin();
    }

    void menu() {
        auto chosen = ask_choices(keyboard_, choices_, scores_);
        if (!chosen) {
            return quit();
        }
        choices_ = std::move(*chosen);
        begin();
    }

    void help() {
        const auto row = [](std::string_view typed, std::string_view meaning) {
            return fmt::format("  {:<18}{}\n", typed, meaning);
        };
        const bool lettered = game().variant().algebraic;
        std::string text = row(lettered ? "c3-d4, c3:e5:g7" : "11-15, 9x18x27",
                               "play a move; a capture's two ends are often enough") +
                           row(lettered ? "c3" : "11", "show that piece's moves on the board");
        for (const Word& word : words()) {
            text += row(fmt::format("{} {}", word.name, word.argument), word.help);
        }
        print(text + "On the board ! marks a piece that must capture, * a square that can be\n" +
              "reached and x a piece that can be taken.\n");
    }

    void quit() { left_ = true; }

    Choices choices_;
    BoardLook look_;
    Random random_;
    Keyboard keyboard_;
    BestScores scores_;
    Engine engine_;
    CasualGame casual_;
    /// One for the whole game, so that a move taken back and played again gets the same reply.
    std::uint64_t seed_ = 1;
    /// What follows the word being obeyed.
    std::string argument_;
    /// Where this game was last saved, which `save` may replace.
    GameSaver saver_;
    bool changed_ = false;
    bool new_best_ = false;
    bool left_ = false;
};

}  // namespace

void play_in_terminal(const SessionOptions& options) { Session(options).run(options.asks); }

}  // namespace crownhead::cli
