#include "play_choices.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <functional>

#include "crownhead/base/program/console.hpp"
#include "crownhead/base/text.hpp"
#include "crownhead/notation/fen.hpp"

namespace crownhead::cli {
namespace {

constexpr double usual_master_seconds = 1;
/// The other levels stop by themselves; this only bounds a deep search on a crowded board.
constexpr double longest_thought_seconds = 30;

/// The one of `words` that begins with `answer`.
std::string completed(std::string_view answer, const std::vector<std::string>& words) {
    const auto fits = [&](const std::string& word) { return word.starts_with(to_lower(answer)); };
    if (std::count_if(words.begin(), words.end(), fits) != 1) {
        throw Error(fmt::format("expected one of {}, not {}", join(words, ", "), excerpt(answer)));
    }
    return *std::find_if(words.begin(), words.end(), fits);
}

/// Puts the questions. Once the person has left, it puts no more.
class Interview {
public:
    Interview(Keyboard& keyboard, Choices& choices) : keyboard_(keyboard), choices_(choices) {}

    bool was_left() const { return left_; }

    void ask_board() {
        const Variant before = choices_.start.variant();
        Variant variant = before;
        say("Rules: " + join(variant_names(), ", "));
        ask("Rules", before.name, [&](auto answer) { variant = make_variant(answer); });
        bool custom = false;
        ask("Board (usual, custom)", "usual", [&](auto answer) {
            custom = completed(answer, {"usual", "custom"}) == "custom";
        });
        choices_.start = Game(variant);
        if (custom) {
            ask_custom_board(variant);
        }
    }

    void ask_players(const BestScores& scores) {
        say(fmt::format("{} moves first.", colour_name(choices_.start.turn())));
        ask("Your colour (red, black, random)",
            choices_.colour ? to_lower(colour_name(*choices_.colour)) : "random",
            [&](auto answer) { choices_.colour = parse_colour(answer); });
        ask("Opponent (computer, person)", choices_.computer ? "computer" : "person",
            [&](auto answer) {
                choices_.computer = completed(answer, {"computer", "person"}) == "computer";
            });
        if (choices_.computer) {
            ask_level(scores);
        }
    }

private:
    void say(const std::string& text) const {
        if (!left_) {
            print_line(text);
        }
    }

    /// Asks again for as long as `take` throws an Error.
    void ask(std::string_view question, std::string_view usual,
             const std::function<void(std::string_view)>& take) {
        while (!left_) {
            const auto answer = keyboard_.ask(fmt::format("{} [{}]: ", question, usual));
            left_ = !answer || equals_ignoring_case(*answer, "quit");
            try {
                if (answer && !left_) {
                    take(answer->empty() ? usual : std::string_view(*answer));
                }
                return;
            } catch (const Error& error) {
                print_error(error.what());
            }
        }
    }

    int ask_number(std::string_view what, int usual, int low, int high) {
        std::int64_t number = usual;
        ask(fmt::format("{} ({} to {})", what, low, high), std::to_string(usual),
            [&](auto answer) { number = parse_integer(answer, to_lower(what), low, high); });
        return static_cast<int>(number);
    }

    void ask_custom_board(const Variant& usual) {
        const int size = ask_number("Size", usual.board.size(), min_board_size, max_board_size);
        const int rows = ask_number("Starting rows", make_variant(usual.name, size).start_rows, 1,
                                    (size - 1) / 2);
        const Variant variant = make_variant(usual.name, size, rows);
        ask("Position (a FEN, where W is the red pieces)", "start", [&](auto answer) {
            choices_.start = answer == "start" ? Game(variant) : playable_game(variant, answer);
        });
    }

    void ask_level(const BestScores& scores) {
        std::vector<std::string> levels = level_names();
        for (std::string& name : levels) {
            const int best = scores.of(parse_level(name));
            name += best > 0 ? fmt::format(" (best {})", best) : "";
        }
        say("Levels: " + join(levels, ", "));
        say("A depth may follow club or expert, and the seconds a move may follow master.");
        ask("Level", level_name(choices_.level), [&](auto answer) { choices_.set_level(answer); });
    }

    Keyboard& keyboard_;
    Choices& choices_;
    bool left_ = false;
};

}  // namespace

void Choices::set_level(std::string_view text) {
    const Level chosen = parse_level(take_word(text));
    text = trim(text);
    int plies = 0;
    std::optional<double> time;
    if (!text.empty() && chosen == Level::master) {
        time = to_real(text);
        if (!time || *time < 0 || *time > max_thinking_seconds) {
            throw Error(fmt::format("the seconds must be from 0 to {}, not {}",
                                    max_thinking_seconds, excerpt(text)));
        }
    } else if (!text.empty() && chosen >= Level::club) {
        plies = static_cast<int>(parse_integer(text, "the depth", 1, max_search_depth));
    } else if (!text.empty()) {
        throw Error(fmt::format("{} takes no depth or time", level_name(chosen)));
    }
    level = chosen;
    depth = plies;
    seconds = time;
}

Limits Choices::limits() const {
    const bool master = level == Level::master;
    const double usual = master && depth == 0 ? usual_master_seconds : longest_thought_seconds;
    return {.depth = master && depth != 0 ? std::optional(depth) : std::nullopt,
            .move_time = Milliseconds(std::llround(1000 * seconds.value_or(usual)))};
}

std::optional<Side> parse_colour(std::string_view text) {
    const std::string colour = equals_ignoring_case(text, "white") || to_lower(text) == "r"
                                   ? "red"
                                   : completed(text, {"red", "black", "random"});
    if (colour == "random") {
        return std::nullopt;
    }
    return colour == "red" ? Side::white : Side::black;
}

Game playable_game(const Variant& variant, std::string_view fen) {
    Game game(variant, parse_fen(variant, fen));
    for (const Side side : {Side::white, Side::black}) {
        if (game.start().count(side) == 0) {
            throw Error(
                fmt::format("no game can start there: {} has no pieces", colour_name(side)));
        }
    }
    game.legal_paths();  // Refuses a board with too many captures.
    if (const auto result = game.result()) {
        throw Error("no game can start there: " + in_board_colours(describe(*result, variant)));
    }
    return game;
}

std::optional<std::string> Keyboard::ask(std::string_view prompt) {
    for (;;) {
        print(prompt);
        try {
            const auto line = lines_.next();
            // Where no terminal shows what was typed, the transcript would lack it.
            if (!line || !is_terminal(stdin)) {
                print_line(line.value_or(""));
            }
            return line ? std::optional<std::string>(trim(*line)) : std::nullopt;
        } catch (const LineTooLong& error) {
            print_error(error.what());
        }
    }
}

std::optional<Choices> ask_choices(Keyboard& keyboard, Choices choices, const BestScores& scores) {
    print_line("A new game. Enter takes the answer in brackets.");
    Interview interview(keyboard, choices);
    interview.ask_board();
    interview.ask_players(scores);
    return interview.was_left() ? std::nullopt : std::optional(std::move(choices));
}

}  // namespace crownhead::cli
