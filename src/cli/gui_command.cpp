#include <fmt/format.h>

#include <filesystem>

#include "command.hpp"
#include "crownhead/base/program/process.hpp"

// The bridge is a Python script. This command finds it, and hands it this program as its engine.
namespace crownhead::cli {
namespace {

namespace fs = std::filesystem;

constexpr int max_port = 65535;
constexpr int max_tabs = 64;

/// What is not given is left to the script, which has the defaults.
struct GuiArguments {
    std::optional<int> port;
    std::optional<int> tabs;
    std::optional<std::string> host;
    std::optional<std::string> database;
    bool no_browser = false;
    bool unlock = false;
};

/// An installed copy comes first, then that of the Windows zip, the checkout around build/, and the
/// sources built from.
fs::path find_script(const fs::path& program) {
    const fs::path prefix = program.parent_path().parent_path();
    const fs::path installed = prefix / "share/crownhead/gui.py";
    const fs::path source = CROWNHEAD_SOURCE_DIR;
    for (const fs::path& script : {installed, program.parent_path() / "gui/gui.py",
                                   prefix / "scripts/gui.py", source / "scripts/gui.py"}) {
        if (std::error_code ignored; fs::exists(script, ignored)) {
            return script;
        }
    }
    throw Error(fmt::format("the GUI's files are missing: there is no {}", installed.string()));
}

/// Runs a script in the first Python that starts.
int run_python(const std::vector<std::string>& arguments) {
#ifdef _WIN32
    // Python's installer puts only its launcher on the PATH, where `python` may be a mere link to
    // the Microsoft Store.
    const std::vector<std::vector<std::string>> pythons = {{"py", "-3"}, {"python"}};
#else
    const std::vector<std::vector<std::string>> pythons = {{"python3"}};
#endif
    std::string cause;
    for (std::vector<std::string> command_line : pythons) {
        command_line.insert(command_line.end(), arguments.begin(), arguments.end());
        try {
            return hand_over_to(command_line);
        } catch (const Error& error) {
            cause = error.what();
        }
    }
    throw Error(fmt::format(
        "the GUI needs Python 3, which cannot be started: {}; crownhead.html plays without it",
        cause));
}

int run_gui(const GuiArguments& arguments) {
    const fs::path program = own_program();
    std::vector<std::string> command_line = {find_script(program).string(), "--engine",
                                             program.string()};
    if (arguments.port) {
        command_line.push_back(fmt::format("--port={}", *arguments.port));
    }
    if (arguments.tabs) {
        command_line.push_back(fmt::format("--max-tabs={}", *arguments.tabs));
    }
    if (arguments.host) {
        command_line.push_back(arguments.host->empty() ? "--host" : "--host=" + *arguments.host);
    }
    if (arguments.database) {
        command_line.push_back("--database=" + *arguments.database);
    }
    if (arguments.no_browser) {
        command_line.emplace_back("--no-browser");
    }
    if (arguments.unlock) {
        command_line.emplace_back("--unlock");
    }
    return run_python(command_line);
}

}  // namespace

void add_gui_command(Command& program) {
    Command command = program.subcommand("gui", "Play in the browser");
    auto& arguments = command.run_with(run_gui);
    command.option("--port", arguments.port, "Listen here; if it is taken, or 0, on a free port")
        .range(0, max_port);
    command
        .option("--host [ADDRESS]", arguments.host,
                "Let a phone on your network in, with a secret token; on one address, or on all")
        .value_optional();
    command.option("--database DB", arguments.database, "A game database for the opening explorer");
    command.flag("--no-browser", arguments.no_browser, "Only print the address");
    command.flag("--unlock", arguments.unlock, "Open the custom board at once");
    command.option("--max-tabs", arguments.tabs, "How many tabs may have an engine at once")
        .range(1, max_tabs);
    command.examples({"crownhead gui", "crownhead gui --host --no-browser"});
}

}  // namespace crownhead::cli
