#include <csignal>

#include "commands.hpp"
#include "crownhead/base/program/interrupt.hpp"
#include "serve.hpp"

// NOLINTNEXTLINE(bugprone-exception-escape): the commands only run inside `run`, which catches.
int main(int argc, char** argv) {
    using namespace crownhead::cli;
#ifdef SIGPIPE
    // A closed pipe, or a file past its quota, then shows as a failed write, which is reported.
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
#endif
    crownhead::watch_for_interrupts();
    Command program("crownhead",
                    "A checkers engine. With no subcommand it speaks its UCI-style protocol on "
                    "standard input and output, or Hub if the first line is 'hub'.");
    add_commands(program);
    program.on_run(serve);
    program.examples({
        "crownhead analyse \"W:W19,27,31:B5,12,17\"",
        "crownhead analyse --moves \"11-15 23-19\" --lines 3 --time 5",
        "crownhead analyse positions/endings.fen --json",
        "crownhead perft 12",
        "crownhead analyse --help",
    });
    return program.run(argc, argv);
}
