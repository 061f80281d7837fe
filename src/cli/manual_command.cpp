#include <fmt/format.h>

#include "command.hpp"
#include "crownhead/base/program/console.hpp"
#include "crownhead/base/text.hpp"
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

/// One line of text that roff will not read as a request.
std::string roff(std::string_view text) {
    std::string line = "\\&";
    for (const char c : text) {
        line += c == '-' ? "\\-" : c == '\\' ? "\\e" : c == '\'' ? "\\(aq" : std::string(1, c);
    }
    return line;
}

std::string manual_section(const CommandHelp& command) {
    std::string text = roff(command.text) + "\n";
    for (const auto& [flags, value, help] : command.options) {
        const std::string names = join(flags, ", ");
        if (command.path.empty() || !names.ends_with("--help")) {
            text += fmt::format(".TP\n\\fB{}\\fR{}\\fI{}\\fR\n{}\n", roff(names),
                                names.empty() ? "" : " ", roff(value), roff(help));
        }
    }
    if (!command.examples.empty()) {
        text += ".PP\n.EX\n";
        for (const std::string& example : command.examples) {
            text += roff(example) + "\n";
        }
        text += ".EE\n";
    }
    text += command.path.empty() ? ".SH COMMANDS\n" : "";
    for (const CommandHelp& child : command.subcommands) {
        text += fmt::format(".SS crownhead {}\n{}", join(child.path, " "), manual_section(child));
    }
    return text;
}

}  // namespace

void add_manual_command(Command& program) {
    Command command = program.subcommand("manual", "Print the manual page, in roff");
    command.examples({"crownhead manual | man -l -"});
    command.on_run([&program] {
        print(fmt::format(
            ".TH CROWNHEAD 6 \"\" \"{} {}\"\n.SH NAME\ncrownhead \\- a checkers engine\n"
            ".SH SYNOPSIS\n.B crownhead\n[\\fICOMMAND\\fR] [\\fIOPTIONS\\fR]\n.SH "
            "DESCRIPTION\n{}{}",
            program_name, program_version(), manual_section(program.help()), closing_sections));
        return exit_success;
    });
}

}  // namespace crownhead::cli
