// Loads a library and uses it as CheckerBoard does: checkerboard_host LIBRARY VARIANT [FOLDER]
// The folder holds the variant's endgame databases.
//
// It includes none of the project's headers, so that it checks the exports and the layout of their
// arguments against the published interface, and not against ourselves.

#include <array>
#include <atomic>
#include <chrono>
#include <cstdio>
#include <map>
#include <stdexcept>
#include <string>
#include <thread>

#ifdef _WIN32
#include <windows.h>
#else
#include <dlfcn.h>
#define WINAPI
#endif

namespace {

constexpr int white = 1;
constexpr int black = 2;
constexpr int man = 4;
constexpr int king = 8;
constexpr int draw = 0;
constexpr int win = 1;
constexpr int loss = 2;
constexpr int unknown = 3;
constexpr int exact_time = 2;

using Board = std::array<std::array<int, 8>, 8>;
using Text = std::array<char, 1024>;

struct Point {
    int x, y;
};

struct Move {
    int jumps, new_piece, old_piece;
    Point from, to;
    std::array<Point, 12> path, taken;
    std::array<int, 12> taken_piece;
};

void check(bool holds, const std::string& claim) {
    if (!holds) {
        throw std::runtime_error("failed: " + claim);
    }
}

class Library {
public:
#ifdef _WIN32
    explicit Library(const char* path) : handle_(LoadLibraryA(path)) {}
    ~Library() { FreeLibrary(handle_); }
    void* find(const char* name) { return reinterpret_cast<void*>(GetProcAddress(handle_, name)); }
#else
    explicit Library(const char* path) : handle_(dlopen(path, RTLD_NOW)) {}
    ~Library() {
        if (handle_ != nullptr) {
            dlclose(handle_);
        }
    }
    void* find(const char* name) { return dlsym(handle_, name); }
#endif

    template <class... Arguments>
    int call(const char* name, Arguments... arguments) {
        check(handle_ != nullptr, "the library loads");
        void* function = find(name);
        check(function != nullptr, std::string(name) + " is exported");
        return reinterpret_cast<int(WINAPI*)(Arguments...)>(function)(arguments...);
    }

    /// The reply, or "unhandled". Some of CheckerBoard's buffers hold only 250 bytes.
    std::string command(const std::string& text) {
        Text reply{};
        reply.fill('#');
        const int handled = call("enginecommand", text.c_str(), reply.data());
        check(reply[250] == '#', "the reply to " + text.substr(0, 20) + " is short");
        return handled == 1 ? reply.data() : "unhandled";
    }

    /// Each search gets a new thread, as in CheckerBoard. `meanwhile` runs on this one.
    template <class Action>
    int search(Board& board, int colour, double seconds, int info, int clock, Action meanwhile) {
        int result = -1;
        play_now = 0;
        std::thread thread([&] {
            result = call("getmove", &board, colour, seconds, status.data(), &play_now, info, clock,
                          &move);
        });
        meanwhile();
        thread.join();
        return result;
    }

    int search(Board& board, int colour, double seconds, int info = 0, int clock = 0) {
        return search(board, colour, seconds, info, clock, [] {});
    }

