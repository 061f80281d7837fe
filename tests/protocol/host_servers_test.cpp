// The servers in one process. tests/e2e has the Hub and DXP conversations, and tests/checkerboard
// loads the libraries.

#include <algorithm>
#include <atomic>
#include <cstdio>
#include <filesystem>
#include <random>
#include <thread>

#include "crownhead/base/atomic_file.hpp"
#include "crownhead/base/text.hpp"
#include "crownhead/notation/move_text.hpp"
#include "crownhead/protocol/checkerboard_server.hpp"
#include "crownhead/protocol/dxp_player.hpp"
#include "crownhead/protocol/line_server.hpp"
#include "support/catch.hpp"
#include "support/support.hpp"

using namespace crownhead;
using namespace crownhead::test;

namespace {

namespace cb = checkerboard;
using namespace std::chrono_literals;

/// Calls a server as CheckerBoard does.
struct CheckerBoardHost {
    explicit CheckerBoardHost(const char* variant = "english", const std::string& settings = "")
        : server(make_variant(variant), settings) {
        if (settings.empty()) {
            command("set hashsize 1");
        }
    }

    /// The reply, after "refused: " if the command was.
    std::string command(const std::string& text) {
        std::vector<char> reply(cb::text_size);
        const bool handled = server.command(text, reply.data());
        return (handled ? "" : "refused: ") + std::string(reply.data());
    }

    /// The move that the board shows afterwards.
    std::string move(const Game& game, const cb::TimeControl& time = {.max_time = 0.02}) {
        cb::Grid board = cb::write_grid(game.position(), game.variant());
        std::vector<char> text(cb::text_size);
        result = server.get_move(board, cb::write_side(game.turn()), cb::write_time(time),
                                 text.data(), &play_now, nullptr);
        status = text.data();
        const auto found = cb::find_move(game, board);
        return found ? format_move(game.variant(), *found) : "none";
    }

