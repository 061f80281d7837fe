#include "crownhead/play/terminal.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "crownhead/base/program/console.hpp"
#include "crownhead/base/text.hpp"
#include "crownhead/notation/fen.hpp"
#include "crownhead/notation/move_text.hpp"
#include "crownhead/notation/pdn_date.hpp"
#include "crownhead/notation/terminal_board.hpp"
#include "crownhead/play/best_scores.hpp"
#include "crownhead/play/game_saver.hpp"
#include "crownhead/rules/house_rules.hpp"

namespace crownhead::play {
namespace {

constexpr std::string_view colour_note = "In FEN and PDN, the red pieces are White.";

/// A path as it is typed where no shell reads it: perhaps in quotes, or beginning with `~/`.
std::string typed_path(std::string_view text) {
    if (text.size() > 1 && text.front() == text.back() && (text[0] == '"' || text[0] == '\'')) {
        text = text.substr(1, text.size() - 2);
    }
    const char* home = std::getenv("HOME");
    return text.starts_with("~/") && home != nullptr ? fmt::format("{}{}", home, text.substr(1))
                                                     : std::string(text);
}

/// A mistake is reported, and the game goes on.
void attempt(const std::function<void()>& action) {
    try {
        action();
    } catch (const Error& error) {
        print_error(error.what());
    }
}

/// Shows `prompt` and returns the trimmed answer, or nothing at the end of input.
std::optional<std::string> ask_line(LineReader& input, std::string_view prompt) {
    for (;;) {
        print(prompt);
        try {
            const auto line = input.next();
            // Where no terminal echoes what was typed, the transcript would lack it.
            if (!line || !is_terminal(stdin)) {
                print_line(line.value_or(""));
            }
            return line ? std::optional<std::string>(trim(*line)) : std::nullopt;
        } catch (const LineTooLong& error) {
            print_error(error.what());
        }
    }
}

/// Thrown when the person quits in the middle of the menu.
struct MenuLeft {};

/// Asks again for as long as `take` throws an Error. An empty answer stands for `usual`.
void ask(LineReader& input, std::string_view question, std::string_view usual,
         const std::function<void(std::string_view)>& take) {
    for (;;) {
        const auto answer = ask_line(input, fmt::format("{} [{}]: ", question, usual));
        if (!answer || equals_ignoring_case(*answer, "quit")) {
            throw MenuLeft();
        }
        try {
            return take(answer->empty() ? usual : std::string_view(*answer));
        } catch (const Error& error) {
            print_error(error.what());
        }
    }
}

int ask_number(LineReader& input, std::string_view what, int usual, int low, int high) {
    std::int64_t number = usual;
    ask(input, fmt::format("{} ({} to {})", what, low, high), std::to_string(usual),
        [&](auto answer) { number = parse_integer(answer, to_lower(what), low, high); });
    return static_cast<int>(number);
}

std::string ask_choice(LineReader& input, std::string_view what, std::string usual,
                       const std::vector<std::string>& choices) {
    ask(input, fmt::format("{} ({})", what, join(choices, ", ")), usual,
        [&](auto answer) { usual = complete_choice(answer, choices); });
    return usual;
}

void ask_board(LineReader& input, Setup& setup) {
    Variant variant = setup.game.variant();
    print_line("Rules: " + join(variant_names(), ", "));
    print_line("House rules may follow the name: " + join(house_rule_names(), ", "));
    const std::string usual = fmt::format("{} {}", variant.name, house_rules_text(variant));
    ask(input, "Rules", trim(usual), [&](std::string_view answer) {
        const std::string_view name = take_word(answer);
        variant = make_variant(name, 0, 0, answer);
    });
    setup.game = Game(variant);
    if (ask_choice(input, "Board", "usual", {"usual", "custom"}) == "usual") {
        return;
    }
    const int size = ask_number(input, "Size", variant.board.size(), variant.board.min_size(),
                                variant.board.max_size());
    const Variant sized = make_variant(variant.name, size);
    const int rows =
        ask_number(input, "Starting rows", sized.start_rows, 1, sized.board.most_start_rows());
    setup.game = Game(make_variant(variant.name, size, rows, house_rules_text(variant)));
    ask(input, "Position (a FEN, where W is the red pieces)", "start", [&](auto answer) {
        if (answer != "start") {
            setup.set_position(setup.game.variant(), answer);
        }
    });
}

void ask_players(LineReader& input, Setup& setup, const BestScores& scores) {
    print_line(fmt::format("{} moves first.", colour_name(setup.game.turn())));
    ask(input, "Your colour (red, black, random)",
        setup.colour ? to_lower(colour_name(*setup.colour)) : "random",
        [&](auto answer) { setup.set_colour(answer); });
    const std::string usual = setup.against_computer ? "computer" : "person";
    setup.against_computer =
        ask_choice(input, "Opponent", usual, {"computer", "person"}) == "computer";
    if (!setup.against_computer) {
        return;
    }
    std::vector<std::string> levels = level_names();
    for (std::string& name : levels) {
        const int best = scores.of(parse_level(name));
        name += best > 0 ? fmt::format(" (best {})", best) : "";
    }
    print_line("Levels: " + join(levels, ", "));
    print_line("A depth may follow club or expert, and the seconds a move may follow master.");
    ask(input, "Level", level_name(setup.computer.level),
        [&](auto answer) { setup.computer.set_level(answer); });
}

class Terminal {
public:
    explicit Terminal(const TerminalOptions& options)
        : session_(options.seed), files_(options.files), style_{.coloured = options.coloured} {
        if (options.file) {
            saver_.note_loaded(*options.file);
        }
        options.starts_with_menu ? menu(options.setup) : start(options.setup);
    }

