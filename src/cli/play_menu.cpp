#include <fmt/format.h>

#include "crownhead/base/program/console.hpp"
#include "crownhead/base/text.hpp"
#include "play_terminal.hpp"

namespace crownhead::cli {
namespace {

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
        [&](auto answer) { usual = play::complete_choice(answer, choices); });
    return usual;
}

void ask_board(LineReader& input, play::Setup& setup) {
    Variant variant = setup.game.variant();
    print_line("Rules: " + join(variant_names(), ", "));
    ask(input, "Rules", variant.name, [&](auto answer) { variant = make_variant(answer); });
    setup.game = Game(variant);
    if (ask_choice(input, "Board", "usual", {"usual", "custom"}) == "usual") {
        return;
    }
    const int size =
        ask_number(input, "Size", variant.board.size(), min_board_size, max_board_size);
    const int rows = ask_number(input, "Starting rows", make_variant(variant.name, size).start_rows,
                                1, most_start_rows(size));
    setup.game = Game(make_variant(variant.name, size, rows));
    ask(input, "Position (a FEN, where W is the red pieces)", "start", [&](auto answer) {
        if (answer != "start") {
            setup.set_position(setup.game.variant(), answer);
        }
    });
}

void ask_players(LineReader& input, play::Setup& setup, const play::BestScores& scores) {
    print_line(fmt::format("{} moves first.", play::colour_name(setup.game.turn())));
    ask(input, "Your colour (red, black, random)",
        setup.colour ? to_lower(play::colour_name(*setup.colour)) : "random",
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

}  // namespace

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

std::optional<play::Setup> ask_setup(LineReader& input, play::Setup setup,
                                     const play::BestScores& scores) {
    print_line("A new game. Enter takes the answer in brackets.");
    try {
        ask_board(input, setup);
        ask_players(input, setup, scores);
        return setup;
    } catch (const MenuLeft&) {
        return std::nullopt;
    }
}

}  // namespace crownhead::cli
