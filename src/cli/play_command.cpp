#include "crownhead/base/program/console.hpp"
#include "crownhead/base/text.hpp"
#include "crownhead/play/terminal.hpp"
#include "flags.hpp"

namespace crownhead::cli {
namespace {

struct PlayArguments {
    std::optional<std::string> file;
    std::optional<std::uint64_t> game;
    std::optional<std::string> fen;
    VariantFlags variant;
    std::optional<std::string> colour;
    bool two_players = false;
    std::optional<std::string> level;
    std::optional<int> depth;
    std::optional<double> seconds;
    std::optional<int> skill;
    std::uint64_t seed = 0;
    std::string ansi = "auto";

    bool any_choice_given() const {
        return file || fen || variant.any_given() || colour || two_players || level || depth ||
               seconds || skill;
    }

    void choose_start(play::Setup& setup) const {
        if (file && fen) {
            throw UsageError("--fen cannot go with a PDN file");
        }
        if (game && !file) {
            throw UsageError("--game needs a PDN file");
        }
        const InputSettings input = input_settings(variant);
        setup.game = Game(fen ? input.variant_for(*fen) : variant.variant());
        if (file) {
            setup.load_file(*file, game.value_or(1), input);
        } else if (fen) {
            setup.set_position(setup.game.variant(), *fen);
        }
    }

    /// Flags outrank the players of a saved game.
    void choose_players(play::Setup& setup) const {
        play::Computer& computer = setup.computer;
        if (colour) {
            from_flag([&] { setup.set_colour(*colour); });
        }
        if (level || skill) {
            computer.level = from_flag([&] { return parse_level(level.value_or("master")); });
            computer.skill = skill.value_or(max_skill);
            setup.against_computer = true;
        }
        if (depth && computer.level < Level::club) {
            throw UsageError("--depth needs --level club, expert or master");
        }
        if ((seconds || skill) && computer.level != Level::master) {
            throw UsageError("--time and --skill need --level master");
        }
        setup.against_computer = setup.against_computer && !two_players;
        computer.depth = depth.value_or(0);
        computer.seconds = seconds;
    }

    bool coloured() const {
        if (ansi != "auto" && ansi != "always" && ansi != "never") {
            throw UsageError("--ansi takes auto, always or never, not " + excerpt(ansi));
        }
        return ansi != "never" && (terminal_has_colours() || ansi == "always");
    }
};

int run_play(const PlayArguments& arguments) {
    play::TerminalOptions options;
    options.starts_with_menu = !arguments.any_choice_given() && is_terminal(stdin);
    options.coloured = arguments.coloured();
    options.seed = arguments.seed;
    options.file = arguments.file;
    options.files = input_settings();
    arguments.choose_start(options.setup);
    arguments.choose_players(options.setup);
    play::play_in_terminal(options);
    return exit_success;
}

}  // namespace

void add_play_command(Command& program) {
    Command command = program.subcommand("play", "Play a game in the terminal");
    auto& arguments = command.run_with(run_play);
    command.option("file FILE", arguments.file, "A saved game to go on with");
    command.option("--game", arguments.game, "Which game of that file, from 1").range(1, 1e18);
    command.option("--colour,--color COLOUR", arguments.colour,
                   "Yours: black (the default), red or random");
    command.flag("--two-players", arguments.two_players, "A second person, not the computer");
    command.option("--level NAME", arguments.level,
                   join(level_names(), ", ") + "; medium by default");
    command.option("--depth", arguments.depth, "Plies that club, expert or master looks ahead")
        .range(1, max_search_depth);
    command
        .option("--time SECONDS", arguments.seconds, "The master's time for a move; 1 by default")
        .range(0, play::max_thinking_seconds);
    command.option("--skill", arguments.skill, "Play the master at this skill; 20 is its best")
        .range(1, max_skill);
    command.option("--seed", arguments.seed, "Makes the computer's choices repeatable");
    arguments.variant.add_to(command);
    add_encoding_flag(command);
    command.option("--fen FEN", arguments.fen, "Start from this position; W is the red pieces");
    command.option("--ansi WHEN", arguments.ansi, "Colour the board: auto, always or never");
    command.examples({"crownhead play", "crownhead play --level expert --colour red",
                      "crownhead play --two-players --variant russian --size 6",
                      "crownhead play game.pdn"});
}

}  // namespace crownhead::cli