    void run() {
        while (!left_) {
            attempt([&] { let_computer_move(); });
            attempt([&] { show_position(); });
            const auto line = ask_line(
                input_, casual_.ending() ? "> " : fmt::format("{}> ", colour_name(game_.turn())));
            attempt([&] { execute(line.value_or("quit")); });
        }
    }

private:
    struct TypedCommand {
        std::string_view name;
        /// As the help shows it. Empty for none, and in brackets if it is optional.
        std::string_view argument;
        std::string_view help;
        std::function<void()> action;
    };

    void execute(std::string_view line) {
        std::string_view rest = line;
        std::string name = to_lower(take_word(rest));
        name = name == "exit" || name == "q" ? "quit" : name;
        name = name == "?" ? "help" : name;
        argument_ = trim(rest);
        const auto command = std::find_if(commands_.begin(), commands_.end(),
                                          [&](const auto& known) { return known.name == name; });
        if (command == commands_.end()) {
            return line.empty() ? void() : enter_move(line);
        }
        const std::string_view wanted = command->argument;
        if (argument_.empty() != wanted.empty() && !wanted.starts_with('[')) {
            throw Error(
                fmt::format("write it as: {}{}{}", name, wanted.empty() ? "" : " ", wanted));
        }
        command->action();
    }

    void start(const Setup& setup) {
        session_.start(setup);
        saver_.new_game();
        style_.bottom = casual_.players.person;
        print_line(fmt::format("\n{0}, {1}x{1}. {2} {3} moves first.",
                               title_with_rules(game_.variant()), game_.variant().board.size(),
                               seating(), colour_name(game_.start().turn)));
        print_line("Type a move, a square to see its moves, or help.");
        redraw_ = true;
    }

    /// Asks for each choice, with those of `setup` as the defaults.
    void menu(Setup setup) {
        print_line("A new game. Enter takes the answer in brackets.");
        try {
            ask_board(input_, setup);
            ask_players(input_, setup, scores_);
            start(setup);
        } catch (const MenuLeft&) {
            left_ = true;
        }
    }

