#include <algorithm>
#include <array>
#include <cstring>
#include <limits>

#include "crownhead/base/text.hpp"
#include "crownhead/engine/options.hpp"
#include "crownhead/protocol/checkerboard_server.hpp"
#include "crownhead/protocol/direct_uci_server.hpp"
#include "crownhead/protocol/line_server.hpp"
#include "crownhead/wire/dxp.hpp"
#include "crownhead/wire/hub.hpp"
#include "crownhead/wire/uci.hpp"
#include "fuzz.hpp"

namespace crownhead::fuzz {
namespace {

/// Such a line would be obeyed, by opening any file or by taking gigabytes and hundreds of threads.
bool asks_for_resources(std::string_view line) {
    constexpr std::array words = {"hash", "tt-size", "thread", "file", "path", "perft", "bench"};
    const std::string lower = to_lower(line);
    return std::any_of(words.begin(), words.end(),
                       [&](const char* word) { return lower.find(word) != std::string::npos; });
}

/// Only parses an option, and what a match would read from an engine.
void read_without_obeying(std::string_view arguments) {
    accepted([&] {
        const auto [name, value] = uci::parse_setoption(arguments);
        EngineSettings settings;
        set_option(settings, name, value);
    });
    accepted([&] { uci::parse_info(arguments); });
    accepted([&] { uci::parse_bestmove(arguments); });
}

}  // namespace

void uci(std::string_view input) {
    int answers = 0;
    DirectUciServer server(
        [&](std::string_view line) {
            require(line.find('\n') == std::string_view::npos, "an answer is one line");
            answers += line.starts_with("bestmove ") ? 1 : 0;
        },
        [] { return true; });
    server.receive("setoption name Hash value 1");
    int searches = 0;
    for (const std::string_view line : split(input, '\n')) {
        std::string_view arguments = line;
        const std::string word = to_lower(take_word(arguments));
        read_without_obeying(arguments);
        if (!asks_for_resources(line)) {
            searches += word == "go" ? 1 : 0;
            server.receive(line);
        }
    }
    server.receive("stop");
    require(answers == searches, "each go has one answer");
}

void hub(std::string_view input) {
    const auto check = [](std::string_view line) {
        require(line.find('\n') == std::string_view::npos, "an answer is one line");
    };
    const auto server = make_hub_server(check, {"tt-size=16"});
    for (const std::string_view line : split(input, '\n')) {
        hub::read_info(hub::Line::parse(line));
        if (!asks_for_resources(line) && !(server->receive(line) && server->receive("stop"))) {
            return;
        }
    }
}

void dxp(std::string_view input) {
    const Variant& variant = take_variant(input);
    const SquareMap map(variant);
    Game game(variant);
    dxp::MessageBuffer buffer;
    const std::size_t piece = 1 + take_byte(input);
    for (std::size_t at = 0; at < input.size(); at += piece) {
        buffer.add(input.substr(at, piece));
        while (const auto message = buffer.next()) {
            require(accepted([&] { dxp::read_message(dxp::write_message(*message)); }),
                    "a message reads back");
            if (const auto* move = std::get_if<dxp::MoveMessage>(&*message)) {
                accepted([&] { game.play(map.read_move(game, move->effect)); });
            } else if (const auto* request = std::get_if<dxp::GameRequest>(&*message);
                       request != nullptr && request->setup) {
                accepted([&] { game = Game(variant, dxp::read_setup(*request->setup, map)); });
            }
        }
    }
}

/// A line that begins with '!' is a call of `islegal` and `getmove`; any other is a command.
void checkerboard(std::string_view input) {
    namespace cb = crownhead::checkerboard;
    constexpr std::array names = {"english", "italian", "russian", "brazilian"};
    const Variant variant = make_variant(names[take_byte(input) % names.size()]);
    CheckerBoardServer server(variant);
    std::vector<char> text(cb::text_size);
    server.command("set hashsize 1", text.data());
    for (std::string_view line : split(input, '\n')) {
        if (!line.starts_with('!')) {
            if (!asks_for_resources(line)) {
                server.command(line, text.data());
            }
            continue;
        }
        line.remove_prefix(1);
        const auto number = [&] { return static_cast<int>(take_byte(line)) - '0'; };
        const int colour = number();
        const Square from = number();
        const Square to = number();
        constexpr std::array times = {0.0, 1.0, -1.0, 1e300,
                                      std::numeric_limits<double>::quiet_NaN()};
        cb::TimeArguments time{times[take_byte(line) % times.size()], number()};
        time.more_info = static_cast<int>(0x0101'0101U * take_byte(line));
        cb::Grid grid = cb::write_grid(variant.start_position(), variant);
        while (!line.empty()) {
            const unsigned cell = take_byte(line) % 64;
            grid[cell / 8][cell % 8] = number();
        }
        cb::MoveRecord move{};
        int play_now = 1;
        server.is_legal(grid, colour, from, to, &move);
        server.get_move(grid, colour, time, text.data(), &play_now, &move);
        require(strnlen(text.data(), text.size()) < text.size(), "the status ends");
    }
}

}  // namespace crownhead::fuzz