    CheckerBoardServer server;
    int play_now = 0;
    cb::Result result = cb::Result::unknown;
    std::string status;
};

TEST_CASE("CheckerBoard's options read back, and a bad value changes nothing") {
    CheckerBoardHost host;
    const std::map<std::string, std::string> options = {
        {"hashsize", "2"},  {"searchthreads", "3"}, {"book", "3"},
        {"allscores", "1"}, {"enable_wld", "0"},    {"level", "club"},
        {"gametype", "25"}, {"max_dbpieces", "6"},  {"skill", "7"},
    };
    for (const auto& [name, value] : options) {
        CAPTURE(name);
        host.command(join({"set", name, value}, " "));
        CHECK_THAT(host.command("set " + name + " -7"), ContainsSubstring("refused: "));
        CHECK(host.command("get " + name) == value);
    }
    // CheckerBoard greys out an option only for this very reply.
    CHECK(host.command("get dbmbytes") == "refused: ?");
    CHECK(host.command("") == "refused: ?");
}

TEST_CASE("no reply overruns CheckerBoard's smallest buffer") {
    CheckerBoardHost host;
    const std::string long_text(5000, 'x');
    for (const std::string& text : {"set dbpath " + long_text, std::string("get dbpath"),
                                    "set level " + long_text, std::string("about")}) {
        std::string reply(cb::text_size, '#');
        host.server.command(text, reply.data());
        CHECK(reply.find('\0') < cb::short_text_size);
        CHECK(reply[cb::short_text_size] == '#');
    }
}

TEST_CASE("CheckerBoard is given a result only when it is certain") {
    CheckerBoardHost host;
    const cb::TimeControl ample{.max_time = 1000};
    host.move(game_from("B:W21-32:B1-12"));
    CHECK(host.result == cb::Result::unknown);
    host.move(game_from("B:W29-32:B1-12"), {.max_time = 0.001, .exact = true});
    CHECK(host.result == cb::Result::unknown);
    host.command("set enable_wld 0");
    host.move(game_from("B:WK32:BK1"));
    CHECK(host.result == cb::Result::unknown);
    CHECK(host.move(game_from("B:W18:B14"), ample) == "14x23");
    CHECK(host.result == cb::Result::win);
    CHECK(host.move(game_from("W:W29:B21"), ample) == "29-25");
    CHECK(host.result == cb::Result::loss);
    CHECK(host.move(game_from("W:W29:B25,22"), ample) == "none");
    CHECK(host.result == cb::Result::loss);
}

TEST_CASE("CheckerBoard's database options reach the engine") {
    CheckerBoardHost host;
    const Game drawn = game_from("B:WK28,K32:BK1,K5");
    for (const int pieces : {24, 3, 4}) {
        host.command("set max_dbpieces " + std::to_string(pieces));
        host.move(drawn);
        CHECK(host.result == (pieces >= 4 ? cb::Result::draw : cb::Result::unknown));
    }
    host.command("set dbpath no such folder");
    CHECK(host.command("get dbpath") == "no such folder");
    // On a short clock, a move does not wait for the folder to be opened.
    CHECK(host.move(drawn, {.max_time = 1}) != "none");
    CHECK_THAT(host.status, ContainsSubstring("databases in no such folder"));
}

TEST_CASE("gamehist lets the losing side find a repetition") {
    CheckerBoardHost host;
    host.command("set enable_wld 0");
    Game game = game_from("W:WK29,K30,K31,K32:BK1");
    play_moves(game, "32-27 1-5 27-32 5-1 32-27 1-5 27-32");
    const auto value = [&](const std::string& history) {
        host.command("set gamehist " + history);
        const std::string move = host.move(game, {.max_time = 0.02, .new_game = true});
        const bool level = host.status.find("value +0,") != std::string::npos ||
                           host.status.find("value draw") != std::string::npos;
        return move + (level ? " holds" : " loses");
    };
    CHECK(value(cb::write_history(game)) == "5-1 holds");
    // pydraughts cuts the front off a long history; and one can belong to another board.
    CHECK_THAT(value("K1 32-27 1-5"), ContainsSubstring("loses"));
    CHECK_THAT(value("B:W21-32:B1-12"), ContainsSubstring("loses"));
}

TEST_CASE("each of CheckerBoard's time modes ends a search by itself") {
    CheckerBoardHost host;
    const cb::TimeControl modes[] = {
        {.max_time = 0.005},
        {.max_time = 0.005, .exact = true},
        {.max_time = 1000, .clock = {{0.1, 0.001}}},
        {.max_time = 1000, .clock = {{0, 0}}},
        {.max_time = -1},
    };
    for (const cb::TimeControl& mode : modes) {
        CHECK(host.move(Game(), mode) != "none");
    }
}

TEST_CASE("allscores gives every move a value") {
    CheckerBoardHost host;
    host.command("set allscores 1");
    host.move(Game());
    for (const std::string& move : moves_of(Game())) {
        CHECK_THAT(host.status, ContainsSubstring(move + " "));
    }
}

TEST_CASE("only a move that CheckerBoard had room to list is played") {
    CheckerBoardHost host("russian");
    const Game kings = game_from("W:WKd4,Kb4,Kf4:Bh6", "russian");
    const std::vector<Move> listed = cb::listed_moves(kings);
    REQUIRE(listed.size() < kings.legal_moves().size());
    host.command("set allscores 1");
    CHECK(host.command("get movelist " + fen_of(kings)) == cb::write_move_list(kings));
    host.move(kings);
    for (const Move& move : kings.legal_moves()) {
        const bool searched =
            host.status.find(format_move(kings.variant(), move)) != std::string::npos;
        CHECK(searched == (std::ranges::count(listed, move) == 1));
    }
}

TEST_CASE("the library's settings file is read as Notepad saves it, and a bad line is named") {
    const std::string path = (std::filesystem::temp_directory_path() /
                              ("crownhead-" + std::to_string(std::random_device()()) + ".ini"))
                                 .string();
    write_file_atomically(path,
                          "\xef\xbb\xbf; mine\r\nHashSize = 2\r\n\r\ncolour=red\r\nlevel=easy");
    CheckerBoardHost host("english", path);
    std::remove(path.c_str());
    CHECK(host.command("get hashsize") == "2");
    CHECK(host.command("get level") == "easy");
    CHECK(host.move(Game()) != "none");
    CHECK_THAT(host.status, ContainsSubstring("line 4"));
}

TEST_CASE("CheckerBoard's commands and playnow reach a running search", "[threads]") {
    CheckerBoardHost host;
    host.command("set searchthreads 2");
    std::string move;
    std::thread search([&] { move = host.move(Game(), {.max_time = cb::infinite_seconds}); });
    for (int i = 0; i < 10; ++i) {
        host.command("set hashsize 2");
        host.command("get movelist B:W1:B");
        std::this_thread::sleep_for(2ms);
    }
    std::atomic_ref(host.play_now).store(1);
    search.join();
    CHECK(move != "none");
}

TEST_CASE("every Hub go gets one done, whatever follows it", "[threads]") {
    const Texts commands = {"go think", "go ponder", "go analyze", "stop",      "ponder-hit",
                            "ping",     "new-game",  "init",       "pos pos=x", "pos"};
    std::mt19937 random(5);
    int asked = 0;
    int answered = 0;
    {
        const auto server =
            make_hub_server([&](std::string_view line) { answered += line.starts_with("done"); },
                            {"tt-size=16", "threads=2"});
        for (int i = 0; i < 300; ++i) {
            const std::string& command = commands[random() % commands.size()];
            server->receive(random() % 2 == 0 ? "level depth=3" : "level infinite");
            asked += command.starts_with("go");
            REQUIRE(server->receive(command));
        }
    }
    CHECK(asked > 50);
    CHECK(answered == asked);
}

TEST_CASE("two DXP players agree on the games that they play", "[threads]") {
    DxpSettings settings{.variant = make_variant("russian"), .games = 2, .limits = {.depth = 2}};
    settings.engine.hash_mb = 1;
    std::array<std::vector<DxpGame>, 2> games;
    const auto recorder = [&](int end) {
        return DxpListener{[](std::string_view) {},
                           [&games, end](const DxpGame& game) { games[end].push_back(game); },
                           [] { return false; }};
    };
    DxpPlayer follower(settings, recorder(0));
    settings.proposal = {.minutes = 0.1};
    DxpPlayer initiator(settings, recorder(1));

    PortListener listener(parse_endpoint("0"));
    Connection call = Connection::open(listener.address(), 1min);
    std::thread thread([&] { follower.play(listener.accept(1min).value()); });
    const bool clean = initiator.play(std::move(call));
    thread.join();

    CHECK(clean);
    REQUIRE((games[0].size() == 2 && games[1].size() == 2));
    CHECK(games[0][0].our_side != games[0][1].our_side);
    for (int i = 0; i < 2; ++i) {
        CHECK(games[0][i].game.position() == games[1][i].game.position());
        CHECK(games[0][i].outcome == opposite(games[1][i].outcome.value()));
    }
}

}  // namespace