    std::string seating() const {
        const auto& rival = casual_.players.rival();
        return rival ? fmt::format("You are {}, against {}.", colour_name(casual_.players.person),
                                   rival->name())
                     : "Two players.";
    }

    std::string score_line() const {
        const auto& rival = casual_.players.rival();
        return rival ? fmt::format("Score {}, best {}.", casual_.points(casual_.players.person),
                                   scores_.of(rival->level))
                     : fmt::format("Score: Red {}, Black {}.", casual_.points(Side::white),
                                   casual_.points(Side::black));
    }

    void show_position() {
        if (!std::exchange(redraw_, false)) {
            return;
        }
        print('\n' + format_terminal_board(game_, style_));
        const auto ending = casual_.ending();
        if (!ending) {
            return print_line(fmt::format("{} to move{}. {}", colour_name(game_.turn()),
                                          game_.must_capture() ? ", and must capture" : "",
                                          score_line()));
        }
        const bool uncounted = casual_.players.rival() && !casual_.counts_for_best();
        const char* remark = uncounted ? " This game sets no best score." : "";
        print_line(fmt::format(
            "Game over. {}: {}. {}{}\nType new for a rematch, or save or quit.",
            ending->winner ? fmt::format("{} wins", colour_name(*ending->winner)) : "Draw",
            in_board_colours(ending->reason), score_line(),
            std::exchange(new_best_, false) ? " A new best!" : remark));
    }

    void let_computer_move() {
        if (session_.is_computers_turn()) {
            print(session_.setup().computer.level == Level::master ? "Thinking...\n" : "");
            play_move(session_.computer_move());
        }
    }

    void play_move(const Move& move) {
        const Position before = game_.position();
        casual_.play(move);
        const bool crowned = before[move.from()] != game_.position()[move.to()];
        print_line(fmt::format("{} plays {}{}.", colour_name(before.turn),
                               format_move(game_.variant(), move),
                               crowned ? " and is crowned" : ""));
        new_best_ = scores_.record(casual_);
        redraw_ = true;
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
            return show_moves_from(parse_square(game_.variant(), text));
        }
        try {
            play_move(parse_move(game_, text));
        } catch (const Error& error) {
            throw Error(in_board_colours(error.what()));
        }
    }

    std::string legal_moves() const {
        require_unfinished();
        return format_moves(game_.variant(), game_.legal_moves());
    }

    void show_moves(const std::string& title, const std::vector<Move>& moves) const {
        print(format_terminal_board(game_, style_, moves));
        print_line(title + ": " + format_moves(game_.variant(), moves));
    }

    void show_moves_from(Square square) const {
        std::vector<Move> moves = game_.legal_moves();
        std::erase_if(moves, [&](const Move& move) { return move.from() != square; });
        const std::string name = game_.variant().square_name(square);
        if (moves.empty()) {
            throw Error(fmt::format("{} has no move from {}; the moves are {}",
                                    colour_name(game_.turn()), name, legal_moves()));
        }
        show_moves("From " + name, moves);
    }

    void hint() {
        require_unfinished();
        show_moves("Hint", {session_.hint()});
    }

    void resign() {
        require_unfinished();
        casual_.resign();
        new_best_ = scores_.record(casual_);
    }

    static void print_with_note(const std::string& text) {
        print_line(fmt::format("{}{}", text, colour_note));
    }

    void save(IfPresent if_present) {
        const PdnGame pdn = casual_.pdn(pdn_date_today());
        print_with_note("Saved to " + saver_.save(pdn, typed_path(argument_), if_present) + ". ");
    }

    void load() {
        const std::string path = typed_path(argument_);
        Setup setup = session_.setup();
        setup.load_file(path, 1, files_);
        saver_.note_loaded(path);
        start(setup);
    }

    void set_computer() {
        const std::string setting = to_lower(argument_);
        if (setting != "on" && setting != "off") {
            throw Error("write it as: computer on|off");
        }
        session_.use_computer(setting == "on");
        print_line(seating());
    }

