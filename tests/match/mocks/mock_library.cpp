// A CheckerBoard library with the habits of real ones: it prints to standard output, and scores for
// Black. `set fault X` makes it misbehave from the moment a capture has been made.
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <thread>

#include "crownhead/wire/checkerboard.hpp"

#ifdef _WIN32
#define EXPORT extern "C" __declspec(dllexport) int CROWNHEAD_CHECKERBOARD_CALL
#else
#define EXPORT extern "C" __attribute__((visibility("default"))) int
#endif

using namespace crownhead;

namespace {

std::string fault;

}  // namespace

EXPORT enginecommand(const char* command, char* reply) {
    const std::string text = command;
    if (text.starts_with("set fault ")) {
        fault = text.substr(text.rfind(' ') + 1);
        return 1;
    }
    std::snprintf(reply, checkerboard::text_size, "%s", text == "name" ? "Mock library" : "21");
    return text == "name" || text == "get gametype" ? 1 : 0;
}

EXPORT getmove(checkerboard::Grid* board, int colour, double max_time, char* status,
               const volatile int* play_now, int /*info*/, int /*more_info*/,
               checkerboard::MoveRecord* /*move*/) {
    const Game game(english_variant(), checkerboard::read_grid(*board, colour, english_variant()));
    const Position position = game.position();
    const int black = position.count(Side::black);
    const int white = position.count(Side::white);
    std::puts("bestmove 1-32");
    std::fflush(stdout);
    std::snprintf(status, checkerboard::text_size, "Eval%s%d  Depth: 5/9",
                  fault == "bound" ? ">" : ": ", 100 * (black - white));
    while (max_time >= checkerboard::infinite_seconds && *play_now == 0) {
        std::this_thread::yield();
    }
    const bool faulty = black == 11 || white == 11;
    if (faulty && fault == "crash") {
        std::abort();
    }
    if (faulty && fault == "hang") {
        std::this_thread::sleep_for(std::chrono::hours(1));
    }
    if (!faulty || fault != "illegal") {
        *board = checkerboard::grid_after(game, game.legal_moves().front());
    }
    return static_cast<int>(checkerboard::Result::unknown);
}
