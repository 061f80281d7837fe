// A UCI-style engine that answers at once with an arbitrary but repeatable move, and misbehaves on
// request: option Fault says how, and option AtMove on which of its moves in each game. Say is a
// line that it adds before each move.
#include <fmt/format.h>

#include <cstdlib>
#include <fstream>
#include <iostream>
#include <map>
#include <thread>

#include "crownhead/base/random.hpp"
#include "crownhead/base/text.hpp"
#include "crownhead/notation/move_text.hpp"
#include "crownhead/wire/uci.hpp"

namespace {

using namespace crownhead;

std::map<std::string, std::string> options{
    {"Variant", "english"}, {"Fault", "none"}, {"AtMove", "1"}, {"Delay", "0"},
    {"Score", "0"},         {"Seed", "0"},     {"Log", ""},     {"Say", ""}};

int number(const std::string& option) { return std::stoi(options.at(option)); }

void say(const std::string& line) { std::cout << line << '\n' << std::flush; }

/// Returns true when the fault stands in for the move.
bool misbehave() {
    const std::string& fault = options.at("Fault");
    if (fault == "crash") {
        std::cerr << "out of cheese\n";
        std::_Exit(3);
    }
    if (fault == "flood" || fault == "endless-line") {
        const std::string text = std::string(500, 'x') + (fault == "flood" ? "\n" : "");
        while (std::cout << text) {
        }
    }
    if (fault == "illegal" || fault == "no-move") {
        say(fault == "illegal" ? "bestmove 1-32" : "bestmove (none)");
        return true;
    }
    std::this_thread::sleep_for(Milliseconds(number("Delay")));
    return fault == "hang";
}

void answer(const Game& game) {
    const Move move = Random(game.key() + game.plies() + number("Seed")).pick(game.legal_moves());
    say(fmt::format("info depth 7 score cp {}\n{}\nbestmove {}", number("Score"), options.at("Say"),
                    format_move(game.variant(), move)));
}

void serve() {
    Game game;
    int moves = 0;
    for (std::string line; std::getline(std::cin, line) && line != "quit";) {
        if (!options.at("Log").empty()) {
            std::ofstream(options.at("Log"), std::ios::app) << line << '\n';
        }
        std::string_view rest = line;
        const std::string_view word = take_word(rest);
        if (word == "uci") {
            for (const auto& [name, value] : options) {
                say(fmt::format("option name {} type string default {}", name, value));
            }
            say("uciok");
        } else if (word == "isready") {
            say("readyok");
        } else if (word == "setoption") {
            const uci::OptionValue option = uci::parse_setoption(rest);
            options.at(option.name) = trim(option.value);
        } else if (word == "ucinewgame") {
            moves = 0;
        } else if (word == "position") {
            game = uci::parse_position(make_variant(options.at("Variant")), rest);
        } else if (word == "go" && (++moves != number("AtMove") || !misbehave())) {
            answer(game);
        }
    }
}

}  // namespace

int main() {
    try {
        serve();
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
}