    Text status{};
    Move move{};
    std::atomic<int> play_now = 0;

private:
#ifdef _WIN32
    HMODULE handle_;
#else
    void* handle_;
#endif
};

Board start_board() {
    Board board{};
    for (int y = 0; y < 8; ++y) {
        for (int x = y % 2; x < 8; x += 2) {
            board[x][y] = y < 3 ? black | man : (y > 4 ? white | man : 0);
        }
    }
    return board;
}

int number_of(Point at, bool mirrored) {
    return 4 * at.y + (mirrored ? at.x / 2 + 1 : 4 - at.x / 2);
}

Board after(Board board, const Move& move) {
    check(board.at(move.from.x).at(move.from.y) == move.old_piece, "the mover is on its square");
    board[move.from.x][move.from.y] = 0;
    for (int i = 0; i < move.jumps; ++i) {
        int& victim = board.at(move.taken[i].x).at(move.taken[i].y);
        check(victim == move.taken_piece[i], "each victim is on its square");
        victim = 0;
    }
    board.at(move.to.x).at(move.to.y) = move.new_piece;
    return board;
}

void check_commands(Library& library, const std::string& game_type) {
    check(library.command("name").rfind("Crownhead ", 0) == 0, "it gives its name");
    check(library.command("get protocolversion") == "2", "it speaks version 2");
    check(library.command("get gametype") == game_type, "it plays game type " + game_type);
    check(library.command("get movelist B:W1:B") == "movelist 0", "it passes the move list probe");
    // These make the library throw and catch, which needs a working run-time inside it.
    check(library.command("set hashsize lots") == "unhandled", "a bad value is refused");
    check(library.command("get movelist " + std::string(5000, '?')) == "unhandled",
          "a bad position is refused");
    library.command("set hashsize 4");
    library.command("set searchthreads 2");
    check(library.command("get hashsize") == "4", "it keeps its options");
}

/// Takes turns with the three time modes: average, exact and a clock of 0.2 s + 0.002 s.
int play_game(Library& library, int colour, bool mirrored) {
    Board board = start_board();
    int plies = 0;
    for (int result = unknown; result == unknown && plies < 120; ++plies, colour ^= white | black) {
        const Board before = board;
        const std::array modes = {0, exact_time, 1 << 2};
        result = library.search(board, colour, 0.003, modes[plies % 3], 200 << 16 | 2);
        check(result == unknown || plies >= 10, "no result is claimed in the opening");
        check(board != before && board == after(before, library.move),
              std::string("the board shows the move; the status is ") + library.status.data());
        Move listed{};
        Board asked = before;
        const int from = number_of(library.move.from, mirrored);
        const int to = number_of(library.move.to, mirrored);
        check(library.call("islegal", &asked, colour, from, to, &listed) == 1, "the move is legal");
        check(library.call("islegal", &asked, colour ^ 3, from, to, &listed) == 0,
              "it is not legal for the other side");
    }
    return plies;
}

void check_play_now(Library& library, int colour) {
    Board board = start_board();
    std::string name;
    library.search(board, colour, 8'600'000, 0, 0, [&] {
        std::this_thread::sleep_for(std::chrono::milliseconds(30));
        name = library.command("name");
        library.play_now = 1;
    });
    check(name != "unhandled", "it answers during a search");
    check(board != start_board(), "an infinite search moves when told to");
}

void check_results(Library& library) {
    Board board{};
    board[2][2] = black | king;
    board[3][3] = white | man;
    check(library.search(board, black, 0.01) == win, "taking the last piece is a win");
    check(library.search(board, white, 0.01) == loss, "having no move is a loss");
    board[0][0] = 77;
    const Board bad = board;
    check(library.search(board, black, 0.01) == unknown && board == bad, "a bad board is refused");
}

/// One king each, in the double corners. Only a database proves that draw.
void check_databases(Library& library) {
    const auto result = [&] {
        Board board{};
        board[6][0] = black | king;
        board[0][6] = white | king;
        return library.search(board, black, 0.01);
    };
    const bool drawn = result() == draw;
    check(drawn, std::string("a database is used; the status is ") + library.status.data());
    library.command("set enable_wld 0");
    check(result() == unknown, "databases can be turned off");
    library.command("set enable_wld 1");
}

}  // namespace

int main(int argc, char** argv) try {
    check(argc == 3 || argc == 4, "the arguments are a library, its variant and perhaps a folder");
    const std::string folder = argc == 4 ? argv[3] : "none";
    const std::map<std::string, std::string> game_types = {
        {"english", "21"}, {"italian", "22"}, {"russian", "25"}, {"brazilian", "26"}};
    const std::string variant = argv[2];
    // CheckerBoard lets Black begin in Brazilian too, against the rules.
    const int first_mover = variant == "english" || variant == "brazilian" ? black : white;
    // Twice, since CheckerBoard unloads a library whenever the user picks another.
    for (int load = 0; load < 2; ++load) {
        Library library(argv[1]);
        check_commands(library, game_types.at(variant));
        library.command("set dbpath " + folder);
        check(library.command("get dbpath") == folder, "it keeps the folder as it was spelt");
        check_play_now(library, first_mover);
        if (load == 0 && (variant == "english" || argc == 4)) {
            check_databases(library);
        }
        if (load == 1) {
            check_results(library);
            const int plies = play_game(library, first_mover, variant == "italian");
            std::printf("%s: played %d plies\n", variant.c_str(), plies);
        }
    }
    return 0;
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
