#include <fmt/format.h>

#include "command.hpp"
#include "crownhead/base/program/console.hpp"
#include "crownhead/base/version.hpp"

// The manual page is made from the help, so that the two cannot disagree.
namespace crownhead::cli {
namespace {

constexpr std::string_view closing_sections = R"(.SH EXIT STATUS
0 for success, 1 for bad data, 2 for bad usage.
.SH ENVIRONMENT
.TP
.B CROWNHEAD_ENDGAMES
The folder of the endgame databases, or none.
The default is crownhead/endgames under $XDG_DATA_HOME or ~/.local/share.
.SH FILES
These are under the prefix that the program is installed in.
.TP
.I share/crownhead/positions
Openings, puzzles and test positions.
.TP
.I share/doc/crownhead
The full manual, which begins at README.md.
)";

}  // namespace

void add_manual_command(Command& program) {
    Command command = program.subcommand("manual", "Print the manual page, in roff");
    command.examples({"crownhead manual | man -l -"});
    command.on_run([&program] {
        print(fmt::format(
            ".TH CROWNHEAD 6 \"\" \"{} {}\"\n.SH NAME\ncrownhead \\- a checkers engine\n"
            ".SH SYNOPSIS\n.B crownhead\n[\\fICOMMAND\\fR] [\\fIOPTIONS\\fR]\n.SH "
            "DESCRIPTION\n{}{}",
            program_name, program_version(), program.manual(), closing_sections));
        return exit_success;
    });
}

}  // namespace crownhead::cli
