#include "crownhead/protocol/direct_uci_server.hpp"
#include "crownhead/protocol/line_server.hpp"

#include <fmt/format.h>

#include <cstdlib>

#include "crownhead/base/random.hpp"
#include "crownhead/notation/move_text.hpp"
#include "support/catch.hpp"

using namespace crownhead;

namespace {

/// Commands that are each well formed, in an order that makes no sense.
class RandomHost {
public:
    std::string next() {
        const std::array others = {"stop",  "stop", "stop", "ponderhit", "isready", "isready",
                                   "moves", "fen",  "d",    "book",      "state",   "uci"};
        const auto choice = random_.below(100);
        return choice < 6    ? go()
               : choice < 10 ? option()
               : choice < 11 ? "ucinewgame"
               : choice < 25 ? position()
                             : random_.pick(others);
    }

private:
    std::string go() {
        const std::array limits = {"infinite",   "ponder wtime 20 btime 20",
                                   "depth 3",    "nodes 500",
                                   "movetime 1", "wtime 30 btime 30 winc 1 binc 1",
                                   "",           "depth 2 searchmoves 11-15"};
        return fmt::format("go {}", random_.pick(limits));
    }

    std::string option() {
        const std::array options = {
            "Threads value 2",     "Threads value 3",    "Hash value 1",
            "MultiPV value 3",     "MultiPV value 1",    "Level value master",
            "Level value club",    "Level value master", "Skill value 20",
            "Skill value 20",      "Skill value 8",      "OwnBook value true",
            "OwnBook value false", "Ponder value true",  "EndgamePieces value 4"};
        const std::array boards = {"BoardSize value 6", "BoardSize value 0", "BoardSize value 0"};
        return fmt::format("setoption name {}",
                           random_.below(30) == 0 ? random_.pick(boards) : random_.pick(options));
    }

    std::string position() {
        const std::array special = {"W:WK14,K15:BK1", "W:W19,27,31:B5,12,17", "B:W18:B14",
                                    "W:W:B1"};
        if (random_.below(4) == 0) {
            return fmt::format("position fen {}", random_.pick(special));
        }
        Game game;
        for (auto plies = random_.below(8); plies > 0; --plies) {
            game.play(Move(random_.pick(game.legal_moves())));
        }
        return "position startpos moves " + format_moves(game.variant(), game.moves());
    }

    Random random_{1};
};

struct Direct {
    std::vector<std::string> lines;
    bool stopping = false;
    DirectUciServer server{[this](std::string_view line) { lines.emplace_back(line); },
                           [this] { return stopping; }};

    /// The last line of the answer.
    std::string ask(std::string_view command) {
        lines.clear();
        server.receive(command);
        return lines.empty() ? "" : lines.back();
    }
};

}  // namespace

TEST_CASE("random commands never hang the server, and each go has one answer", "[threads]") {
    const char* wanted = std::getenv("CROWNHEAD_TEST_COMMANDS");
    const int commands = wanted != nullptr ? std::stoi(wanted) : 3000;
    int answers = 0;
    int ready = 0;
    const auto server = make_uci_server([&](std::string_view line) {
        answers += line.starts_with("bestmove ") ? 1 : 0;
        ready += line == "readyok" ? 1 : 0;
    });
    server->receive("setoption name Hash value 1");
    server->receive("setoption name Threads value 2");
    RandomHost host;
    int searches = 0;
    int asked_if_ready = 0;
    for (int i = 0; i < commands; ++i) {
        const std::string command = host.next();
        searches += command.starts_with("go") ? 1 : 0;
        asked_if_ready += command == "isready" ? 1 : 0;
        server->receive(command);
    }
    server->finish();
    CHECK(searches > commands / 25);
    CHECK(answers == searches);
    CHECK(ready == asked_if_ready);
}

TEST_CASE("without threads, a search is finished or stopped before the next command") {
    Direct host;
    host.ask("position fen W:W19,27,31:B5,12,17");
    CHECK_THAT(host.ask("go depth 8"), ContainsSubstring("bestmove 19-16"));

    host.stopping = true;
    host.ask("position startpos moves 11-15");
    CHECK_THAT(host.ask("go depth 100"), ContainsSubstring("bestmove 2"));
    CHECK(host.ask("review") == "review null");
    CHECK(host.ask("go ponder") == "bestmove (none)");
}

TEST_CASE("without threads, an infinite search that has ended still waits to be stopped") {
    Direct host;
    host.ask("position fen B:W18:B14");
    CHECK_THAT(host.ask("go infinite"), ContainsSubstring("info depth"));
    CHECK(host.ask("isready") == "readyok");
    CHECK(host.ask("stop") == "bestmove 14x23");
    CHECK(host.ask("stop").empty());
}
