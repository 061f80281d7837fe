#include "commands.hpp"
#include "crownhead/base/program/interrupt.hpp"
#include "crownhead/protocol/serve.hpp"

// NOLINTNEXTLINE(bugprone-exception-escape): the commands only run inside `run`, which catches.
int main(int argc, char** argv) {
    using namespace crownhead::cli;
    crownhead::watch_for_interrupts();
    Command program("crownhead",
                    "A checkers engine. With no subcommand it speaks its UCI-style protocol on "
                    "standard input and output, or Hub if the first line is 'hub'.");
    add_commands(program);
    program.on_run([] {
        crownhead::serve_uci_or_hub();
        return exit_success;
    });
    program.examples({
        "crownhead analyse \"W:W19,27,31:B5,12,17\"",
        "crownhead analyse --moves \"11-15 23-19\" --lines 3 --time 5",
        "crownhead analyse positions/endings.fen --json",
        "crownhead perft 12",
        "crownhead analyse --help",
    });
    return program.run(argc, argv);
}