    void set_level() {
        session_.set_level(argument_);
        print_line(fmt::format("The level is {}.", level_name(session_.setup().computer.level)));
    }

    void set_skill() {
        const auto skill = static_cast<int>(parse_integer(argument_, "the skill", 1, max_skill));
        session_.set_skill(skill);
        print_line(fmt::format("The level is master, at skill {}.", skill));
    }

    void help() const {
        const auto row = [](std::string_view typed, std::string_view meaning) {
            print_line(fmt::format("  {:<18}{}", typed, meaning));
        };
        const bool lettered = game_.variant().algebraic;
        const char* by_letters =
            game_.variant().board.is_orthogonal() ? "c3-c4, c3xc5xe5" : "c3-d4, c3:e5:g7";
        row(lettered ? by_letters : "11-15, 9x18x27",
            "play a move; a capture's two ends are often enough");
        row(lettered ? "c3" : "11", "show that piece's moves on the board");
        for (const TypedCommand& command : commands_) {
            row(fmt::format("{} {}", command.name, command.argument), command.help);
        }
        print_line("On the board ! marks a piece that must capture, * a square that can be");
        print_line("reached and x a piece that can be taken.");
    }

    /// An action after which the board is drawn again.
    std::function<void()> redrawing(const std::function<void()>& action) {
        return [this, action] {
            action();
            redraw_ = true;
        };
    }

    const std::vector<TypedCommand> commands_ = {
        {"moves", "", "list the legal moves", [this] { print_line("Moves: " + legal_moves()); }},
        {"hint", "", "ask the full engine for a move", [this] { hint(); }},
        {"undo", "", "take back your last move, and its points",
         redrawing([this] { casual_.undo(); })},
        {"redo", "", "play it again", redrawing([this] { casual_.redo(); })},
        {"resign", "", "give up the game", redrawing([this] { resign(); })},
        {"board", "", "draw the board again", [this] { redraw_ = true; }},
        {"flip", "", "turn the board round",
         redrawing([this] { style_.bottom = opponent(style_.bottom); })},
        {"fen", "", "show the position as FEN",
         [this] { print_with_note(format_fen(game_.variant(), game_.position()) + '\n'); }},
        {"pdn", "", "show the game so far as PDN",
         [this] { print_with_note(format_pdn(casual_.pdn(pdn_date_today()))); }},
        {"save", "[FILE]", "save the game as PDN", [this] { save(IfPresent::refuse); }},
        {"save!", "FILE", "the same, replacing a file that exists",
         [this] { save(IfPresent::replace); }},
        {"load", "FILE", "go on with the first game of a PDN file", [this] { load(); }},
        {"computer", "on|off", "let it play, or a second person", [this] { set_computer(); }},
        {"level", "NAME [N]", "change the level, with its depth or seconds",
         [this] { set_level(); }},
        {"skill", "N", "play the master, at a skill from 1 to 20", [this] { set_skill(); }},
        {"new", "", "play again from the same start",
         [this] { start(session_.setup().rematch()); }},
        {"menu", "", "choose the rules, board, colour and opponent",
         [this] { menu(session_.setup()); }},
        {"help", "", "show this list", [this] { help(); }},
        {"quit", "", "leave", [this] { left_ = true; }},
    };

    Session session_;
    CasualGame& casual_ = session_.game();
    const Game& game_ = casual_.game;
    BestScores scores_{BestScores::usual_path(), print_warning};
    GameSaver saver_;
    InputSettings files_;
    LineReader input_{TextSource::from_file("-")};
    BoardStyle style_;
    /// What follows the name of the command that is running.
    std::string argument_;
    bool redraw_ = false;
    bool new_best_ = false;
    bool left_ = false;
};

}  // namespace

void play_in_terminal(const TerminalOptions& options) { Terminal(options).run(); }

}  // namespace crownhead::play
